"""A spec as text, laid out as a person would write it."""

import textwrap
from collections.abc import Iterator, Mapping
from typing import Any

from gangplan.catalogue.loading import PRODUCTS
from gangplan.registry import WORKLOAD_SECTIONS
from gangplan.source.writer import dump, inline

_WIDTH = 120
_FIRST_KEYS = ("apiVersion", "kind", "metadata", "name", "namespace", "groupName")
_PARAGRAPHS = (("apiVersion", "adopt", "protect"), (*PRODUCTS, "operators", "kubernetes"))
_SCHEDULING = ("policies", "topologies", "priorityClasses", "queues")
_MAPS = (*_SCHEDULING, *WORKLOAD_SECTIONS, "extraObjects", "nodeTypes", "nodes")


def in_order(tree: Any) -> Any:
    """A manifest's keys in one order, whatever the input's: what names a thing comes first."""
    if isinstance(tree, Mapping):
        return {key: in_order(tree[key]) for key in (*_FIRST_KEYS, *sorted(tree.keys() - _FIRST_KEYS)) if key in tree}
    return [in_order(item) for item in tree] if isinstance(tree, list) else tree


def spec_text(spec: Mapping[str, Any]) -> str:
    paragraphs = [[*_block({key: spec[key] for key in keys if key in spec}, "")] for keys in _PARAGRAPHS]
    maps = {name: dict(sorted(spec[name].items(), key=_default_first)) for name in _MAPS if name in spec}
    paragraphs += ([f"{name}:", *_block(entries, "  ")] for name, entries in maps.items())
    return "\n\n".join(map("\n".join, paragraphs)) + "\n"


def _default_first(entry: tuple[str, Any]) -> tuple[bool, str]:
    return entry[0] != "default", entry[0]


def _entry(key: str, value: Any, indent: str) -> Iterator[str]:
    head = f"{indent}{inline(key)}:"
    if (line := _one_line(value, room=_WIDTH - len(head) - 1)) is not None:
        yield f"{head} {line}"
    elif isinstance(value, str):
        yield from _text(head, value, indent)
    elif (
        key == "names" and isinstance(value, list) and all(isinstance(item, str) and " " not in item for item in value)
    ):
        yield head
        words, inner = f"[{', '.join(map(inline, value))}]", f"{indent}  "
        whole_words: dict[str, Any] = {"break_long_words": False, "break_on_hyphens": False}
        yield from textwrap.wrap(words, _WIDTH, initial_indent=inner, subsequent_indent=f"{inner} ", **whole_words)
    else:
        yield head
        yield from _block(value, f"{indent}  ")


def _block(tree: Any, indent: str) -> Iterator[str]:
    if isinstance(tree, Mapping):
        yield from (line for key, value in tree.items() for line in _entry(key, value, indent))
        return
    for item in tree:
        if (line := _one_line(item, room=_WIDTH - len(indent) - 2)) is not None:
            yield f"{indent}- {line}"
        elif isinstance(item, str):
            yield from _text(f"{indent}-", item, indent)
        else:
            first, *rest = _block(item, f"{indent}  ")
            yield from (f"{indent}- {first.lstrip(' ')}", *rest)


def _text(head: str, text: str, indent: str) -> Iterator[str]:
    first, *lines = dump([text, 0]).split("\n")[:-2]  # with an item after it, no end marker is ever written
    yield head + first.removeprefix("-")
    yield from (line and indent + line for line in lines)


def _one_line(tree: Any, room: int) -> str | None:
    """Scalars, and what is short and shallow."""
    if not isinstance(tree, Mapping | list) or not tree:
        return None if isinstance(tree, str) and "\n" in tree else _flow(tree)
    line = _flow(tree) if len(tree) < room and _is_shallow(tree) else None
    return line if line and len(line) <= room else None


def _is_shallow(tree: Any) -> bool:
    """Whether the tree holds only scalars. A map may also hold one map or list of scalars."""
    others = [item for item in _items(tree) if not _is_one_line_scalar(item)]
    if isinstance(tree, Mapping) and len(others) == 1 and not isinstance(others[0], str):
        return all(map(_is_one_line_scalar, _items(others[0])))
    return not others


def _is_one_line_scalar(value: Any) -> bool:
    """An empty map or list counts as one."""
    return "\n" not in value if isinstance(value, str) else not (isinstance(value, Mapping | list) and value)


def _items(tree: Any) -> list[Any]:
    return list(tree.values() if isinstance(tree, Mapping) else tree)


def _flow(tree: Any) -> str:
    if isinstance(tree, Mapping):
        return "{" + ", ".join(f"{inline(key)}: {_flow(value)}" for key, value in tree.items()) + "}"
    if isinstance(tree, list):
        return f"[{', '.join(map(_flow, tree))}]"
    return str(tree) if type(tree) is int else inline(tree)
