"""`gangplan why`"""

from typing import TYPE_CHECKING

import click

from gangplan.cli.options import INPUT_PATH, format_option, input_options, live_options
from gangplan.cli.outcome import output_width, reported_failures, show, warn_of_refusals

if TYPE_CHECKING:
    from gangplan.inputs import Settings


@click.command()
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=INPUT_PATH)
@format_option("text", "json", "html", help="json: everything, not a summary. html: one page, for a browser.")
@click.option("--workload", metavar="[NAMESPACE/]NAME", help="Only this workload, in detail, even if it runs.")
@live_options
@input_options
def why(paths: tuple[str, ...], form: str, workload: str | None, settings: "Settings") -> None:
    """Say why each job waits, and what would start it.

    A job waits as a gang: the pods that must start together. The answer names the jobs that hold what it needs.

    The PATHs are a dump of a running cluster, as kubectl get -o yaml or -o json prints it: Nodes, Pods, PodGroups,
    Queues and topologies. Add the manifest of a new job to ask whether it would start now.

    \b
    Examples:
      gangplan why --live
      gangplan why dump.yaml --workload vision/trainer
      gangplan why dump.yaml job.yaml
      gangplan why dump.json --format json | jq '.workloads[] | {name, cause, fix}'
    """
    from gangplan.inputs import load
    from gangplan.why import why_cluster

    with reported_failures():
        given = load(paths, settings).only()
        if form == "html":
            from gangplan.page import as_page

            show(as_page(given, workload=workload))
            warn_of_refusals(given)
            return
        answers, in_full = why_cluster(given.cluster, workload), workload is not None
        if form == "json":
            from gangplan.why.as_json import as_json

            show(as_json(answers, given.versions, given.unchecked, in_full=in_full))
        else:
            from gangplan.why.text import as_text

            show(as_text(answers, given.versions, given.unchecked, width=output_width(), in_full=in_full))
        warn_of_refusals(given)
