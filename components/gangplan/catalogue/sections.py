"""Where a spec keeps the user's own manifests, for those who read it as a tree and not as a model."""

from collections.abc import Mapping
from typing import Any

from gangplan.registry import WORKLOAD_SECTIONS
from gangplan.source.tree import KeyPath, value_at


def manifest_paths(tree: Any) -> list[KeyPath]:
    """Those of its workloads, then its extra objects. What is there may be the name of a file."""
    workloads = [(section, name, "manifest") for section in WORKLOAD_SECTIONS for name in _names(tree, section)]
    return [*workloads, *(("extraObjects", name) for name in _names(tree, "extraObjects"))]


def manifest_around(path: KeyPath) -> KeyPath | None:
    """The path of the manifest that a path leads to, or into."""
    match path:
        case ("extraObjects", _, *_):
            return path[:2]
        case (section, _, "manifest", *_) if section in WORKLOAD_SECTIONS:
            return path[:3]
    return None


def _names(tree: Any, section: str) -> list[str]:
    entries = value_at(tree, (section,))
    return list(entries) if isinstance(entries, Mapping) else []
