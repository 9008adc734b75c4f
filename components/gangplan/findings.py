"""What gangplan has to say about its input. Every layer reports in these terms."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from enum import StrEnum


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    INFO = "info"


@dataclass(frozen=True, order=True)
class Position:
    """A place in a file. Lines and columns count from 1."""

    file: str
    line: int
    column: int = 1

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


@dataclass(frozen=True)
class Finding:
    rule: str
    severity: Severity
    message: str
    fix: str
    object: str = ""
    position: Position | None = None

    def __str__(self) -> str:
        place = self.position or self.object or "spec"
        return f"{place}: {self.severity}: {self.message} [{self.rule}]\n  fix: {self.fix}"


@dataclass(eq=False)
class Rule:
    """One kind of finding, as `gangplan rules` describes it."""

    id: str
    severity: Severity
    summary: str
    reason: str
    sources: tuple[str, ...] = ()
    """Where upstream decides this, as `<project>:<path>`, such as `volcano:pkg/scheduler/util.go`."""

    def finding(self, message: str, fix: str, position: Position | None, object: str = "") -> Finding:
        return Finding(self.id, self.severity, message, fix, object, position)


class InputError(Exception):
    """The input has errors. `findings` holds them all, and the warnings too."""

    def __init__(self, findings: Iterable[Finding]) -> None:
        self.findings = tuple(findings)
        super().__init__("\n".join(map(str, self.findings)))


class UnusableInputError(Exception):
    """The command cannot run on what it was given. This is no finding about the cluster."""


def has_errors(findings: Iterable[Finding]) -> bool:
    return any(finding.severity is Severity.ERROR for finding in findings)


def in_reading_order(findings: Iterable[Finding]) -> list[Finding]:
    nowhere = Position("", 0)
    return sorted(set(findings), key=lambda one: (one.position or nowhere, one.rule, one.object, one.message, one.fix))


def nearest(word: str, known: Iterable[str], cutoff: float = 0.7) -> str | None:
    """The known word that `word` is most likely a typo for."""
    by_lower_case = {candidate.lower(): candidate for candidate in sorted(known)}
    matches = get_close_matches(word.lower(), by_lower_case, n=1, cutoff=cutoff)
    return by_lower_case[matches[0]] if matches else None


def did_you_mean(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """A fix for an unknown word: its nearest match, else `otherwise`, else the choices."""
    choices = sorted(known)
    if match := nearest(word, choices):
        return f"did you mean {match}?"
    return otherwise or f"use one of {listing(choices, most=20)}"


def not_in_input(noun: str, name: str, known: Collection[str]) -> UnusableInputError:
    """For a name on the command line."""
    hint = did_you_mean(name, known) if known else "the input has none"
    return UnusableInputError(f"there is no {noun} {name}; {hint}")


def listing(words: Iterable[str], most: int = 6) -> str:
    """`a, b and c`, cut short when there are many."""
    shown = list(words)
    if len(shown) > most:
        shown[most - 1 :] = [f"{len(shown) - most + 1} more"]
    return " and ".join(filter(None, (", ".join(shown[:-1]), *shown[-1:])))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
