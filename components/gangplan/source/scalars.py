"""Unquoted scalars, read without losing what was typed.

`10`, `0.5` and `true` become Python values, because printing them gives the same text back. `yes`, `08` and `1.10`
would not survive that, so they stay `Bare` text until a reader who knows the field asks for text or for a value.
"""

import re
from functools import lru_cache

Scalar = str | int | float | bool | None

_EXACT: dict[str, Scalar] = {"true": True, "false": False} | dict.fromkeys(("", "~", "null", "Null", "NULL"))
_BOOLEANS = {
    spelling: meaning
    for words, meaning in ((("y", "yes", "on", "true"), True), (("n", "no", "off", "false"), False))
    for word in words
    for spelling in (word, word.title(), word.upper())
}
_INTEGER = r"[-+]?(?:0[xX][0-9a-fA-F_]{1,99}|0[oO]?[0-7_]{1,99}|0[bB][01_]{1,99}|0|[1-9][0-9_]{0,18})"
_FLOAT = r"[-+]?(?:\.[0-9][0-9_]*|[0-9][0-9_]*(?:\.[0-9_]*)?)(?:[eE][-+]?[0-9]+)?"

NOT_TEXT_TO_GO = re.compile(f"(?:{'|'.join(_BOOLEANS)}|{_INTEGER}|{_FLOAT})\\Z")
"""What Go's YAML readers, and so kubectl, Helm and Volcano, take for a number or a boolean."""


class Bare(str):
    """An unquoted scalar that Go reads as a number or a boolean, and a person may have meant as text."""

    __slots__ = ()

    @property
    def value(self) -> bool | int | float:
        if self in _BOOLEANS:
            return _BOOLEANS[self]
        digits = self.replace("_", "")
        if re.fullmatch(_INTEGER, digits):
            return int(digits, 8 if re.fullmatch(r"[-+]?0[0-7]+", digits) else 0)
        return float(digits) if re.fullmatch(_FLOAT, digits) else 0


@lru_cache(maxsize=1 << 16)
def read_plain(text: str) -> Scalar:
    if text in _EXACT:
        return _EXACT[text]
    if not NOT_TEXT_TO_GO.match(text):
        return text
    bare = Bare(text)
    return bare.value if as_text(bare.value) == text else bare


def as_text(scalar: Scalar) -> str:
    """The scalar as it was typed."""
    if type(scalar) is str:
        return scalar
    if isinstance(scalar, bool):
        return "true" if scalar else "false"
    return "" if scalar is None else str(scalar)


def ambiguity(value: object) -> tuple[str, str] | None:
    """The cause and the fix, for an unquoted number that is not the same number to every reader."""
    if not isinstance(value, Bare):
        return None
    if "_" in value:
        return f"{value} is a number to some YAML readers and text to others", f"write {value.replace('_', '')}"
    if re.fullmatch(r"[-+]?0[0-7]{1,20}", value) and value.value != int(value):
        return f"{value} is {value.value} to kubectl, which reads it as octal", f"write {int(value)} or {value.value}"
    return None


def as_value(value: object) -> object:
    """The scalar as Go would read it. Anything else is returned as it is."""
    return value.value if isinstance(value, Bare) else value
