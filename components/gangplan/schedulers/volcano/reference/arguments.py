"""Volcano's own names and types, as JSON Schema. It holds every supported version, and the rules tell them apart."""

import re
from collections.abc import Mapping

from gangplan.catalogue import Action, Argument, Plugin
from gangplan.catalogue.entries import Entry
from gangplan.reference.outline import Schema
from gangplan.schedulers.volcano.reference.phrases import hover_text

_SCALAR = ["string", "number", "boolean"]
_TYPES = {
    "int": ["integer"],
    "float": ["number"],
    "bool": ["boolean"],
    "string": _SCALAR,
    "duration": _SCALAR,
    "names": [*_SCALAR, "array"],
    "list": ["array"],
    "map": ["object"],
}
_FROM_ENV = {"fromEnv": {"type": ["string"], "description": "The environment variable that holds the value."}}


def name_schema(entries: Mapping[str, Entry]) -> Schema:
    """Offers each name with its own hover text, and allows others."""
    offers = [{"const": name, "description": hover_text(entry)} for name, entry in entries.items()]
    return {"anyOf": [*offers, {"type": "string"}]}


def arguments_of(entry: Action | Plugin) -> dict[str, Argument]:
    """With the spellings that a spec accepts in place of those that work."""
    proposed = entry.proposed_prefixes if isinstance(entry, Plugin) else {}
    return dict(entry.arguments) | {
        prefix + key.removeprefix(working): Argument(type=argument.type, about=f"No release reads this. Write {key}.")
        for prefix, working in proposed.items()
        for key, argument in entry.arguments.items()
        if key.startswith(working)
    }


def keys_schema(arguments: Mapping[str, Argument]) -> Schema:
    """Describes these keys, and says nothing of others."""
    exact = {key: _value_schema(argument) for key, argument in arguments.items() if not key.endswith("*")}
    patterns = {_pattern(key): _value_schema(argument) for key, argument in arguments.items() if key.endswith("*")}
    return {"properties": exact} | ({"patternProperties": patterns} if patterns else {})


def only_keys(arguments: Mapping[str, Argument]) -> Schema:
    """Refuses other keys, and says nothing of these."""
    described = keys_schema(arguments)
    return {part: {key: {} for key in keys} for part, keys in described.items()} | {"additionalProperties": False}


def _pattern(key: str) -> str:
    return "^" + re.sub(r"([^\w/-])", r"\\\1", key.removesuffix("*"))


def _value_schema(argument: Argument) -> Schema:
    schema: Schema = {"description": hover_text(argument)}
    if argument.type == "any":
        return schema
    schema["type"] = list(dict.fromkeys([*_TYPES[argument.type], "object"]))
    if argument.choices:
        schema |= {"examples": list(argument.choices), "pattern": f"^(?:{'|'.join(argument.choices)})$"}
    if argument.type == "map" and not argument.fields:
        return schema
    fields: Schema = keys_schema(argument.fields) | {"additionalProperties": False}
    if argument.type == "map":
        return schema | fields | {"properties": fields["properties"] | _FROM_ENV}
    items = {"items": fields} if argument.fields else {}
    return schema | items | {"properties": _FROM_ENV, "additionalProperties": False}
