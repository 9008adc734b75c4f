"""Passwords in the input become `{fromEnv: NAME}`, so that the spec can be committed."""

import re
from collections.abc import Iterator
from typing import Any

from gangplan.findings import Finding, listing
from gangplan.rules.import_notes import SECRET_FROM_ENV
from gangplan.source.tree import KeyPath, dotted, value_at

# Where the compiler reads fromEnv.
_SECTIONS = (("policies",), ("volcano", "scheduler", "env"), ("ray",), ("extraObjects",))
_CREDENTIAL = r"(?:TOKEN|SECRET|(?:ACCESS|API|PRIVATE|SECRET)_KEY)"
_NAMES_A_SECRET = re.compile(rf"(?i:passw(?:or)?d)\Z|(?:\A|_){_CREDENTIAL}\Z")
_REFERENCE = re.compile(r"\$[({]?[A-Z][A-Z0-9_]*[)}]?")
_HOLDS_A_SECRET = re.compile(
    rf"""(?:(?i:passw(?:or)?d)|_{_CREDENTIAL})["']?(?:=|: +)["']?[^\s"'$]|://[^\s/:@]*:[^\s/@$][^\s/@]*@"""
)


class Passwords:
    def __init__(self) -> None:
        self._numbers: dict[str, dict[str, int]] = {}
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
        entries = tree.items() if isinstance(tree, dict) else enumerate(tree if isinstance(tree, list) else ())
        for key, value in sorted(entries):
            here = (*path, key)
            if not isinstance(value, str):
                self._visit(value, here, all_secret=key in ("data", "stringData") and tree.get("kind") == "Secret")
            elif value and (all_secret or _is_secret(_name_of(tree, here), value)):
                variable = self._variable(_name_of(tree, here), value)
                tree[key] = {"fromEnv": variable}
                self._places.setdefault(variable, []).append(here)

    def _variable(self, name: str, value: str) -> str:
        """One variable stands for one value."""
        words = re.findall("[A-Z][A-Z0-9]*", re.sub("(?<=[a-z])(?=[A-Z])", "_", name).upper())
        stem = "_".join(words) or "SECRET"  # no word starts with a digit, so a numbered name is never another's stem
        numbers = self._numbers.setdefault(stem, {})
        number = numbers.setdefault(value, len(numbers) + 1)
        return stem if number == 1 else f"{stem}_{number}"


def _is_secret(name: str, value: str) -> bool:
    """`$(NAME)` and `$NAME` only refer to one."""
    is_named = _NAMES_A_SECRET.search(name) and not _REFERENCE.fullmatch(value)
    return bool(is_named or _HOLDS_A_SECRET.search(value))


def _name_of(holder: Any, path: KeyPath) -> str:
    """A `value` goes by the `name` beside it, or by the key above it."""
    if path[-1] == "value" and isinstance(holder.get("name"), str):
        return str(holder["name"])
    return next(key for key in reversed(path) if isinstance(key, str) and key != "value")
