"""Which object of one side is which object of the other."""

import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from gangplan.diff.edits import only_in
from gangplan.diff.sides import Item, Side
from gangplan.kube.objects import ObjectId


class Pair(NamedTuple):
    id: ObjectId
    old: Item | None
    new: Item | None
    is_overridden: bool = False
    """Whether these are earlier definitions of an object that is defined again."""


def pairs_of(old: Side, new: Side) -> Iterator[Pair]:
    before, after = _placed(old, new), _placed(new, old)
    for key in sorted(before.keys() | after.keys()):
        olds, news = list(before.get(key, ())), list(after.get(key, ()))
        if (olds or news)[0].resource.name:  # the last definition counts, as it does for kubectl
            last = Pair(key, olds.pop() if olds else None, news.pop() if news else None)
            yield last
            if last.old and last.new:
                yield from _earlier(key, _differing(olds, last.old), _differing(news, last.new))
        else:
            is_ordered = not (olds or news)[0].resource.metadata["generateName"]
            for number, (one, other) in enumerate(_matched(olds, news, is_ordered=is_ordered), start=1):
                yield Pair(key if number == 1 else key._replace(name=f"{key.name}#{number}"), one, other)


def _earlier(key: ObjectId, olds: Sequence[Item], news: Sequence[Item]) -> Iterator[Pair]:
    for number, (one, other) in enumerate(_matched(olds, news, is_ordered=True), start=1):
        yield Pair(key._replace(name=f"{key.name}#{number}"), one, other, is_overridden=True)


def _differing(earlier: Sequence[Item], last: Item) -> Sequence[Item]:
    """The earlier definitions of an object, or none if they all only repeat the last."""
    return earlier if earlier and set(map(_content, earlier)) != {_content(last)} else []


def _matched(
    olds: Sequence[Item], news: Sequence[Item], *, is_ordered: bool
) -> Iterator[tuple[Item | None, Item | None]]:
    """Objects that no name tells apart: those that are on both sides drop out, and the rest pair up in order."""
    if is_ordered and len(olds) == len(news):
        return zip(olds, news, strict=True)
    return zip_longest(only_in(olds, news, _content), only_in(news, olds, _content))


def _content(item: Item) -> str:
    return json.dumps([item.meaning(), item.written], sort_keys=True)


def _placed(side: Side, other: Side) -> Mapping[ObjectId, Sequence[Item]]:
    """A scheduler's manifest that names no namespace is applied to the scheduler's."""
    of_schedulers = (key for key, item in other.items.items() if item.is_of_a_scheduler and key not in side.items)
    places = {key._replace(namespace=""): key for key in of_schedulers}
    return {
        key if items[-1].resource.id.namespace else places.get(key, key): items
        for key, items in side.definitions.items()
    }
