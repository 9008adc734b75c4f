"""The kinds of value in a spec. A validator refuses with `ValueError(cause, fix)`."""

from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, Any

from pydantic import BeforeValidator

from gangplan.kube import names
from gangplan.kube.quantity import format_quantity, parse_quantity, quantity_fix
from gangplan.source.scalars import ambiguity, as_text
from gangplan.source.syntax import TEMPLATE

UNLIMITED = "unlimited"


def _text(check: Callable[[str], str] = str) -> BeforeValidator:
    """Any scalar, as it was typed. One validator converts and checks, since each costs time to build."""

    def validate(value: Any) -> Any:
        return check(as_text(value)) if isinstance(value, (str, int, float)) else value

    return BeforeValidator(validate, json_schema_input_type=str | float | bool)


def _number(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError(f"{as_text(value)} is not a number", "write a number")
    return unambiguous(value)


def unambiguous(value: Any) -> Any:
    if words := ambiguity(value):
        raise ValueError(*words)
    return value


def _must_be(is_valid: Callable[[str], bool], what: str, allowed: str) -> Callable[[str], str]:
    def check(text: str) -> str:
        if not is_valid(text):
            if "{{" in text:
                raise ValueError(*TEMPLATE)
            valid = names.to_dns_label(text)
            raise ValueError(f"{text!r} is not {what}", f"use {allowed}" + (f", such as {valid}" if valid else ""))
        return text

    return lru_cache(maxsize=1 << 10)(check)  # a fleet repeats its label keys and resources


@lru_cache(maxsize=1 << 10)
def check_quantity(text: str) -> str:
    amount = parse_quantity(text)
    if amount is None:
        raise ValueError(f"{text!r} is not a Kubernetes quantity", quantity_fix(text))
    if amount < 0:
        raise ValueError(f"{text} is negative", f"write 0 or more, or {UNLIMITED} where a queue has no bound")
    is_plain_fraction = "." in text and text[-1].isdigit()
    return format_quantity("", amount) if is_plain_fraction else text


def one_or_many(value: Any) -> Any:
    return [value] if isinstance(value, str | int | float) else value


def _comma_separated(value: Any) -> Any:
    return [part.strip() for part in value.split(",") if part.strip()] if isinstance(value, str) else value


Text = Annotated[str, _text()]
Integer = Annotated[int, BeforeValidator(_number)]
Number = Annotated[float, BeforeValidator(_number)]
Texts = Annotated[list[Text], BeforeValidator(one_or_many, json_schema_input_type=Text | list[Text])]
CommaList = Annotated[list[Text], BeforeValidator(_comma_separated, json_schema_input_type=str | list[str])]

check_name = _must_be(names.is_subdomain, "a valid name", "lower-case letters, digits, - and .")
check_label_value = _must_be(names.is_label_value, "a label value", "up to 63 letters, digits, -, _ and .")
_check_short_name = _must_be(names.is_dns_label, "a valid name", "up to 63 lower-case letters, digits and -")
_check_label_key = _must_be(names.is_label_key, "a valid key", "[prefix/]name, of letters, digits, -, _ and .")

Name = Annotated[str, _text(check_name)]
ShortName = Annotated[str, _text(_check_short_name)]
LabelKey = Annotated[str, _text(_check_label_key)]
LabelValue = Annotated[str, _text(check_label_value)]
LabelValues = Annotated[list[LabelValue], BeforeValidator(one_or_many, json_schema_input_type=Text | list[Text])]
Labels = dict[LabelKey, LabelValue]

Quantity = Annotated[str, _text(check_quantity), BeforeValidator(unambiguous)]
Reason = Annotated[str, _text(_must_be(lambda text: bool(text.strip()), "a reason", "a few words that say why"))]
