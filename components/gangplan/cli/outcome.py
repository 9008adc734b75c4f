"""How a command ends: its result on standard output, its findings on standard error, and its exit status."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from gangplan.findings import Finding, InputError
from gangplan.reporting.words import harmless

if TYPE_CHECKING:
    from gangplan.inputs.files import File

FOUND_ERRORS = 1


class CouldNotRun(click.ClickException):
    exit_code = 2


def show(text: str, *, err: bool = False) -> None:
    """In colour only on a terminal, and not even there under NO_COLOR."""
    click.echo(text, err=err, color=False if os.environ.get("NO_COLOR") else None)


def show_findings(findings: Iterable[Finding], files: Iterable["File"] = ()) -> None:
    """`files` give the source lines of what cannot be read twice, such as standard input."""
    from gangplan.reporting.source_lines import SourceLines
    from gangplan.reporting.text import paragraphs

    if text := "\n\n".join(paragraphs(findings, SourceLines(files))):
        show(text, err=True)


@contextmanager
def reported_failures() -> Iterator[None]:
    from gangplan.inputs import UnusableInputError

    try:
        yield
    except InputError as error:
        show_findings(error.findings)
        raise click.exceptions.Exit(FOUND_ERRORS) from None
    except UnusableInputError as error:
        raise CouldNotRun(harmless(str(error))) from None
    except BrokenPipeError:
        raise  # click ends quietly when the reader has gone
    except OSError as error:
        raise CouldNotRun(harmless(f"{error.filename}: {error.strerror}")) from None
