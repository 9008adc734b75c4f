"""Read a product's folder of YAML files into its dataclasses."""

from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from gangplan.catalogue.entries import Product
from gangplan.registry import home_folders
from gangplan.source.reader import read_file
from gangplan.source.tree import plain

_FOLDERS = home_folders("catalogue")

PRODUCTS = tuple(_FOLDERS)
"""The schedulers and operators that have a catalogue. Kubernetes has one too."""


@cache
def product(name: str) -> Product:
    return _validator()(sections_of(name))


@cache
def sections_of(name: str) -> Mapping[str, Any]:
    """The YAML as it is written. `--help` reads this, and so does without pydantic."""
    sections: dict[str, Any] = {}
    for file in sorted(_FOLDERS.get(name, Path(__file__).with_name(name)).glob("*.yaml")):
        for section, entries in plain(read_file(file).documents[0]).items():
            sections[section] = sections[section] | entries if section in sections else entries
    return sections


@cache
def _validator() -> Callable[[object], Product]:
    from pydantic import TypeAdapter

    return TypeAdapter(Product).validate_python
