"""How a command ends: its findings on standard error, and its exit status."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import click

from gangplan.findings import Finding, InputError

FOUND_ERRORS = 1


class CouldNotRun(click.ClickException):
    exit_code = 2


def show_findings(findings: Iterable[Finding]) -> None:
    for finding in findings:
        click.echo(str(finding), err=True)


@contextmanager
def reported_failures() -> Iterator[None]:
    from gangplan.inputs import UnusableInputError

    try:
        yield
    except InputError as error:
        show_findings(error.findings)
        raise click.exceptions.Exit(FOUND_ERRORS) from None
    except UnusableInputError as error:
        raise CouldNotRun(str(error)) from None
    except BrokenPipeError:
        raise  # click ends quietly when the reader has gone
    except OSError as error:
        raise CouldNotRun(f"{error.filename}: {error.strerror}") from None
