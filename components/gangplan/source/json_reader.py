"""Read JSON into the same trees as YAML. The parser tells no positions, so each is looked up when it is asked for."""

import json
import re
from array import array
from bisect import bisect_right
from collections import UserDict
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from gangplan.source.scalars import read_plain
from gangplan.source.tree import Map, Mark, Seq

_STARTS_LIKE_JSON = re.compile(rb'\s*(?:\[\s*)?\{\s*"')
_BETWEEN_DOCUMENTS = re.compile(r"(?:\s|^---(?=\s))*", re.M | re.A)
_PUNCTUATION = re.compile(r"[\s,:]*")
_LINE_END = re.compile(r"\r\n?|\n")
# An escaped backslash is matched too, so that what follows it is not taken for an escape.
_ESCAPE = re.compile(r"\\(?:\\|ud[89ab]..\\ud[c-f]|(?P<half>ud[89a-f]))", re.I)
_CONTAINERS = (dict, list)
_skim = json.JSONDecoder(object_pairs_hook=len, parse_int=len).raw_decode


class NotJsonError(Exception):
    def __init__(self, cause: str, mark: Mark) -> None:
        self.cause, self.mark = cause, mark


class TooDeepError(Exception):
    def __init__(self, mark: Mark) -> None:
        self.mark = mark


class JsonFile:
    def __init__(self, text: str, name: str) -> None:
        self.text, self.name = text, name
        self.repeated_keys: list[tuple[str, Mark, Mark]] = []
        """Each with the places of the earlier and the later one."""
        self._repeating: dict[int, Map] = {}

    @classmethod
    def of(cls, data: bytes, name: str) -> "JsonFile | None":
        """None for what cannot be JSON. The rest may still turn out to be YAML."""
        try:
            return cls(data.decode(), name) if _STARTS_LIKE_JSON.match(data) else None
        except UnicodeDecodeError:
            return None

    def documents(self, max_nesting: int) -> Iterator[Any]:
        """Several may follow each other, as `jq` prints them."""
        decoder = json.JSONDecoder(
            object_pairs_hook=self._map, parse_int=read_plain, parse_float=read_plain, parse_constant=str
        )
        end = 0
        while (start := self.skip(_BETWEEN_DOCUMENTS, end)) < len(self.text):
            try:
                document, end = decoder.raw_decode(self.text, start)
            except json.JSONDecodeError as error:
                raise NotJsonError(error.msg.removesuffix(" at").lower(), self.mark_at(error.pos)) from None
            except RecursionError:
                raise TooDeepError(self.mark_at(start)) from None
            if not isinstance(document, Map | list):
                raise NotJsonError("expecting an object", self.mark_at(start))
            if half := next((each for each in _ESCAPE.finditer(self.text, start, end) if each["half"]), None):
                raise NotJsonError("this escape is half of a character", self.mark_at(half.start()))
            yield self._with_marks(document, _Marks(self, None, start), max_nesting)

    def skip(self, pattern: re.Pattern[str], offset: int) -> int:
        return found.end() if (found := pattern.match(self.text, offset)) else offset

    def mark_at(self, offset: int) -> Mark:
        return _Offset(self, offset)

    @cached_property
    def line_starts(self) -> "array[int]":
        return array("L", [0]) + array("L", (each.end() for each in _LINE_END.finditer(self.text)))

    def _map(self, pairs: list[tuple[str, Any]]) -> Map:
        if len(entries := Map(pairs)) < len(pairs):
            self._repeating[id(entries)] = entries
        return entries

    def _with_marks(self, value: dict[str, Any] | list[Any], marks: "_Marks", levels_left: int) -> Map | Seq:
        if not levels_left:
            raise TooDeepError(self.mark_at(marks.start))
        tree: Any = value if isinstance(value, Map) else Seq(value)
        tree.marks = marks
        if id(tree) in self._repeating:
            self.repeated_keys += marks.repeated_keys()
        for key, inner in value.items() if isinstance(value, Map) else enumerate(value):
            if type(inner) is not str and isinstance(inner, _CONTAINERS):
                tree[key] = self._with_marks(inner, _Marks(self, marks, key), levels_left - 1)
        return tree  # type: ignore[no-any-return]


class _Offset:
    __slots__ = ("_file", "_offset")

    def __init__(self, file: JsonFile, offset: int) -> None:
        self._file, self._offset = file, offset

    @property
    def name(self) -> str:
        return self._file.name

    @property
    def line(self) -> int:
        return bisect_right(self._file.line_starts, self._offset) - 1

    @property
    def column(self) -> int:
        return self._offset - self._file.line_starts[self.line]


class _Marks(UserDict[Any, Mark]):
    """Where the entries of one object or array are. `key` leads to it from `outer`, or is a document's offset."""

    def __init__(self, file: JsonFile, outer: "_Marks | None", key: Any) -> None:
        self._file, self._outer, self._key = file, outer, key

    @cached_property
    def data(self) -> dict[Any, Mark]:  # type: ignore[override]
        return {key: self._file.mark_at(entry) for key, (entry, _) in self._offsets.items()}

    @property
    def start(self) -> int:
        return int(self._key) if self._outer is None else self._outer._offsets[self._key][1]

    def repeated_keys(self) -> Iterator[tuple[str, Mark, Mark]]:
        seen: dict[str, int] = {}
        for key, entry, _ in self._entries():
            if key in seen:
                yield key, self._file.mark_at(seen[key]), self._file.mark_at(entry)
            seen[key] = entry

    @cached_property
    def _offsets(self) -> dict[Any, tuple[int, int]]:
        return {key: (entry, value) for key, entry, value in self._entries()}

    def _entries(self) -> Iterator[tuple[Any, int, int]]:
        """Each key or index, with the offsets of its entry and of its value."""
        file, start, index = self._file, self.start, 0
        end = start + 1
        while file.text[entry := file.skip(_PUNCTUATION, end)] not in "]}":
            key, end = _skim(file.text, entry) if file.text[start] == "{" else (index, entry)
            value = file.skip(_PUNCTUATION, end)
            yield key, entry, value
            end, index = _skim(file.text, value)[1], index + 1
