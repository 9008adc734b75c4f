"""Release numbers, and the spans of releases in which something holds."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple


class Version(NamedTuple):
    major: int
    minor: int
    patch: int

    @classmethod
    def parse(cls, text: str) -> "Version | None":
        """`v1.15.1`, `1.15.1`, or a fork's `v1.15.1-acme.2`."""
        match = re.fullmatch(r"[vV]?([0-9]{1,4})\.([0-9]{1,4})\.([0-9]{1,4})(?:[-+_][\w.+-]+)?", text.strip(), re.A)
        return cls(*map(int, match.groups())) if match else None

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> object:
        return _validated_by(lambda text: _end(text.removeprefix("v"), _FIRST))

    @property
    def line(self) -> str:
        return f"v{self.major}.{self.minor}"

    def __str__(self) -> str:
        return f"{self.line}.{self.patch}"


_FIRST, _LAST = Version(0, 0, 0), Version(10_000, 0, 0)
_ALWAYS = ((_FIRST, _LAST),)


@dataclass(frozen=True)
class Span:
    """Written `1.14.0..`, `..1.13.0` or `1.12.4..1.13.0, 1.14.2..`. The upper end is not included."""

    ranges: tuple[tuple[Version, Version], ...] = _ALWAYS

    @classmethod
    def parse(cls, text: str) -> "Span":
        ends = (part.strip().split("..") for part in text.split(","))
        return cls(tuple((_end(low, _FIRST), _end(high, _LAST)) for low, high in ends))

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> object:
        return _validated_by(lambda text: cls.parse(text) if text else cls())

    def __contains__(self, version: Version) -> bool:
        return self.ranges is _ALWAYS or any(low <= version < high for low, high in self.ranges)

    def __str__(self) -> str:
        return ", or ".join(_describe(low, high) for low, high in self.ranges)


def _validated_by(parse: Callable[[str], object]) -> object:
    from pydantic_core import core_schema

    return core_schema.no_info_plain_validator_function(parse)


def _end(text: str, default: Version) -> Version:
    return Version(*map(int, text.split("."))) if text else default


def _describe(low: Version, high: Version) -> str:
    if high == _LAST:
        return "every version" if low == _FIRST else f"{low} or later"
    return f"before {high}" if low == _FIRST else f"{low} to before {high}"
