"""An explanation as JSON. It is never summarised."""

import json
import math
from collections.abc import Iterable, Mapping
from dataclasses import is_dataclass
from functools import cache
from typing import Any

from pydantic.alias_generators import to_camel

from gangplan.explain import Explanation
from gangplan.inputs import Unchecked, UsedVersion
from gangplan.reporting.machine import versions_json
from gangplan.reporting.unchecked import unchecked_json

_camel_case = cache(to_camel)


def as_json(explanation: Explanation, versions: Iterable[UsedVersion], unchecked: Iterable[Unchecked] = ()) -> str:
    whole = {"versions": versions_json(versions), **_plain(explanation), "unchecked": unchecked_json(unchecked)}
    return json.dumps(whole, indent=2)


def _plain(value: Any) -> Any:
    if isinstance(value, str | int | None):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else str(value)
    if is_dataclass(value):
        return {_camel_case(name): _plain(each) for name, each in vars(value).items()}
    if isinstance(value, Mapping):
        return {key: _plain(each) for key, each in value.items()}
    return [_plain(each) for each in value]
