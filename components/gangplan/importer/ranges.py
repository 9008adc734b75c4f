"""Runs of names or label values, as the ranges that stand for them."""

import re
from collections.abc import Iterator, Sequence

_PART = re.compile(r"(\{[^}]*\}|\d+)", re.ASCII)
_SHORTEST_RUN = 3


def as_ranges(values: Sequence[str]) -> str | list[str]:
    """Ranges that expand to the same values in the same order. Ranges that follow one another fold again."""
    while len(shorter := list(_folded(values))) < len(values):
        values = shorter
    return shorter[0] if len(shorter) == 1 and "{" in shorter[0] else shorter


def by_number(text: str) -> list[tuple[int, str]]:
    """A sort key that puts r9 before r10."""
    return [(len(part) if part.isdigit() else 0, part) for part in _PART.split(text)]


def _folded(values: Sequence[str]) -> Iterator[str]:
    start = 0
    while start < len(values):
        pattern, length = _run(values, start)
        yield pattern
        start += length


def _run(values: Sequence[str], start: int) -> tuple[str, int]:
    parts = _PART.split(values[start])
    for place in range(1, len(parts), 2):
        if not (first := parts[place]).isdigit():
            break  # a range after another would change faster than it
        before, after = "".join(parts[:place]), "".join(parts[place + 1 :])
        length, last = 1, first
        while start + length < len(values) and values[start + length] == f"{before}{_after(last, first)}{after}":
            length, last = length + 1, _after(last, first)
        if length >= _SHORTEST_RUN or (length > 1 and "{" in after):
            return f"{before}{{{first}..{last}}}{after}", length
    return values[start], 1


def _after(number: str, first: str) -> str:
    """A range that is padded with zeros cannot grow wider, so there the run ends."""
    following = str(int(number) + 1).zfill(len(first))
    return "}" if len(first) > 1 and first.startswith("0") and len(following) > len(first) else following
