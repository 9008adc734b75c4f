"""`gangplan import`"""

from typing import TYPE_CHECKING

import click

from gangplan.cli.options import INPUT_PATH, input_options, live_options
from gangplan.cli.outcome import FOUND_ERRORS, reported_failures, show, show_findings
from gangplan.findings import has_errors, in_reading_order

if TYPE_CHECKING:
    from gangplan.inputs import Settings


@click.command("import")
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=INPUT_PATH)
@live_options
@input_options
def import_(paths: tuple[str, ...], settings: "Settings") -> None:
    """Print the spec for existing manifests, or for a running cluster.

    The spec changes no behaviour, and is ready to adopt the objects. What it could not hold is reported on standard
    error. Mistakes in the input are reported too; after an error the spec is still printed, and the exit status is 1.

    \b
    Examples:
      gangplan import manifests/ --volcano v1.15.1 > prod.yaml
      helm get manifest volcano -n volcano-system | gangplan import - > prod.yaml
      gangplan import --live > prod.yaml
    """
    from gangplan.importer import import_input
    from gangplan.inputs import load
    from gangplan.reporting.unchecked import unchecked_lines

    with reported_failures():
        loaded = load(paths, settings)
        given = loaded.only()
        for line in unchecked_lines(given.unchecked):  # first, since they may be why there is nothing to import
            show(line, err=True)
        imported = import_input(given, list(settings.releases))
        show_findings(in_reading_order([*given.findings, *imported.findings]), loaded.files)
        click.echo(imported.text.encode(), nl=False)
    if has_errors(given.findings):
        raise click.exceptions.Exit(FOUND_ERRORS)
