"""Every rule's failing and passing example. The tests run them, and `gangplan rules` shows them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from gangplan.catalogue.loading import OPERATORS, PRODUCTS, product
from gangplan.registry import home_folders

_FOLDERS = (Path(__file__).with_name("examples"), *home_folders("rules/examples").values())
EXAMPLE_FILES = [file for folder in _FOLDERS for file in sorted(folder.glob("*.yaml"))]
_WITH_OWN_FLAGS = [name for name in PRODUCTS if name not in OPERATORS]
_FLAGS = {name: f"--{name}" for name in _WITH_OWN_FLAGS} | {
    setting.key: setting.option for name in _WITH_OWN_FLAGS if (setting := product(name).gang_scheduler)
}
"""By the key of an example that gives it a value."""


@dataclass(eq=False)
class Example:
    area: str
    """The name of its file, which groups the rules in the reference."""
    fails: str
    passes: str
    command: str
    """The one that reports it."""
    flags: tuple[str, ...]
    files: Mapping[str, str]
    """Other files that a spec names."""

    @classmethod
    def of(cls, area: str, entry: Mapping[str, Any]) -> "Example":
        flags = [f"{_FLAGS[key]}={entry[key]}" for key in entry if key in _FLAGS]
        for name, given in entry.get("operators", {}).items():
            flags += (f"--operator={name}={value}" for value in (given if isinstance(given, list) else [given]))
        return cls(
            area, entry["fails"], entry["passes"], entry.get("command", "check"), tuple(flags), entry.get("files", {})
        )


@cache
def examples() -> Mapping[str, Example]:
    """By rule id, for the rules about reading and about specs too."""
    return {
        rule_id: Example.of(file.stem, entry)
        for file in EXAMPLE_FILES
        for rule_id, entry in (yaml.load(file.read_bytes(), yaml.CSafeLoader) or {}).items()
    }
