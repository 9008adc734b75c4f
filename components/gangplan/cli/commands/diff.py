"""`gangplan diff`"""

from dataclasses import replace
from typing import TYPE_CHECKING

import click

from gangplan.cli.options import INPUT_PATH, format_option, input_options, live_options
from gangplan.cli.outcome import FOUND_ERRORS, reported_failures, show

if TYPE_CHECKING:
    from gangplan.inputs import Settings


@click.command()
@click.argument("paths", metavar="[OLD] NEW", nargs=-1, required=True, type=INPUT_PATH)
@click.option("--base", metavar="REF", help="Compare NEW with itself at this git ref.")
@click.option("--running", metavar="DUMP", type=INPUT_PATH, help="Say what the change does to this dump's jobs.")
@format_option("text", "markdown", "json", help="markdown: a pull-request comment.")
@click.option("--fail-on", type=click.Choice(["change", "disruptive"]), help="Exit with 1 if there is such a change.")
@live_options
@input_options
def diff(
    paths: tuple[str, ...], base: str | None, running: str | None, form: str, fail_on: str | None, settings: "Settings"
) -> None:
    """Say which queues lose by a change, and whether it is disruptive.

    OLD and NEW are each a spec, plain manifests, a folder, or - for standard input. They are compared by
    meaning, not by text. With one path, --live compares NEW with the running cluster, which shows drift. With two
    paths, or with --base, --live reads the cluster's jobs in place of --running.

    \b
    Examples:
      gangplan diff stacks/staging.yaml stacks/prod.yaml
      gangplan diff stacks/prod.yaml --base origin/main --format markdown
      gangplan diff stacks/prod.yaml --base HEAD --fail-on disruptive
      gangplan diff stacks/prod.yaml --base HEAD --running dump.yaml
      gangplan diff stacks/prod.yaml --live --fail-on change
    """
    from gangplan.diff.base import load_at
    from gangplan.diff.comparison import compare_sources
    from gangplan.diff.loading import load_live, load_source
    from gangplan.diff.markdown import as_markdown
    from gangplan.diff.printing import as_json, as_text
    from gangplan.inputs import load

    live, settings = settings.live, replace(settings, live=None)
    is_drift = bool(live) and len(paths) == 1 and base is None
    if len(paths) != (2 if base is None else 1) and not is_drift:
        raise click.UsageError("give OLD and NEW, or one path and --base REF or --live")
    if live and running:
        raise click.UsageError("give --running or --live, not both")
    if [*paths, running].count("-") > 1 or (base is not None and "-" in paths):
        raise click.UsageError("standard input can be only one of the two sides, or the dump")
    with reported_failures():
        new = load_source(paths[-1], settings)
        if live and is_drift:
            old = load_live(live, settings, like=new)
            found = compare_sources(old, new, old.loaded.only())
        else:
            old = load_source(paths[0], settings) if base is None else load_at(base, paths[0], settings)
            cluster = load([running] if running else [], replace(settings, live=live))
            found = compare_sources(old, new, cluster.only() if running or live else None)
        show({"text": as_text, "markdown": as_markdown, "json": as_json}[form](found))
    if fail_on and (found.changes if fail_on == "change" else found.disruptive):
        raise click.exceptions.Exit(FOUND_ERRORS)
