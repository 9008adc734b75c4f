"""Turn a path in a tree into the line that the user wrote."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from gangplan.findings import Position
from gangplan.source.reader import position_of, read_text
from gangplan.source.tree import Block, KeyPath, Map, Mark, Seq, value_at


def locate(tree: Any, path: KeyPath) -> Position | None:
    """The position of the deepest part of `path` that exists, following it into embedded YAML."""
    mark = next(iter(_marks(tree).values()), None)
    for depth, key in enumerate(path):
        if isinstance(tree, Block):
            documents = _embedded(tree)
            if documents and (inner := locate(documents[0], path[depth:])):
                return inside(tree, inner)
        mark = _marks(tree).get(key, mark)
        tree = value_at(tree, (key,))
    return position_of(mark) if mark else None


def inside(block: Block, inner: Position) -> Position:
    """A position in a block's own text, as a position in the file."""
    return Position(block.mark.name, block.mark.line + 1 + inner.line)


@lru_cache(maxsize=16)  # every finding in a configuration is located by itself
def _embedded(text: str) -> list[Any]:
    return read_text(text).documents


def _marks(tree: Any) -> Mapping[Any, Mark]:
    return tree.marks if isinstance(tree, Map | Seq) else {}
