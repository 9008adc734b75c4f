"""Trees that are drawn in the first column of a table, and cut short when they are large."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rich.text import Text

from gangplan.reporting.layout import line


class Branch(NamedTuple):
    label: Text
    item: int | None
    """None for a row that counts what is left out."""
    guide: str = ""
    """What stands under the label on the item's further rows."""


def branches(names: Sequence[str], parents: Sequence[int | None], most: int) -> list[Branch]:
    """A forest, given as each item's name and parent. Of more than `most` items, the upper ones are shown."""
    children: dict[int | None, list[int]] = defaultdict(list)
    acyclic = _without_cycles(parents)
    for item in sorted(range(len(names)), key=lambda item: _in_counting_order(names[item])):
        children[acyclic[item]].append(item)
    shown = _upper(children, most)

    def below(above: int | None, prefix: str) -> Iterator[Branch]:
        items = [child for child in children[above] if child in shown]
        hidden = len(children[above]) - len(items)
        for item in items:
            is_last = item == items[-1] and not hidden
            fork, stem = ("", "") if above is None else ("└─ ", "   ") if is_last else ("├─ ", "│  ")
            label = line(prefix + fork) + line(names[item], "cyan")
            if children[item] and children[item][0] in shown:
                yield Branch(label, item, f"{prefix}{stem}│")
                yield from below(item, prefix + stem)
            else:
                folded = line(f" +{len(children[item]):,}" if children[item] else "", "dim")
                yield Branch(label + folded, item, prefix + stem)
        if hidden:
            yield Branch(line(prefix if above is None else f"{prefix}└─ ") + line(f"… {hidden:,} more", "dim"), None)

    return list(below(None, ""))


def _upper(children: Mapping[int | None, Sequence[int]], most: int) -> set[int]:
    """Level by level, and within a level every family's first child before any second one."""
    chosen: list[int] = []
    level: Sequence[int | None] = [None]
    while level and len(chosen) < most:
        places = {child: place for above in level for place, child in enumerate(children[above])}
        level = taken = sorted(places, key=lambda child: places[child])[: most - len(chosen)]
        chosen += taken
    return set(chosen)


def _in_counting_order(name: str) -> str:
    """So that rack2 comes before rack10."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(12), name)


def _without_cycles(parents: Sequence[int | None]) -> list[int | None]:
    """Each cycle is cut, so that its items are shown too."""
    cut, reached_from = list(parents), {}
    for start in range(len(cut)):
        item: int | None = start
        while item is not None and item not in reached_from:
            reached_from[item] = start
            item = cut[item]
        if item is not None and reached_from[item] == start:
            cut[item] = None
    return cut
