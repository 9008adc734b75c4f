"""One value against the type, choices and range that the catalogue gives its field."""

from collections.abc import Mapping
from enum import Enum, auto
from functools import lru_cache
from typing import Any, NamedTuple

from gangplan.catalogue import Version
from gangplan.catalogue.kinds import Shape
from gangplan.findings import did_you_mean
from gangplan.kube.go_values import parse_duration
from gangplan.kube.quantity import parse_quantity, quantity_fix
from gangplan.source.scalars import Scalar, as_text, as_value


class Cause(Enum):
    UNKNOWN = auto()
    OTHER_VERSION = auto()
    INVALID = auto()
    NOT_TEXT = auto()
    NOT_A_QUANTITY = auto()


class Mismatch(NamedTuple):
    cause: Cause
    message: str
    fix: str
    may_be_new: bool = False
    """Whether it is only a name that the catalogue does not have."""


_TYPES: Mapping[str, tuple[tuple[type, ...], str]] = {
    "map": ((dict,), "a map"),
    "list": ((list,), "a list"),
    "bool": ((bool,), "true or false"),
    "int": ((int,), "a whole number"),
    "number": ((int, float), "a plain number"),
    "string": ((str,), "text"),
    "duration": ((str,), "a duration"),
    "quantity": ((str, int, float), "a quantity"),
}


def misplaced_collection(raw: Any, shape: Shape) -> Mismatch:
    found, wanted = "a map" if isinstance(raw, dict) else "a list", _TYPES[shape.type][1]
    return Mismatch(Cause.INVALID, f"is {found}, not {wanted}", f"write it as {wanted}")


@lru_cache(maxsize=1 << 12, typed=True)  # a fleet repeats its amounts
def scalar_mismatch(raw: Scalar, shape: Shape, version: Version) -> Mismatch | None:
    text, value = as_text(raw), as_value(raw)
    if isinstance(value, float) and value.is_integer():  # kubectl sends 2.0 as 2
        value = int(value)
    if not isinstance(value, _TYPES[shape.type][0]) or isinstance(value, bool) != (shape.type == "bool"):
        return _wrong_type(text, value, shape)
    if shape.type == "quantity":
        return _wrong_quantity(text, value)
    if shape.type == "duration" and parse_duration(text) is None:
        fix = "write it like 90s, 10m or 2h; there is no unit for days"
        return Mismatch(Cause.INVALID, f"is {text}, which is not a duration", fix)
    if shape.choices and text not in shape.choices:
        message = f"is {text}, not {' or '.join(shape.choices)}"
        return Mismatch(Cause.INVALID, message, did_you_mean(text, shape.choices), may_be_new=True)
    return _out_of_range(text, value, *shape.bounds_in(version)) if isinstance(value, int | float) else None


def _wrong_type(text: str, value: object, shape: Shape) -> Mismatch:
    wanted = _TYPES[shape.type][1]
    if shape.type == "string":
        message = f"is {text}, which YAML reads as a {'boolean' if isinstance(value, bool) else 'number'}"
        return Mismatch(Cause.NOT_TEXT, message, f'put it in quotes: "{text}"')
    if shape.type == "list":
        return Mismatch(Cause.INVALID, f"is {text}, not a list", f"write [{text}]")
    if isinstance(value, str) and shape.type != "map":
        return Mismatch(Cause.INVALID, f'is the text "{text}"', f"write {wanted}, with no quotes or unit")
    return Mismatch(Cause.INVALID, f"is {text}, not {wanted}", f"write it as {wanted}")


def _wrong_quantity(text: str, value: object) -> Mismatch | None:
    if isinstance(value, str) and parse_quantity(text) is None:
        return Mismatch(Cause.NOT_A_QUANTITY, f"is {text}, which is not a quantity", quantity_fix(text))
    if isinstance(value, float):
        message = f"is {text}, and a custom resource takes a fraction only as text"
        return Mismatch(Cause.NOT_A_QUANTITY, message, f'put it in quotes: "{text}"')
    return None


def _out_of_range(text: str, value: float, minimum: float | None, maximum: float | None) -> Mismatch | None:
    if minimum is not None and value < minimum:
        return Mismatch(Cause.INVALID, f"is {text}, which is too low", f"use {minimum} or more")
    if maximum is not None and value > maximum:
        return Mismatch(Cause.INVALID, f"is {text}, which is too high", f"use {maximum} or less")
    return None
