"""Maps of settings, read as Volcano reads them: by the catalogue's names, types and defaults."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from math import isfinite
from typing import Any

from gangplan.catalogue import Argument, Release
from gangplan.catalogue.entries import argument_for
from gangplan.kube.field import Field
from gangplan.kube.go_values import GO_BOOLEANS, parse_duration
from gangplan.source.tree import plain

_LARGEST_INT = 2**63 - 1
_TYPES: Mapping[str, Any] = {"int": int, "float": int | float, "bool": bool, "list": list, "map": dict, "any": object}


@dataclass(eq=False)
class Arguments:
    """One map, and the keys that its reader knows in any release."""

    written: Field
    known: Mapping[str, Argument]
    release: Release
    ignores_case: bool = False
    all_text: bool = False
    """Whether the reader takes every scalar as the text that was typed."""

    def __iter__(self) -> Iterator["Setting"]:
        """What is written."""
        return map(self.__getitem__, self.written.entries())

    def __getitem__(self, key: str) -> "Setting":
        name = self._name_of(key)
        spelt = key
        if self.ignores_case and not self.written[key]:
            spelt = next((each for each in self.written.entries() if self._name_of(each) == name), key)
        return Setting(self, name, self.written[spelt], argument_for(name, self.release.only(self.known)))

    @property
    def unwritten(self) -> "Arguments":
        """The same map with nothing in it."""
        return replace(self, written=Field(self.written.resource, self.written.path, None))

    def in_effect(self) -> dict[str, Any]:
        """Every value that is used, defaults included, by sorted key."""
        keys = {setting.key for setting in self} | {key for key in self.known if not key.endswith("*")}
        for list_key in filter(None, (each.listed_in for each in self.known.values())):
            keys.update(f"{list_key}.{name}" for name in self[list_key].names)
        values = {key: self[key].value for key in sorted(keys) if self[key].is_read}
        return {key: value for key, value in values.items() if value not in (None, "", {}, [])}

    def walk(self, prefix: str = "") -> Iterator[tuple[str, "Setting"]]:
        """What is written at any depth, each with its dotted path."""
        for setting in self:
            yield prefix + setting.key, setting
            for inner in setting.nested if setting.typed else ():
                yield from inner.walk(f"{prefix}{setting.key}.")

    def _name_of(self, key: str) -> str:
        return next((name for name in self.known if self.ignores_case and name.lower() == key.lower()), key)


@dataclass(eq=False)
class Setting:
    among: Arguments
    key: str
    field: Field
    argument: Argument | None
    """None for a key that this release does not have."""

    @property
    def is_read(self) -> bool:
        if self.argument and (list_key := self.argument.listed_in):
            return self.key.removeprefix(f"{list_key}.") in self.among[list_key].names
        return self.argument is not None

    @property
    def typed(self) -> Any:
        """The written value, or None if there is none of a type that the reader takes."""
        value, argument = self.field.value, self.argument
        if argument is None or value is None:
            return None
        if self.among.all_text and not isinstance(value, dict | list):
            value = self.field.text
        if argument.type == "bool" and isinstance(value, str) and argument.mistyped == "default":
            return GO_BOOLEANS.get(value) if self.among.release.has("quoted-booleans") else None
        if argument.type == "int" and argument.mistyped == "exit" and isinstance(value, float) and isfinite(value):
            return int(value)
        if isinstance(value, int) and abs(value) > _LARGEST_INT:
            return None
        is_flag_for_number = isinstance(value, bool) and argument.type in ("int", "float")
        return value if isinstance(value, _TYPES.get(argument.type, str)) and not is_flag_for_number else None

    @property
    def is_mistyped(self) -> bool:
        if self.argument and not self.field:  # a null is harmless, except to a reader that casts without checking
            return self.argument.mistyped in ("crash", "zero") and self.key in self.among.written.entries()
        if self.argument and self.argument.type == "list" and self.argument.fields and self.typed:
            return not all(isinstance(item, dict) for item in self.typed)
        return self.argument is not None and self.typed is None

    @property
    def value(self) -> Any:
        """The value in effect, in one spelling for each meaning."""
        argument, value = self.argument, self.typed
        if argument is None:
            return None
        if self.is_mistyped and argument.mistyped == "zero":
            return 0
        if argument.fields and (value or argument.default is None):
            maps = [each.in_effect() for each in self.nested]
            return maps if argument.type == "list" else maps[0]
        if value is None or argument.fields or (argument.resets and not is_acceptable(value, argument)):
            value = argument.default
        return canonical(value, argument)

    @property
    def names(self) -> list[str]:
        return split_names(self.typed) if isinstance(self.typed, str) else []

    @property
    def nested(self) -> list[Arguments]:
        """The map that it holds, or each map of the list that it holds."""
        if not (self.argument and self.argument.fields):
            return []
        maps = list(self.field) if self.argument.type == "list" else [self.field]
        ignores_case = self.argument.mistyped == "exit"
        return [Arguments(each, self.argument.fields, self.among.release, ignores_case) for each in maps]


def split_names(text: str) -> list[str]:
    return sorted({name.strip() for name in text.split(",")} - {""})


def is_acceptable(value: Any, argument: Argument) -> bool:
    """Whether a well-typed value is one of the choices, and reaches the minimum."""
    if argument.choices:
        return value in argument.choices
    return argument.minimum is None or value >= argument.minimum


def canonical(value: Any, argument: Argument) -> Any:
    if value is None:
        return None
    if argument.type == "names":
        return ", ".join(split_names(value))
    if argument.type == "duration":
        seconds = parse_duration(value)
        return canonical(argument.default, argument) if seconds is None else _duration(seconds)
    return float(value) if argument.type == "float" else plain(value)


def _duration(seconds: float) -> str:
    unit, size = next((each for each in (("h", 3600), ("m", 60)) if seconds and not seconds % each[1]), ("s", 1))
    return f"{seconds / size:.9f}".rstrip("0").rstrip(".") + unit
