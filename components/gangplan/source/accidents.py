"""Text that YAML reads as a key with no value, though it was meant as a value or as part of one."""

from collections.abc import Mapping
from typing import Any

from gangplan.source.tree import BlankMark, Map

MISSING_SPACE = "put a space after the colon: without one, YAML reads key:value as one word"
_COMMA = "in { }, a comma ends a value: quote text that has one, put a list in [ ], and write a number without one"
_LARGEST_TYPED_MAP = 100  # nobody types more between braces, and each blank key looks at all the others


def accidental_key(holder: Mapping[str, Any], key: str) -> str | None:
    """The fix, for the last key of `{parent:research}` or of `{value: 1,000}`."""
    if not isinstance(holder, Map) or not isinstance(mark := holder.marks.get(key), BlankMark):
        return None
    if ":" in key:
        return MISSING_SPACE
    if len(holder) > _LARGEST_TYPED_MAP:
        return None
    before = {
        at.column: holder.get(other)
        for other, at in holder.marks.items()
        if (at.name, at.line) == (mark.name, mark.line) and at.column < mark.column and not isinstance(at, BlankMark)
    }
    return _COMMA if before and isinstance(before[max(before)], str | int | float) else None
