"""A spec that was built in Python, as a tree like those that are read from files."""

import os
import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from pydantic import BaseModel
from pydantic.alias_generators import to_camel

from gangplan.findings import InputError, Rule
from gangplan.source.limits import MAX_ENTRIES, MAX_NESTING
from gangplan.source.reader import INPUT_TOO_LARGE
from gangplan.source.tree import KeyPath, dotted, new_map
from gangplan.spec.rules import INVALID_VALUE

_SURROGATE = re.compile("[\ud800-\udfff]")
_STEPS_SHOWN = 6


def tree_of(spec: Any) -> Any:
    """It has no positions. Raises InputError for what no YAML file could hold."""
    entries = 0

    def convert(value: Any, path: KeyPath) -> Any:
        nonlocal entries
        entries += 1
        if entries > MAX_ENTRIES:
            raise _error(INPUT_TOO_LARGE, (), f"has more than {MAX_ENTRIES:,} entries", "split it")
        if len(path) > MAX_NESTING:
            raise _error(INPUT_TOO_LARGE, path, f"contains itself, or nests over {MAX_NESTING} deep", "flatten it")
        if isinstance(value, BaseModel):
            value = _given(value)
        if isinstance(value, Mapping):
            return new_map({_scalar(str(key), path): convert(item, (*path, str(key))) for key, item in value.items()})
        if isinstance(value, list | tuple):
            return [convert(item, (*path, index)) for index, item in enumerate(value)]
        return _scalar(value, path)

    return convert(spec, ())


def _given(model: BaseModel) -> dict[str, Any]:
    fields = type(model).model_fields
    return {to_camel(key) if key in fields else key: value for key, value in model if key in model.model_fields_set}


def _scalar(value: Any, path: KeyPath) -> Any:
    if isinstance(value, os.PathLike | Decimal):
        value = str(value) if isinstance(value, Decimal) else os.fspath(value)
    if not isinstance(value, str | int | float | None):
        raise _error(INVALID_VALUE, path, f"is a {type(value).__name__}", "use text, a number, a list or a mapping")
    if isinstance(value, str) and not is_unicode(value):
        raise _error(INVALID_VALUE, path, "holds text that is not valid Unicode", "decode it as what it is")
    return value


def is_unicode(text: str) -> bool:
    """Python keeps the bytes that it could not decode, as in a variable of the environment, as lone surrogates."""
    return text.isascii() or not _SURROGATE.search(text)


def _error(rule: Rule, path: KeyPath, cause: str, fix: str) -> InputError:
    place = dotted(path[:_STEPS_SHOWN])
    return InputError([rule.finding(f"{place or 'the spec'} {cause}", fix, None, place)])
