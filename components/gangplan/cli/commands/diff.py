"""`gangplan diff`"""

from typing import TYPE_CHECKING

import click

from gangplan.cli.options import INPUT_PATH, format_option, input_options
from gangplan.cli.outcome import FOUND_ERRORS, reported_failures, show

if TYPE_CHECKING:
    from gangplan.inputs import Settings


@click.command()
@click.argument("paths", metavar="[OLD] NEW", nargs=-1, required=True, type=INPUT_PATH)
@click.option("--base", metavar="REF", help="Compare NEW with itself at this git ref.")
@format_option("text", "markdown", "json", help="markdown: a pull-request comment.")
@click.option("--fail-on", type=click.Choice(["change", "disruptive"]), help="Exit with 1 if there is such a change.")
@input_options
def diff(paths: tuple[str, ...], base: str | None, form: str, fail_on: str | None, settings: "Settings") -> None:
    """Say what a change means, and whether it is disruptive.

    OLD and NEW are each a spec, plain manifests, a folder, or - for standard input. What means the same is no
    change, however it is written. With what kubectl get prints as OLD, this is a drift check.

    \b
    Examples:
      gangplan diff stacks/staging.yaml stacks/prod.yaml
      gangplan diff stacks/prod.yaml --base origin/main --format markdown
      gangplan diff stacks/prod.yaml --base HEAD --fail-on disruptive
      kubectl get queues,priorityclasses,hypernodes,rayclusters,podgroups,configmaps -A -o yaml |
        gangplan diff - stacks/prod.yaml --fail-on change
    """
    from gangplan.diff.base import load_at
    from gangplan.diff.comparison import compare_sources
    from gangplan.diff.loading import load_source
    from gangplan.diff.markdown import as_markdown
    from gangplan.diff.printing import as_json, as_text

    if len(paths) != (2 if base is None else 1):
        raise click.UsageError("give OLD and NEW, or one path and --base REF")
    if set(paths) == {"-"}:
        raise click.UsageError("standard input can be only one of the two sides")
    with reported_failures():
        old = load_source(paths[0], settings) if base is None else load_at(base, paths[0], settings)
        found = compare_sources(old, load_source(paths[-1], settings))
        show({"text": as_text, "markdown": as_markdown, "json": as_json}[form](found))
    if fail_on and (found.changes if fail_on == "change" else found.disruptive):
        raise click.exceptions.Exit(FOUND_ERRORS)
