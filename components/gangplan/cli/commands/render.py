"""`gangplan render`"""

import os
from pathlib import Path

import click

from gangplan.cli.outcome import reported_failures, show_findings


@click.command()
@click.argument("spec", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--format",
    "form",
    type=click.Choice(["yaml", "values"]),
    default="yaml",
    help="yaml: the objects. values: values for Volcano's own Helm chart.",
)
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="Write here, not to standard output.")
def render(spec: Path, form: str, out: Path | None) -> None:
    """Check a spec, then print its objects in the order to apply them.

    After an error nothing is printed or written.

    \b
    Examples:
      gangplan render stacks/dev.yaml | kubectl apply --server-side -f -
      gangplan render stacks/prod.yaml --format values --out volcano-values.yaml
    """
    from gangplan.plan import plan_file
    from gangplan.source.writer import dump
    from gangplan.targets.stream import as_stream

    with reported_failures():
        plan = plan_file(spec)
        compiled = plan.release(os.environ)
        show_findings(plan.findings)
        text = as_stream(compiled.emitted) if form == "yaml" else dump(compiled.chart_values)
        with click.open_file(out or "-", "wb", atomic=out is not None) as stream:
            stream.write(text.encode())
