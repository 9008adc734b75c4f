"""Manifests that the user wrote, passed through."""

from collections.abc import Iterator
from typing import Any

from gangplan.compiler.compilation import Compilation
from gangplan.kube.objects import applicable
from gangplan.source.tree import KeyPath, dotted, value_at
from gangplan.spec.rules import INVALID_VALUE, MISSING_KEY

_LONGEST_KEY = 100  # the template writes the top keys inline, where YAML allows 1,024 characters with their escapes


def compile_extra_objects(compilation: Compilation) -> None:
    for key, written in sorted(compilation.spec.extra_objects.items()):
        entry = ("extraObjects", key)
        if body := read_manifest(compilation, written, entry, default_name=key):
            # Any text in it may be a reference, and waiting for a namesake does no harm.
            after = [
                needed
                for text in _texts(body)
                for section in ("queues", "priorityClasses", "topologies")
                for needed in compilation.objects_of(section, text)
            ]
            compilation.emit("manifest", entry, origins={(): entry}, after=after, body=body)


def read_manifest(compilation: Compilation, written: Any, path: KeyPath, default_name: str) -> dict[str, Any] | None:
    """A copy that is safe to edit, or None if it is not an object."""
    report = compilation.report
    if not isinstance(written, dict):
        report.add(INVALID_VALUE, path, f"{dotted(path)} is not a manifest", "give a path, or the object inline")
        return None
    body = applicable(compilation.secrets.resolve(written, path))
    for key in ("apiVersion", "kind"):
        if not (isinstance(body.get(key), str) and body[key]):
            report.add(MISSING_KEY, (*path, key), f"{dotted(path)} needs {key}", f"add {key}")
    for key in (key for key in body if len(key) > _LONGEST_KEY):
        report.add(INVALID_VALUE, (*path, key), f"{dotted(path)} has a key of {len(key):,} characters", "remove it")
    if not has_maps_at(compilation, body, [("metadata",)], path) or not report.is_sound(path):
        return None
    body["metadata"] = {"name": default_name, **(body.get("metadata") or {})}
    return body


def has_maps_at(compilation: Compilation, body: dict[str, Any], places: list[KeyPath], path: KeyPath) -> bool:
    """Whether each place holds a map or nothing, so that keys can be added to it."""
    wrong = [place for place in places if not isinstance(value_at(body, place), dict | None)]
    for place in wrong:
        compilation.report.add(INVALID_VALUE, (*path, *place), f"{dotted(place)} is not a map", "write keys and values")
    return not wrong


def _texts(tree: Any) -> Iterator[str]:
    if isinstance(tree, dict | list):
        for item in tree.values() if isinstance(tree, dict) else tree:
            yield from _texts(item)
    elif isinstance(tree, str):
        yield tree
