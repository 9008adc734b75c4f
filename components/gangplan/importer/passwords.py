"""Passwords in the input become `{fromEnv: NAME}`, so that the spec can be committed."""

import re
from collections.abc import Iterator
from itertools import count
from typing import Any

from gangplan.findings import Finding, listing
from gangplan.importer.notes import SECRET_FROM_ENV
from gangplan.source.tree import KeyPath, dotted, value_at

# Where the compiler reads fromEnv.
_SECTIONS = (("policies",), ("volcano", "scheduler", "env"), ("ray",), ("extraObjects",))
_CREDENTIAL = r"(?:TOKEN|SECRET|(?:ACCESS|API|PRIVATE|SECRET)_KEY)"
_NAMES_A_SECRET = re.compile(rf"(?i:passw(?:or)?d)\Z|(?:\A|_){_CREDENTIAL}\Z")
_HOLDS_A_SECRET = re.compile(
    rf"""(?:(?i:passw(?:or)?d)|_{_CREDENTIAL})["']?(?:=|: +)["']?[^\s"'$]|://[^\s/:@]*:[^\s/@$][^\s/@]*@"""
)


class Passwords:
    def __init__(self) -> None:
        self._variables: dict[str, str] = {}
        self._places: dict[str, list[KeyPath]] = {}

    def take_out_of(self, spec: dict[str, Any]) -> Iterator[Finding]:
        """Edits the spec, and says which variables it now needs."""
        for section in _SECTIONS:
            self._visit(value_at(spec, section), section)
        for variable, places in self._places.items():
            where = listing(map(dotted, places), most=3)
            message = f"the secret in {where} is replaced by {{fromEnv: {variable}}}"
            fix = f"export {variable} with the whole of that value before gangplan render or pulumi up"
            yield SECRET_FROM_ENV.finding(message, fix, None, dotted(places[0][:2]))

    def _visit(self, tree: Any, path: KeyPath, *, all_secret: bool = False) -> None:
        keys: list[Any] = (
            sorted(tree) if isinstance(tree, dict) else list(range(len(tree) if isinstance(tree, list) else 0))
        )
        for key in keys:
            value, here = tree[key], (*path, key)
            if not isinstance(value, str):
                self._visit(value, here, all_secret=key in ("data", "stringData") and tree.get("kind") == "Secret")
                continue
            name = _name_of(tree, here)
            is_reference = value.startswith("$") and not all_secret
            if (
                value
                and not is_reference
                and (all_secret or _NAMES_A_SECRET.search(name) or _HOLDS_A_SECRET.search(value))
            ):
                variable = self._variable(name, value)
                tree[key] = {"fromEnv": variable}
                self._places.setdefault(variable, []).append(here)

    def _variable(self, name: str, value: str) -> str:
        """One name stands for one value."""
        stem = (
            re.sub(r"[^A-Z0-9]+", "_", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).upper()).lstrip("_0123456789")
            or "SECRET"
        )
        names = (stem if index == 1 else f"{stem}_{index}" for index in count(1))
        return next(each for each in names if self._variables.setdefault(each, value) == value)


def _name_of(holder: Any, path: KeyPath) -> str:
    """A `value` goes by the `name` beside it, or by the key above it."""
    if path[-1] == "value" and isinstance(holder.get("name"), str):
        return str(holder["name"])
    return next(key for key in reversed(path) if isinstance(key, str) and key != "value")
