"""The differences between two trees of plain data."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

from gangplan.diff.vocabulary import listed
from gangplan.source.tree import KeyPath

Value = TypeVar("Value")


class Name(str):
    """In a path, the item of a list that has this name."""

    __slots__ = ()


class Edit(NamedTuple):
    path: KeyPath
    old: Any
    new: Any
    """Both are None where nothing is set."""


def edits_between(old: Any, new: Any, path: KeyPath = ()) -> Iterator[Edit]:
    """Down to single values, except that a named item which only one side has is one edit."""
    if is_same(old, new):
        return
    is_one_item = bool(path) and isinstance(path[-1], Name) and None in (old, new)
    if _both(dict, old, new) and (old or new) and not is_one_item:
        old, new = old or {}, new or {}
        for key in sorted(old.keys() | new.keys()):
            yield from edits_between(old.get(key), new.get(key), (*path, key))
    elif _both(list, old, new) and (old or new):
        yield from _list_edits(old or [], new or [], path)
    else:
        yield Edit(path, old, new)


def is_same(old: Any, new: Any) -> bool:
    """Like `==`, except that true is not 1."""
    if old != new:
        return False
    if isinstance(old, dict):
        return all(is_same(value, new[key]) for key, value in old.items())
    return all(map(is_same, old, new)) if isinstance(old, list) else isinstance(old, bool) == isinstance(new, bool)


def only_in(items: Iterable[Value], others: Iterable[Value], key: Callable[[Value], Hashable]) -> Iterator[Value]:
    """Each of the others cancels one item with its key."""
    unmatched = Counter(map(key, others))
    for item in items:
        unmatched[own := key(item)] -= 1
        if unmatched[own] < 0:
            yield item


def _both(kind: type, old: Any, new: Any) -> bool:
    return all(value is None or isinstance(value, kind) for value in (old, new))


def _list_edits(old: list[Any], new: list[Any], path: KeyPath) -> Iterator[Edit]:
    before, after = _by_name(old), _by_name(new)
    if before is not None and after is not None:
        yield from edits_between(before, after, path)
        kept = [name for name in before if name in after], [name for name in after if name in before]
        # A variable can refer only to those before it.
        if kept[0] != kept[1] and (path[-1] not in listed("unordered_by_name") or "$(" in str(new)):
            yield Edit((*path, "order"), *kept)
    elif len(old) == len(new) and all(isinstance(item, dict) and "value" not in item for item in (*old, *new)):
        for index, (one, other) in enumerate(zip(old, new, strict=True)):
            yield from edits_between(one, other, (*path, index))
    else:
        yield Edit(path, old or None, new or None)


def _by_name(items: list[Any]) -> dict[Name, Any] | None:
    for key in listed("item_names"):
        named = {Name(item[key]): item for item in items if isinstance(item, dict) and key in item}
        if len(named) == len(items):
            return named
    return None
