"""Read a product's folder of YAML files into its dataclasses."""

from collections.abc import Mapping
from dataclasses import is_dataclass
from functools import cache
from pathlib import Path
from types import UnionType
from typing import Any, Literal, get_args, get_origin, get_type_hints

import yaml

from gangplan.catalogue.entries import Product
from gangplan.catalogue.versions import Span, Version

ProductName = Literal["volcano", "kai", "kuberay", "kubernetes"]
_field_types = cache(get_type_hints)


@cache
def product(name: ProductName) -> Product:
    data: dict[str, Any] = {}
    for file in sorted(Path(__file__).with_name(name).glob("*.yaml")):
        for section, entries in yaml.load(file.read_bytes(), yaml.CSafeLoader).items():
            data[section] = data[section] | entries if section in data else entries
    loaded: Product = _build(Product, data)
    return loaded


def _build(kind: Any, data: Any) -> Any:
    """pydantic could do this, but building its validators would cost every run of `check` more than the check."""
    if kind is Span:
        return Span.parse(data) if data else Span()
    if kind is Version:
        return Version.parse(data)
    if isinstance(kind, type) and is_dataclass(kind):
        return kind(**{key: _build(_field_types(kind)[key], value) for key, value in (data or {}).items()})
    origin, parameters = get_origin(kind), get_args(kind)
    if origin is Mapping:
        return {key: _build(parameters[1], value) for key, value in data.items()}
    if origin is tuple:
        return tuple(_build(parameters[0], item) for item in data)
    return _build(parameters[0], data) if origin is UnionType else data
