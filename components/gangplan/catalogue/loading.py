"""Read a product's folder of YAML files into its dataclasses."""

from collections.abc import Callable, Mapping
from dataclasses import is_dataclass
from functools import cache
from pathlib import Path
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from gangplan.catalogue.entries import Product
from gangplan.catalogue.versions import Span, Version
from gangplan.registry import home_folders
from gangplan.source.reader import read_file
from gangplan.source.tree import plain

PRODUCTS = tuple(home_folders("catalogue"))
"""The schedulers and operators that have a catalogue. Kubernetes has one too."""


@cache
def product(name: str) -> Product:
    data: dict[str, Any] = {}
    for file in sorted(home_folders("catalogue").get(name, Path(__file__).with_name(name)).glob("*.yaml")):
        for section, entries in plain(read_file(file).documents[0]).items():
            data[section] = data[section] | entries if section in data else entries
    loaded: Product = _builder(Product)(data)
    return loaded


@cache
def _builder(kind: Any) -> Callable[[Any], Any]:
    """pydantic could do this, but building its validators would cost every run of `check` more than the check."""
    if kind is Span:
        return lambda data: Span.parse(data) if data else Span()
    if kind is Version:
        return Version.parse
    if isinstance(kind, type) and is_dataclass(kind):
        types = get_type_hints(kind)
        return lambda data: kind(**{key: _builder(types[key])(value) for key, value in (data or {}).items()})
    origin, parameters = get_origin(kind), get_args(kind)
    if origin is Mapping:
        return lambda data: dict(zip(data, map(_builder(parameters[1]), data.values()), strict=True))
    if origin is tuple:
        return lambda data: tuple(map(_builder(parameters[0]), data))
    return _builder(parameters[0]) if origin is UnionType else lambda data: data
