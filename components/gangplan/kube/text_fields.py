"""Text where a kind's schema asks for it, so that `zone: 08` there is not sent as a number."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from gangplan.catalogue import product
from gangplan.catalogue.kinds import Shape, Text
from gangplan.kube.kinds import GroupKind, facts_of
from gangplan.source.scalars import Scalar, as_text, as_value

Schema = Mapping[str, "Schema"] | Callable[[Scalar], Scalar]
"""A tree of keys, in which `*` is any other key and a list has the schema of its items."""


def typed(value: Any, schema: Schema) -> Any:
    """A copy with text where the schema asks for it, and everything else as Go would read it."""
    if isinstance(value, list):
        return [typed(item, schema) for item in value]
    if not isinstance(value, Mapping):
        return schema(value) if callable(schema) and value is not None else as_value(value)
    fields = {} if callable(schema) else schema
    return {key: typed(item, fields.get(key, fields.get("*", {}))) for key, item in value.items()}


@cache
def schema_of(kind: GroupKind) -> Schema:
    facts = facts_of(kind)
    listed = _schema(_text_in(Shape(fields=facts.fields)))
    return _merged(part_schema("object"), _merged(listed, _schema(facts.text)))


@cache
def part_schema(name: str) -> Schema:
    return _SCALARS.get(name) or _schema(product("kubernetes").part_text[name])


def _schema(text: Text) -> Schema:
    return part_schema(text) if isinstance(text, str) else {key: _schema(inner) for key, inner in text.items()}


def _text_in(shape: Shape) -> Text:
    if shape.type == "list":
        return _text_in(shape.fields["*"])
    if shape.type == "map":
        return {key: text for key, inner in shape.fields.items() if (text := _text_in(inner))}
    return {"string": "text", "quantity": "quantity"}.get(shape.type, {})


def _merged(first: Schema, second: Schema) -> Schema:
    if callable(first) or callable(second):
        return second
    return {**first, **{key: _merged(first.get(key, {}), inner) for key, inner in second.items()}}


def _as_quantity(amount: Scalar) -> Scalar:
    """A custom resource refuses `cpu: 0.5` unless it is quoted."""
    return amount if type(amount) is int else as_text(amount)


_SCALARS: Mapping[str, Schema] = {"text": as_text, "quantity": _as_quantity}
