"""A filled template: its text, and what that text reads back as.

A fleet prints one template thousands of times, so the template's own lines are read once and each value by itself.
"""

from functools import lru_cache
from typing import Any

from gangplan.source.limits import MAX_NESTING
from gangplan.source.reader import read_text
from gangplan.source.scalars import as_text, read_plain

SEAM = "\0"
"""Stands on both sides of each value. No YAML holds this character."""

_MAX_NESTING = 2 * MAX_NESTING  # the compiler puts the user's values deeper than they were written


class Printout:
    def __init__(self, with_seams: str) -> None:
        self._pieces = with_seams.split(SEAM)
        self.text = "".join(self._pieces)

    def read_back(self) -> Any:
        return _with_values(_form(tuple(self._pieces[::2])), list(map(_read_value, self._pieces[1::2])))


class _Slot(int):
    """In a form, the place of the value with this number."""

    __slots__ = ()


@lru_cache(maxsize=1 << 10)
def _form(own_lines: tuple[str, ...]) -> Any:
    # A value in block style brings its own line break, in place of the space after its key.
    numbered = (f"{text}{' ' * text.endswith(':')}${number}" for number, text in enumerate(own_lines[:-1]))
    return _with_slots(_read("".join(numbered) + own_lines[-1]))


def _with_slots(tree: Any) -> Any:
    if isinstance(tree, dict):
        return {_with_slots(key): _with_slots(value) for key, value in tree.items()}
    if isinstance(tree, list):
        return list(map(_with_slots, tree))
    return _Slot(tree[1:]) if isinstance(tree, str) and tree.startswith("$") else tree


def _with_values(form: Any, values: list[Any]) -> Any:
    if type(form) is dict:
        filled = {}
        for key, inner in form.items():
            value = values[inner] if type(inner) is _Slot else _with_values(inner, values)
            filled[as_text(values[key]) if type(key) is _Slot else key] = value
        return filled
    if type(form) is list:
        return [_with_values(item, values) for item in form]
    return values[form] if type(form) is _Slot else form


def _read_value(text: str) -> Any:
    if text[0].isalnum():
        return read_plain(text)
    return _read_quoted(text) if text[0] in "'\"" else _read(f"value: {text}\n")["value"]


@lru_cache(maxsize=1 << 12)
def _read_quoted(text: str) -> Any:
    return _read(text)


def _read(text: str) -> Any:
    return read_text(text, max_nesting=_MAX_NESTING).documents[0]
