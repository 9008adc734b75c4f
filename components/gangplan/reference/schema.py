"""The JSON Schema of one spec file. A file may be a base or an overlay, so any key can be missing or null."""

import json
from abc import abstractmethod
from functools import reduce
from typing import Any

from gangplan.catalogue import product
from gangplan.catalogue.loading import PRODUCTS, section_path
from gangplan.reference.outline import Schema, outline
from gangplan.registry import Interface

# Editors read YAML 1.2, to which `yes` and `1_000` are text. The loader takes those, and quoted numbers too.
_BOOLEAN_WORDS = ("y", "yes", "on", "t", "true", "1", "n", "no", "off", "f", "false", "0")
_BOOLEAN_SPELLINGS = {spelling for word in _BOOLEAN_WORDS for spelling in (word, word.title(), word.upper())}
_BOOLEAN_TEXT = f"^(?:{'|'.join(sorted(_BOOLEAN_SPELLINGS))})$"
_NUMBER_TEXT = r"^\s*[-+]?[0-9.][0-9_.]*(?:[eE][-+]?[0-9]+)?\s*$"


class SchedulerReference(Interface):
    @abstractmethod
    def describe(self, sections: Schema) -> Schema:
        """Add upstream's own names to the schemas of a spec's sections. Returns more keywords for the top level."""


def schema_text() -> str:
    return json.dumps(spec_schema(), indent=2) + "\n"


def spec_schema() -> Schema:
    spec = outline()
    for name in PRODUCTS:
        releases = reversed(product(name).releases)
        section = reduce(lambda node, key: node["properties"][key], section_path(name), spec)
        section["properties"]["version"]["examples"] = [str(release) for release in releases]
    added: Schema = {}
    for scheduler in SchedulerReference.registered().values():
        added |= scheduler.describe(spec["properties"])
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "gangplan spec",
        **as_loaded(spec),
        "type": "object",
        **added,
    }


def as_loaded(node: Any, *, merges: bool = True) -> Any:
    """Widened to all that the loader takes. An overlay replaces a list whole, so nothing in one may be left out."""
    if not isinstance(node, dict):
        return node
    wide = {key: value for key, value in node.items() if key != "required" or not merges}
    for key in wide.keys() & {"properties", "patternProperties"}:
        wide[key] = {name: as_loaded(each, merges=merges) for name, each in wide[key].items()}
    for key in wide.keys() & {"additionalProperties", "items"}:
        wide[key] = as_loaded(wide[key], merges=merges and key != "items")
    if "enum" in wide:
        wide["enum"] = [*wide["enum"], None]
    if types := wide.get("type"):
        wide["type"] = [*types, "null"]
        if "string" not in types and {"boolean", "integer", "number"} & set(types):
            wide |= {
                "type": [*types, "string", "null"],
                "pattern": _BOOLEAN_TEXT if "boolean" in types else _NUMBER_TEXT,
            }
        if types == ["boolean"]:
            wide |= {"type": [*wide["type"], "integer"], "minimum": 0, "maximum": 1}
    return wide
