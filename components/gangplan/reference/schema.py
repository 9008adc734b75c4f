"""The JSON Schema of one spec file. A file may be a base or an overlay, so any key can be missing or null."""

import json
from collections.abc import Mapping
from typing import Any

from gangplan.catalogue import Action, Plugin, Product, product
from gangplan.reference.outline import Schema, outline
from gangplan.reference.phrases import hover_text
from gangplan.reference.upstream_schema import arguments_of, keys_schema, name_schema, only_keys

# Editors read YAML 1.2, to which `yes` and `1_000` are text. The loader takes those, and quoted numbers too.
_BOOLEAN_WORDS = ("y", "yes", "on", "t", "true", "1", "n", "no", "off", "f", "false", "0")
_BOOLEAN_SPELLINGS = {spelling for word in _BOOLEAN_WORDS for spelling in (word, word.title(), word.upper())}
_BOOLEAN_TEXT = f"^(?:{'|'.join(sorted(_BOOLEAN_SPELLINGS))})$"
_NUMBER_TEXT = r"^\s*[-+]?[0-9.][0-9_.]*(?:[eE][-+]?[0-9]+)?\s*$"
_SWITCHES = "#/definitions/switches"


def schema_text() -> str:
    return json.dumps(spec_schema(), indent=2) + "\n"


def spec_schema() -> Schema:
    volcano, spec = product("volcano"), outline()
    for name in ("volcano", "kai", "kuberay"):
        releases = reversed(product(name).releases)
        spec["properties"][name]["properties"]["version"]["examples"] = [str(release) for release in releases]
    _describe_flags(spec["properties"]["volcano"]["properties"]["scheduler"]["properties"]["flags"], volcano)
    switches = _describe_policy(spec["properties"]["policies"]["additionalProperties"]["properties"], volcano)
    may_be_a_fork = [
        {"required": ["extends"]},
        {"required": ["volcano"], "properties": {"volcano": {"type": "object", "required": ["extensions"]}}},
    ]
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "gangplan spec",
        **_as_loaded(spec),
        "type": "object",
        "if": {"anyOf": may_be_a_fork},
        "else": _upstream_names_only(volcano),
        "definitions": {"switches": _as_loaded(switches)},
    }


def _describe_flags(flags: Schema, volcano: Product) -> None:
    value = flags["additionalProperties"]
    flags["properties"] = {name: value | {"description": hover_text(flag)} for name, flag in volcano.flags.items()}


def _describe_policy(policy: Schema, volcano: Product) -> Schema:
    """Returns the schema of a plugin's switches, which all plugins refer to."""
    policy["actions"]["items"] = name_schema(volcano.actions)
    policy["tiers"]["items"]["items"] = name_schema(volcano.plugins)
    policy["metrics"] |= keys_schema(volcano.metrics) | {"additionalProperties": False}

    action = policy["configurations"]["additionalProperties"]
    policy["configurations"]["properties"] = {
        name: action | _settings(action, entry) for name, entry in volcano.actions.items()
    }
    plugin = policy["plugins"]["additionalProperties"]
    policy["plugins"]["additionalProperties"] = shared = {"allOf": [{"$ref": _SWITCHES}]}
    policy["plugins"]["properties"] = {
        name: shared | _settings(plugin, entry) for name, entry in volcano.plugins.items()
    }
    switches = {name: {"type": ["boolean"], "description": hover_text(each)} for name, each in volcano.switches.items()}
    return {"type": ["object"], "properties": plugin["properties"] | switches, "additionalProperties": False}


def _settings(general: Schema, entry: Action | Plugin) -> Schema:
    arguments = general["properties"]["arguments"] | keys_schema(arguments_of(entry))
    return {"description": hover_text(entry), "properties": {"arguments": arguments}}


def _upstream_names_only(volcano: Product) -> Schema:
    """For a file that declares no fork's extensions, and has no base that could."""

    def within(*keys: str, schema: Schema) -> Schema:
        return {"properties": {keys[0]: within(*keys[1:], schema=schema)}} if keys else schema

    def settings(entries: Mapping[str, Action | Plugin]) -> Schema:
        known = {name: within("arguments", schema=only_keys(arguments_of(each))) for name, each in entries.items()}
        return {"properties": known, "additionalProperties": False}

    policy = {
        "actions": {"items": {"enum": list(volcano.actions)}},
        "tiers": {"items": {"items": {"enum": list(volcano.plugins)}}},
        "plugins": settings(volcano.plugins),
        "configurations": settings(volcano.actions),
    }
    flags = {"propertyNames": {"pattern": f"^-*(?:{'|'.join(volcano.flags)})$"}}
    return {
        "properties": {
            "policies": {"additionalProperties": {"properties": policy}},
            "volcano": within("scheduler", "flags", schema=flags),
        }
    }


def _as_loaded(node: Any, *, merges: bool = True) -> Any:
    """Widened to all that the loader takes. An overlay replaces a list whole, so nothing in one may be left out."""
    if not isinstance(node, dict):
        return node
    wide = {key: value for key, value in node.items() if key != "required" or not merges}
    for key in wide.keys() & {"properties", "patternProperties"}:
        wide[key] = {name: _as_loaded(each, merges=merges) for name, each in wide[key].items()}
    for key in wide.keys() & {"additionalProperties", "items"}:
        wide[key] = _as_loaded(wide[key], merges=merges and key != "items")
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
