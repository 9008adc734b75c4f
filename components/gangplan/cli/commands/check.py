"""`gangplan check`"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from gangplan.cli.options import INPUT_PATH, against_option, format_option, input_options, known_rule, live_options
from gangplan.cli.outcome import FOUND_ERRORS, reported_failures, show

if TYPE_CHECKING:
    from gangplan.inputs import Settings


def _silenceable(rule_id: str) -> str:
    from gangplan.reporting.rulebook import can_be_silenced

    if not can_be_silenced(known_rule(rule_id)):
        raise click.BadParameter(f"{rule_id} cannot be silenced, because input that draws it is not checked in full")
    return rule_id


@click.command()
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=INPUT_PATH)
@format_option("text", "json", "sarif", "github", help="github: annotations for a workflow's log.")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--fail-on-unchecked", is_flag=True, help="Fail if anything that affects scheduling was not checked.")
@click.option("--ignore", metavar="RULE", multiple=True, type=_silenceable, help="Silence a rule. Can be repeated.")
@against_option()
@live_options
@input_options
def check(
    paths: Sequence[str], form: str, strict: bool, fail_on_unchecked: bool, ignore: Sequence[str], settings: "Settings"
) -> None:
    """Find what the schedulers would refuse or silently ignore.

    A PATH is a spec, plain manifests, a folder of either, or - for standard input. Each spec is checked by itself,
    and all plain manifests together. A version that no option gives comes from the spec or from an image in the
    input, or else is the newest supported.

    \b
    Examples:
      gangplan check stacks/
      gangplan check jobs/ --against stacks/prod.yaml
      helm template volcano volcano-sh/volcano -f values.yaml | gangplan check -
      gangplan check --live --context prod
      gangplan check manifests/ --volcano v1.14.4 --strict --format github
    """
    from gangplan.inputs import load
    from gangplan.inputs.loading import NOTHING_FOUND
    from gangplan.reporting.machine import as_github, as_json, as_sarif
    from gangplan.reporting.run import Run
    from gangplan.reporting.text import as_text

    with reported_failures():
        run = Run.of(load(paths, settings), ignore)
        if not run.checked:
            show(f"nothing to check: {NOTHING_FOUND}", err=True)
        if report := {"text": as_text, "json": as_json, "sarif": as_sarif, "github": as_github}[form](run):
            show(report)
    if run.fails(strict=strict) or (fail_on_unchecked and run.unchecked):
        raise click.exceptions.Exit(FOUND_ERRORS)
