"""Maps and lists that know where each of their entries was written."""

from collections.abc import Mapping, MutableMapping
from dataclasses import dataclass
from typing import Any, Protocol

from gangplan.source.scalars import as_value

KeyPath = tuple[str | int, ...]


class Mark(Protocol):
    """A parser's own position, which counts from 0."""

    @property
    def name(self) -> str: ...
    @property
    def line(self) -> int: ...
    @property
    def column(self) -> int: ...


@dataclass
class BlankMark:
    """The mark of a key with nothing after it, which YAML reads just as it reads `null`."""

    name: str
    line: int
    column: int


class Map(dict[str, Any]):
    __slots__ = ("marks",)
    marks: MutableMapping[str, Mark]


class Seq(list[Any]):
    __slots__ = ("marks",)
    marks: MutableMapping[int, Mark]


class Block(str):
    """A `|` scalar. Its lines are lines of the file, so YAML embedded in it can be located too."""

    __slots__ = ("mark",)
    mark: Mark


def new_map(entries: Mapping[str, Any] | None = None) -> Map:
    """A shallow copy that keeps any positions."""
    copy = Map(entries or {})
    copy.marks = dict(entries.marks) if isinstance(entries, Map) else {}
    return copy


def move_entry(source: Map, key: str, target: Map, new_key: str) -> None:
    """Give `target` the entry's value and its position."""
    target[new_key] = source[key]
    if key in source.marks:
        target.marks[new_key] = source.marks[key]


def value_at(tree: Any, path: KeyPath) -> Any:
    """The value at `path`, or None."""
    for key in path:
        if tree is None:
            break
        if isinstance(tree, list):
            tree = tree[key] if isinstance(key, int) and key < len(tree) else None
        elif isinstance(tree, (dict, Mapping)):  # dict first: the abstract check is ten times slower
            tree = tree.get(key)
        else:
            return None
    return tree


def plain(tree: Any) -> Any:
    """Ordinary dicts, lists and scalars, typed as Go would read them."""
    if type(tree) in (str, int, bool):
        return tree
    if isinstance(tree, (dict, Mapping)):
        return {key: plain(value) for key, value in tree.items()}
    if isinstance(tree, (list, tuple)):
        return [plain(item) for item in tree]
    value = as_value(tree)
    return str(value) if isinstance(value, str) else value


def dotted(path: KeyPath) -> str:
    return "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in path).removeprefix(".")
