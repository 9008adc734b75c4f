"""Which keys a place in a spec takes."""

from collections.abc import Iterator, Mapping
from typing import Any, get_args, get_origin

from gangplan.catalogue import Action, Plugin, product
from gangplan.catalogue.entries import argument_for
from gangplan.catalogue.sections import manifest_around
from gangplan.source.accidents import accidental_key
from gangplan.source.tree import KeyPath
from gangplan.spec.base import Model, yaml_key
from gangplan.spec.root import Spec


def keys_at(path: KeyPath) -> frozenset[str] | None:
    """None where the keys are not the spec's own, as in a map of names or of labels."""
    model: type[Model] = Spec
    steps = list(path)
    while steps:
        field = next((field for name, field in model.model_fields.items() if yaml_key(name) == steps[0]), None)
        if not (inner := field and next(_models_in(field.annotation), None)) or inner[1] >= len(steps):
            return None
        model = inner[0]
        del steps[: 1 + inner[1]]
    return model.known_keys()


def is_unknown(path: KeyPath) -> bool:
    """Whether the key is one that neither the spec nor any release of Volcano has."""
    volcano = product("volcano")
    match path:
        case ("policies", _, "plugins", str(name), "arguments", str(key)):
            return not argument_for(key, volcano.plugins.get(name, Plugin()).arguments)
        case ("policies", _, "configurations", str(name), "arguments", str(key)):
            return not argument_for(key, volcano.actions.get(name, Action()).arguments)
        case ("policies", _, "metrics", str(key)):
            return not argument_for(key, volcano.metrics)
        case ("volcano", "scheduler", "flags", str(key)):
            return key.lstrip("-") not in volcano.flags
    known = keys_at(path[:-1])
    return known is not None and path[-1] not in known


def accident_at(holder: Mapping[str, Any], path: KeyPath) -> tuple[str, str] | None:
    """A message and a fix, if the key at `path` is really a piece of a value."""
    key = str(path[-1])
    if (fix := accidental_key(holder, key)) and key not in (keys_at(path[:-1]) or ()):
        return f"{key} is read as a key with no value", fix
    return None


def keys_without_values(tree: Any, path: KeyPath = ()) -> Iterator[KeyPath]:
    """Outside manifests, whose fields the rules check."""
    if path == ("extraObjects",) or manifest_around(path):
        return
    for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree):
        if isinstance(value, dict | list):
            yield from keys_without_values(value, (*path, key))
        elif value is None and isinstance(key, str):
            yield (*path, key)


def _models_in(annotation: Any, depth: int = 0) -> Iterator[tuple[type[Model], int]]:
    """Each model in a type, with the number of maps and lists around it."""
    if isinstance(annotation, type) and issubclass(annotation, Model):
        yield annotation, depth
    for parameter in get_args(annotation):
        yield from _models_in(parameter, depth + (get_origin(annotation) in (dict, list)))
