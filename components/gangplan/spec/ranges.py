"""Ranges as a shell writes them: `r{01..16}`, `{a..d}` and `{0..30..2}`. They are counted without being expanded."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import product
from math import prod
from typing import NamedTuple

EXAMPLE = '"r{01..16}"'
_RANGE = re.compile(r"\{(?:(\d+)\.\.(\d+)|([a-z])\.\.([a-z])|([A-Z])\.\.([A-Z]))(?:\.\.(0*[1-9]\d*))?\}", re.ASCII)
_ATTEMPT = re.compile(r"[{}\[\],]|\.\.")
_LONGEST = 300


class _Range(NamedTuple):
    steps: range
    spelt: Callable[[int], str]

    @classmethod
    def of(cls, match: re.Match[str]) -> "_Range":
        ends, step = list(filter(None, match.groups()[:-1])), int(match[7] or 1)
        is_numeric = ends[0].isdigit()
        first, last = (int(end) if is_numeric else ord(end) for end in ends)
        steps = range(first, last + 1, step) if first <= last else range(first, last - 1, -step)
        width = max(map(len, ends)) if any(len(end) > 1 and end.startswith("0") for end in ends) else 1
        return cls(steps, f"{{:0{width}}}".format if is_numeric else chr)

    @property
    def size(self) -> int:
        return self.steps.index(self.steps[-1]) + 1  # len() overflows


def has_range(text: str) -> bool:
    return _RANGE.search(text) is not None


def longest_value(pattern: str) -> str:
    """If this one is a valid name or label value, all are. Raises ValueError(cause, fix) for a malformed range."""
    if len(pattern) > _LONGEST or "{{" in pattern:  # for the caller to refuse
        return pattern
    ranges = iter(_ranges(pattern))
    value = _RANGE.sub(lambda _: (each := next(ranges)).spelt(max(each.steps[0], each.steps[-1])), pattern)
    if _ATTEMPT.search(value):
        raise ValueError(f"{pattern!r} is not a range", f"write one like {EXAMPLE}, or a list like [east, west]")
    return value


def size_of(patterns: Iterable[str]) -> int:
    return sum(prod(each.size for each in _ranges(pattern)) for pattern in patterns)


def expanded(patterns: Iterable[str]) -> Iterator[str]:
    """Of several ranges in one pattern, the last changes fastest."""
    for pattern in patterns:
        ranges = [map(each.spelt, each.steps) for each in _ranges(pattern)]
        template = _RANGE.sub("{}", pattern)
        yield from (template.format(*values) for values in product(*ranges))


def _ranges(pattern: str) -> list[_Range]:
    return [_Range.of(match) for match in _RANGE.finditer(pattern)]
