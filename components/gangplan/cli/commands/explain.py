"""`gangplan explain`"""

import shutil
import sys
from typing import TYPE_CHECKING

import click

from gangplan.cli.options import INPUT_PATH, against_option, format_option, input_options, live_options
from gangplan.cli.outcome import reported_failures, show

if TYPE_CHECKING:
    from gangplan.inputs import Settings

_WIDTH_OF_FILES = 120


@click.command()
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=INPUT_PATH)
@format_option("text", "json", help="json: everything, not a summary.")
@click.option("--queue", metavar="NAME", help="Only this queue, with what is above, below and in it.")
@click.option("--workload", metavar="[NAMESPACE/]NAME", help="Only this workload, with its whole PodGroup.")
@against_option()
@live_options
@input_options
def explain(paths: tuple[str, ...], form: str, queue: str | None, workload: str | None, settings: "Settings") -> None:
    """Show what each queue gets, whether each workload can start, and who can evict whom.

    The PATHs are one spec, or plain manifests in files, in folders or on standard input (-).

    \b
    Examples:
      gangplan explain stacks/prod.yaml
      gangplan explain stacks/prod.yaml --queue research
      gangplan explain job.yaml --against stacks/prod.yaml
      gangplan explain --live
      gangplan explain manifests/ --nodes nodes.yaml --workload trainer
      gangplan explain stacks/dev.yaml --format json | jq '.workloads[] | {name, verdict}'
    """
    from gangplan.explain import Focus, explain_cluster
    from gangplan.explain.as_json import as_json
    from gangplan.explain.text import as_text
    from gangplan.inputs import load

    with reported_failures():
        given = load(paths, settings).only()
        explanation = explain_cluster(given.cluster, Focus.on(given.cluster, queue, workload))
        if form == "json":
            show(as_json(explanation, given.versions, given.unchecked))
        else:
            width = shutil.get_terminal_size().columns if sys.stdout.isatty() else _WIDTH_OF_FILES
            show(as_text(explanation, given.versions, given.unchecked, width=width, in_full=workload is not None))
