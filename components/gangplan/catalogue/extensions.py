"""A release together with what a fork adds to it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeVar, get_args

from gangplan.catalogue.entries import Action, Argument, Flag, Plugin, ValueType
from gangplan.catalogue.products import Release
from gangplan.catalogue.versions import Span

Extensible = TypeVar("Extensible", Action, Plugin)


def extended(release: Release, extensions: object) -> Release:
    """`extensions` has the shape of a spec's `volcano.extensions`. Any part with another shape adds nothing."""
    sections, product = _entries(extensions), release.product
    if not sections:
        return release
    flags = {name.lstrip("-"): Flag(type=_type(kind)) for name, kind in _entries(sections.get("flags")).items()}
    fork = replace(
        product,
        actions=_with(product.actions, sections.get("actions"), Action()),
        plugins=_with(product.plugins, sections.get("plugins"), Plugin(opaque=True)),
        flags={**product.flags, **flags},
    )
    return Release(fork, release.version)


def _with(stock: Mapping[str, Extensible], declared: object, new: Extensible) -> dict[str, Extensible]:
    entries = dict(stock)
    for name, extension in _entries(declared).items():
        entry, types = stock.get(name, new), _entries(_entries(extension).get("arguments"))
        arguments = {key: Argument(type=_type(kind)) for key, kind in types.items()}
        entries[name] = replace(entry, arguments={**entry.arguments, **arguments}, versions=Span())
    return entries


def _entries(value: object) -> dict[str, Any]:
    return {key: item for key, item in value.items() if key} if isinstance(value, Mapping) else {}


def _type(kind: Any) -> ValueType:
    known: ValueType = kind if kind in get_args(ValueType) else "any"
    return known
