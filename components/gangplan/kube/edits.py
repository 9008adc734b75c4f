"""Which parts of an object an edit really changes."""

from collections.abc import Iterator
from typing import Any

from gangplan.kube.quantity import format_resources, parse_resources
from gangplan.source.tree import KeyPath

Defaults = tuple[tuple[str, Any], ...]


def one_spelling(value: Any, defaults: Defaults, key: str = "") -> Any:
    """So that `8192Mi` for `8Gi`, or a default written out, is no edit."""
    if isinstance(value, list):
        return [one_spelling(item, defaults) for item in value]
    if not isinstance(value, dict):
        return value
    if key in ("limits", "requests"):
        return value | format_resources(parse_resources(value))
    entries = ((name, one_spelling(item, defaults, name)) for name, item in value.items())
    return {name: item for name, item in entries if item not in ({}, [], None) and (name, item) not in defaults}


def differences(old: Any, new: Any, path: KeyPath = ()) -> Iterator[KeyPath]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in sorted(old.keys() | new.keys()):
            yield from differences(old.get(key), new.get(key), (*path, key))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, (before, after) in enumerate(zip(old, new, strict=True)):
            yield from differences(before, after, (*path, index))
    elif old != new:
        yield path
