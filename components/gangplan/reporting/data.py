"""Dataclasses as the data of a JSON document."""

import math
from collections.abc import Mapping
from dataclasses import is_dataclass
from functools import cache
from typing import Any

from pydantic.alias_generators import to_camel

_camel_case = cache(to_camel)


def plain_data(value: Any) -> Any:
    if isinstance(value, str | int | None):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else str(value)
    if is_dataclass(value):
        return {_camel_case(name): plain_data(each) for name, each in vars(value).items()}
    if isinstance(value, Mapping):
        return {key: plain_data(each) for key, each in value.items()}
    return [plain_data(each) for each in value]
