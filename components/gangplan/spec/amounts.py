"""A queue's amounts as they are written: quantities, percentages and sums."""

import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Annotated, Any

from pydantic import BeforeValidator, Discriminator, Field, Tag

from gangplan.source.scalars import as_text
from gangplan.spec.values import UNLIMITED, LabelKey, check_quantity, unambiguous

KEYS = ("guarantee", "deserved", "limit")
SUM = "sum"
_PERCENTAGE = re.compile(r"(\d{1,6}(?:\.\d{0,9})?|\.\d{1,9}) ?%", re.ASCII)


def percentage_in(amount: str) -> Decimal | None:
    return Decimal(match[1]) if (match := _PERCENTAGE.fullmatch(amount)) else None


def is_relative(amount: str) -> bool:
    return amount == SUM or amount.endswith("%")


def _amount(*words: str) -> BeforeValidator:
    def validate(value: Any) -> Any:
        if not isinstance(unambiguous(value), str | int | float):
            return value
        if (text := as_text(value)) in words or percentage_in(text) is not None:
            return text
        if "%" in text:
            raise ValueError(f"{text!r} is not a percentage", "write one like 25% or 12.5%")
        _refuse_sum(text, words)
        return check_quantity(text)

    return BeforeValidator(validate, json_schema_input_type=str | float | bool)


def _by_resource(*words: str) -> Callable[[Any], Any]:
    """For the text that stands where a map of resources belongs."""

    def validate(value: Any) -> Any:
        if isinstance(value, str) and percentage_in(value) is not None:
            raise ValueError(f"{value} names no resource", f"write it like {{nvidia.com/gpu: {value}}}")
        if isinstance(value, str):
            _refuse_sum(value, words)
        return value

    return validate


def _refuse_sum(text: str, words: tuple[str, ...]) -> None:
    if text.lower() == SUM and SUM in words:
        raise ValueError(f"{text!r} is not an amount", f"did you mean {SUM}?")
    if text.lower() == SUM:
        raise ValueError("only guarantee and deserved can be a sum", "write an amount or a percentage")


def _form(value: Any) -> str:
    return "<word>" if value == SUM else "<by resource>"


def by_resource(amounts: Mapping[str, str] | str) -> Mapping[str, str]:
    """Nothing for a whole `sum`, which the compiler works out before anything else."""
    return {} if isinstance(amounts, str) else amounts


_Sum = Annotated[str, Field(pattern=f"^{SUM}$"), Tag("<word>")]
_Summable = BeforeValidator(_by_resource(SUM))
Guarantee = Annotated[
    Annotated[dict[LabelKey, Annotated[str, _amount(SUM)]], _Summable, Tag("<by resource>")] | _Sum,
    Discriminator(_form),
]
Deserved = Annotated[
    Annotated[dict[LabelKey, Annotated[str, _amount(SUM, UNLIMITED)]], _Summable, Tag("<by resource>")] | _Sum,
    Discriminator(_form),
]
Limit = Annotated[dict[LabelKey, Annotated[str, _amount(UNLIMITED)]], BeforeValidator(_by_resource())]
