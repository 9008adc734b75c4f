"""Volcano's part of the JSON Schema."""

from collections.abc import Mapping

from gangplan.catalogue import Action, Plugin, Product, product
from gangplan.reference.outline import Schema
from gangplan.reference.schema import SchedulerReference, as_loaded
from gangplan.schedulers.volcano.reference.arguments import arguments_of, keys_schema, name_schema, only_keys
from gangplan.schedulers.volcano.reference.phrases import hover_text

_SWITCHES = "#/definitions/switches"


class VolcanoReference(SchedulerReference):
    def describe(self, sections: Schema) -> Schema:
        volcano = product("volcano")
        _describe_flags(sections["volcano"]["properties"]["scheduler"]["properties"]["flags"], volcano)
        switches = _describe_policy(sections["policies"]["additionalProperties"]["properties"], volcano)
        may_be_a_fork = [
            {"required": ["extends"]},
            {"required": ["volcano"], "properties": {"volcano": {"type": "object", "required": ["extensions"]}}},
        ]
        return {
            "if": {"anyOf": may_be_a_fork},
            "else": _upstream_names_only(volcano),
            "definitions": {"switches": as_loaded(switches)},
        }


def _describe_flags(flags: Schema, volcano: Product) -> None:
    value = flags["additionalProperties"]
    flags["properties"] = {name: value | {"description": hover_text(flag)} for name, flag in volcano.flags.items()}


def _describe_policy(policy: Schema, volcano: Product) -> Schema:
    """Returns the schema of a plugin's switches, which all plugins refer to."""
    policy["actions"]["items"] = name_schema(volcano.actions)
    policy["tiers"]["items"]["items"] = name_schema(volcano.plugins)
    policy["addPlugins"]["items"] = name_schema(volcano.plugins)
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
        "addPlugins": {"items": {"enum": list(volcano.plugins)}},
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
