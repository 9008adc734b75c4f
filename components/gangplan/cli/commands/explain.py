"""`gangplan explain`"""

import re
from collections import Counter
from typing import TYPE_CHECKING

import click

from gangplan.cli.options import INPUT_PATH, against_option, format_option, input_options, live_options
from gangplan.cli.outcome import output_width, reported_failures, show, warn_of_refusals
from gangplan.reporting.words import harmless

if TYPE_CHECKING:
    from gangplan.inputs import Settings


def _demand(text: str) -> tuple[str, int | None]:
    if text == "all":
        return text, None
    if not (match := re.fullmatch(r"(.+)=([0-9]{1,12})", text)):
        raise click.BadParameter(
            harmless(f"{text} is not all, or a queue and a whole number of GPUs as in research=16")
        )
    return match[1], int(match[2])


@click.command()
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=INPUT_PATH)
@format_option("text", "json", "html", help="json: everything, not a summary. html: one page, for a browser.")
@click.option(
    "--demand",
    metavar="all|QUEUE=GPUS",
    multiple=True,
    type=_demand,
    help="Show what each queue gets when all are busy, or when a queue asks for so many GPUs. Can be repeated.",
)
@click.option(
    "--queue",
    metavar="NAME",
    multiple=True,
    help="Only this queue, with its ancestors, descendants and workloads. Can be repeated.",
)
@click.option("--workload", metavar="[NAMESPACE/]NAME", help="Only this workload, with its whole PodGroup.")
@against_option()
@live_options
@input_options
def explain(
    paths: tuple[str, ...],
    form: str,
    demand: tuple[tuple[str, int | None], ...],
    queue: tuple[str, ...],
    workload: str | None,
    settings: "Settings",
) -> None:
    """Show what each queue gets, and which workloads can start.

    It also shows who can evict whom. The PATHs are one spec, or plain manifests in files, in folders or on standard
    input (-).

    \b
    Examples:
      gangplan explain stacks/prod.yaml
      gangplan explain stacks/prod.yaml --queue research
      gangplan explain stacks/prod.yaml --demand all
      gangplan explain stacks/dev.yaml --demand experiments=40 --demand pretraining=8
      gangplan explain job.yaml --against stacks/prod.yaml
      gangplan explain --live
      gangplan explain stacks/prod.yaml --format html > prod.html
      gangplan explain manifests/ --nodes nodes.yaml --workload trainer
      gangplan explain stacks/dev.yaml --format json | jq '.workloads[] | {name, verdict}'
    """
    from gangplan.explain import Asked, Focus, explain_cluster
    from gangplan.explain.as_json import as_json
    from gangplan.explain.text import as_text
    from gangplan.inputs import load

    gpus = Counter[str]()
    for name, count in demand:
        gpus.update({} if count is None else {name: count})
    asked = Asked(("all", None) in demand, gpus)
    with reported_failures():
        given = load(paths, settings).only()
        if form == "html":
            from gangplan.page import as_page

            show(as_page(given, asked, queue=next(iter(queue), None), workload=workload))
            warn_of_refusals(given)
            return
        explanation = explain_cluster(given.cluster, Focus.on(given.cluster, queue, workload), asked)
        if form == "json":
            show(as_json(explanation, given.versions, given.unchecked))
        else:
            width = output_width()
            show(as_text(explanation, given.versions, given.unchecked, width=width, in_full=workload is not None))
        warn_of_refusals(given)
