"""Values that something fills in later: a template's placeholders, and what a patch changes.

The rules know nothing of them. A finding counts only if it is still there whatever stands in for these values.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from gangplan.findings import Finding, Position
from gangplan.source.locate import locate
from gangplan.source.tree import KeyPath, Seq, new_map

NAME = ("metadata", "name")
_STAND_INS: tuple[Callable[[int], int | None], ...] = (lambda _: None, lambda _: 1, lambda index: 10_000 + index)
"""Nothing, little and much."""


class OpenValue(NamedTuple):
    body: Mapping[str, Any]
    path: KeyPath
    why: str
    line: Position | None = None
    """For one line of a text, whose other lines are judged as they are."""


def variants(objects: Sequence[Any], values: Sequence[OpenValue]) -> Iterator[list[Any]]:
    """The objects with each of the stand-ins."""
    whole = [value for value in values if value.line is None]
    for stand_in in _STAND_INS if whole else ():
        changed: dict[int, Any] = {}
        for index, (body, path, _, _) in enumerate(whole):
            value = f"name-{index}" if path == NAME else stand_in(index)
            changed[id(body)] = _with(changed.get(id(body), body), path, value)
        yield [changed.get(id(body), body) for body in objects]


def settled(
    findings: Iterable[Finding], of_variants: Iterable[Iterable[Finding]], values: Sequence[OpenValue]
) -> list[Finding]:
    """Those that do not rest on an open value."""
    # Findings about a whole object point at its name.
    places = {value.line or locate(value.body, value.path) for value in values if value.path != NAME}
    others = [{(each.rule, each.position) for each in variant} for variant in of_variants]
    return [
        finding
        for finding in findings
        if finding.position not in places and all((finding.rule, finding.position) in each for each in others)
    ]


def _with(tree: Any, path: KeyPath, value: Any) -> Any:
    """A copy that keeps its positions, and has `value` at `path`. None takes an entry out of its map."""
    if not path:
        return value
    key, rest = path[0], path[1:]
    if isinstance(tree, Seq) and isinstance(key, int) and key < len(tree):
        items = Seq(tree)
        items.marks, items[key] = tree.marks, _with(tree[key], rest, value)
        return items
    if isinstance(key, int) or not isinstance(tree, dict | None) or (tree is None and value is None):
        return tree
    entries = new_map(tree)
    entries[key] = _with(entries.get(key), rest, value)
    if entries[key] is None:
        del entries[key]
    return entries
