"""The existing files that rendered output must never replace."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from gangplan.source.reader import read_file
from gangplan.source.tree import value_at
from gangplan.spec.root import API_VERSION


def why_precious(file: Path, spec: Path) -> str | None:
    """`spec` is one that loads, so its `extends` chain ends."""
    if not file.is_file():
        return None
    if any(_is_same(file, named) for named in _files_of(spec)):
        return "is one of the spec's own files"
    first = next(iter(read_file(file).documents), None)
    if value_at(first, ("apiVersion",)) == API_VERSION or value_at(first, ("extends",)):
        return "is a spec"
    return None


def _files_of(spec: Path) -> Iterator[Path]:
    yield spec
    tree = next(iter(read_file(spec).documents), None) if spec.is_file() else None
    names = [value_at(tree, ("nodes",)), *_values(tree, "extraObjects")]
    names += [value_at(workload, ("manifest",)) for workload in _values(tree, "ray")]
    yield from (spec.parent / name for name in names if isinstance(name, str))
    if isinstance(base := value_at(tree, ("extends",)), str):
        yield from _files_of(spec.parent / base)


def _values(tree: Any, key: str) -> list[Any]:
    section = value_at(tree, (key,))
    return list(section.values()) if isinstance(section, dict) else []


def _is_same(file: Path, other: Path) -> bool:
    return other.is_file() and file.samefile(other)
