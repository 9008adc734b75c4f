"""How a command ends: its result on standard output, its findings on standard error, and its exit status."""

import io
import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, TextIO

import click

from gangplan.cli.progress import start_progress
from gangplan.findings import Finding, InputError, UnusableInputError
from gangplan.reporting.words import harmless

if TYPE_CHECKING:
    from gangplan.inputs import Input
    from gangplan.inputs.files import File

FOUND_ERRORS = 1
_WIDTH_OF_FILES = 120
_STOP_PROGRESS = "gangplan.stop_progress"


class CouldNotRun(click.ClickException):
    exit_code = 2


def show(text: str, *, err: bool = False) -> None:
    """In colour only on a terminal, and not even there under NO_COLOR. A file or a pipe gets UTF-8 in any locale."""
    _stop_progress()
    if isinstance(stream := sys.stderr if err else sys.stdout, io.TextIOWrapper):
        stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    click.echo(text, err=err, color=False if os.environ.get("NO_COLOR") else None)


def output_width() -> int:
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else _WIDTH_OF_FILES


def show_findings(findings: Sequence[Finding], files: Iterable["File"] = ()) -> None:
    """`files` give the source lines of what cannot be read twice, such as standard input."""
    _stop_progress()  # the result comes next
    if findings:
        from gangplan.reporting.source_lines import SourceLines
        from gangplan.reporting.text import paragraphs

        show("\n\n".join(paragraphs(findings, SourceLines(files))), err=True)


def warn_of_refusals(given: "Input") -> None:
    """After an answer, which may rest on objects that no cluster would hold."""
    from gangplan.inputs.refused import refusals

    if found := refusals(given):
        first = ": ".join(map(str, filter(None, (found[0].position, found[0].message))))
        more = f" (and {len(found) - 1:,} more: run gangplan check)" if found[1:] else ""
        warning = f"warning: Kubernetes would refuse part of the input, so the answer may be wrong: {first}{more}"
        show(harmless(warning), err=True)


@contextmanager
def reported_failures() -> Iterator[None]:
    """Around a command's work. Progress shows until the first output."""
    context = click.get_current_context()
    context.meta[_STOP_PROGRESS] = start_progress(f"gangplan {context.info_name}")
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
        raise _could_not_run(error) from None
    finally:
        _stop_progress()


@contextmanager
def whole_output() -> Iterator[None]:
    """Around the whole program. Output that does not fit ends it with status 2 and one line."""
    sys.stdout, sys.stderr = _buffered(sys.stdout), _buffered(sys.stderr)
    try:
        yield
    except OSError as error:
        with suppress(OSError):  # standard error may be what is full
            _could_not_run(error).show()
        sys.exit(CouldNotRun.exit_code)
    finally:
        for stream in filter(None, (sys.stdout, sys.stderr)):
            _drop_unwritten(stream)


def _could_not_run(error: OSError) -> CouldNotRun:
    return CouldNotRun(harmless(f"{error.filename or 'the output'}: {error.strerror}"))


def _buffered(stream: TextIO) -> TextIO:
    """Under PYTHONUNBUFFERED, Python does not notice a write that was cut short."""
    if isinstance(raw := getattr(stream, "buffer", None), io.RawIOBase):
        return io.TextIOWrapper(io.BufferedWriter(raw), stream.encoding, stream.errors, line_buffering=True)
    return stream


def _drop_unwritten(stream: TextIO) -> None:
    """Python would try it again on its way out, complain, and change the exit status."""
    try:
        stream.flush()
    except OSError:
        with suppress(OSError):
            stream.close()


def _stop_progress() -> None:
    if stop := click.get_current_context().meta.pop(_STOP_PROGRESS, None):
        stop()
