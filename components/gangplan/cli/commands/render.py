"""`gangplan render`"""

import os
from pathlib import Path

import click

from gangplan.cli.options import format_option
from gangplan.cli.outcome import CouldNotRun, reported_failures, show_findings
from gangplan.registry import SCHEDULERS
from gangplan.reporting.words import harmless


@click.command()
@click.argument("spec", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@format_option(
    "yaml",
    "chart",
    "values",
    help="yaml: the objects (the default). chart: a Helm chart of them. values: values for the scheduler's own chart.",
)
@click.option(
    "--scheduler",
    type=click.Choice(SCHEDULERS),
    help=f"Whose chart the values are for, if the spec has both. By default {SCHEDULERS[0]}.",
)
@click.option(
    "--out",
    type=click.Path(),
    help="Write to this file, not to standard output. For a chart: a folder that is new, empty or from an earlier run.",
)
def render(spec: Path, form: str, scheduler: str | None, out: str | None) -> None:
    """Check a spec, then print its objects in the order to apply them.

    After an error nothing is printed or written.

    \b
    Examples:
      gangplan render stacks/dev.yaml | kubectl apply --server-side -f -
      gangplan render stacks/prod.yaml --format chart --out charts/prod
      gangplan render stacks/prod.yaml --format values --out volcano-values.yaml
    """
    if scheduler and form != "values":
        raise click.UsageError("--scheduler chooses a chart's values: add --format values")
    if form != "chart" and out and out.endswith(("/", os.sep, "/.")):  # which Path would forget
        raise CouldNotRun(harmless(f"{out} is a folder; name a file with --out, or add --format chart"))
    target = None if out is None or out == "-" else Path(out)
    with reported_failures():
        if form != "chart":
            _render_text(spec, form, scheduler, target)
        elif target:
            _render_chart(spec, target)
        else:
            raise click.UsageError("a chart is a folder: name it with --out")


def _render_text(spec: Path, form: str, scheduler: str | None, out: Path | None) -> None:
    from gangplan.plan import plan_file
    from gangplan.targets.stream import render_yaml
    from gangplan.targets.values import render_values

    plan = plan_file(spec)
    text = render_yaml(plan, os.environ) if form == "yaml" else render_values(plan, os.environ, scheduler)
    show_findings(plan.findings)
    if out:
        _save(text, out, spec)
    else:
        click.echo(text.encode(), nl=False)


def _save(text: str, out: Path, spec: Path) -> None:
    from gangplan.targets.overwriting import why_not_overwritten
    from gangplan.targets.writing import write_file

    if reason := why_not_overwritten(out, spec):
        raise CouldNotRun(f"{out} {reason}, so it is not overwritten; name another file with --out")
    write_file(out, text)


def _render_chart(spec: Path, out: Path) -> None:
    from gangplan.plan import plan_file
    from gangplan.targets.chart import OBJECT_FILES, SIGNATURE, ownership_notes, render_chart
    from gangplan.targets.writing import first_unsigned, replace_files

    if out.exists() and not out.is_dir():
        raise CouldNotRun(f"{out} is a file, and a chart is a folder")
    if foreign := first_unsigned(out, SIGNATURE):
        raise CouldNotRun(f"gangplan did not write {foreign}, so {out} is left as it is; name a new or empty folder")
    plan = plan_file(spec)
    files = render_chart(plan, os.environ, spec.stem)
    show_findings([*plan.findings, *ownership_notes(plan.compiled.emitted, plan.spec)])
    replace_files(out, files, OBJECT_FILES)
