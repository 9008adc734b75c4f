"""The spec's models as one nested JSON Schema, without references or unions."""

from typing import Any

from gangplan.spec import Spec

Schema = dict[str, Any]

_BOUNDS = {"ge": "minimum", "gt": "exclusiveMinimum", "le": "maximum", "lt": "exclusiveMaximum"}


def outline() -> Schema:
    """Each `type` is a list, and null is in none of them."""
    schema = Spec.model_json_schema()
    return _flat(schema, schema.pop("$defs"))


def _flat(node: Schema, models: Schema) -> Schema:
    """A union becomes one schema of several types, which holds because each keyword applies to one type alone."""
    referred = [models[node["$ref"].rpartition("/")[2]]] if "$ref" in node else []
    choices = [*referred, *node.get("anyOf", ()), *node.get("oneOf", ())]
    flat: Schema = {}
    types = [node["type"]] if node.get("type", "null") != "null" else []
    for choice in (_flat(choice, models) for choice in choices):
        types += choice.pop("type", [])
        flat |= choice
    for key, value in node.items():
        if key == "properties":
            flat[key] = {name: _flat(each, models) for name, each in value.items()}
        elif key in ("items", "additionalProperties") and value:
            flat[key] = {} if value is True else _flat(value, models)
        elif key == "const":
            flat["enum"] = [value]
        elif key not in ("$ref", "anyOf", "oneOf", "title", "type") and value is not None:
            flat[_BOUNDS.get(key, key)] = value
    if "object" in types and (words := flat.pop("enum", None)):  # the one keyword that would apply to a map too
        flat |= {"examples": words, "pattern": f"^(?:{'|'.join(words)})$"}
    return flat | ({"type": list(dict.fromkeys(types))} if types else {})
