"""Read a product's folder of YAML files into its dataclasses."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from gangplan.catalogue.products import Product
from gangplan.registry import home_folders
from gangplan.source.reader import read_file
from gangplan.source.tree import KeyPath, plain

_FOLDERS = home_folders("catalogue")

PRODUCTS = tuple(_FOLDERS)
"""The schedulers and operators that have a catalogue. Kubernetes has one too."""


@cache
def product(name: str) -> Product:
    sections = dict(sections_of(name))
    if name in OPERATORS and (own := sections.get("gang_scheduler", {})) is not None:
        usual = {"key": "gangScheduler", "choices": ("volcano", "none"), "about": "The operator's own setting."}
        sections["gang_scheduler"] = {**usual, "option": f"--operator {OPERATORS[name]}=SCHEDULER", **own}
    return _validator()(sections)


@cache
def sections_of(name: str) -> Mapping[str, Any]:
    """The YAML as it is written. `--help` reads this, and so does without pydantic."""
    sections: dict[str, Any] = {}
    for file in sorted(_FOLDERS.get(name, Path(__file__).with_name(name)).glob("*.yaml")):
        for section, entries in plain(read_file(file).documents[0]).items():
            sections[section] = sections[section] | entries if section in sections else entries
    return sections


OPERATORS = {
    name: re.sub("_(.)", lambda letter: letter[1].upper(), name)
    for name in PRODUCTS
    if sections_of(name).get("is_operator")
}
"""By home, each one's key under a spec's `operators`."""


def section_path(name: str) -> KeyPath:
    """Where a spec describes a product."""
    return ("operators", OPERATORS[name]) if name in OPERATORS else (name,)


def version_option(name: str) -> str:
    """How the command line gives a product's version."""
    return f"--operator {OPERATORS[name]}=VERSION" if name in OPERATORS else f"--{name}"


@cache
def _validator() -> Callable[[object], Product]:
    from pydantic import TypeAdapter

    return TypeAdapter(Product).validate_python
