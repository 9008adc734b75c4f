"""Turn a tree into a Spec, reporting every error and salvaging the rest.

A misspelt key is read as what it surely meant, and a bad value is taken out. What remains is a valid spec, so the
compiler and the rules can report their findings in the same run.
"""

import re
from copy import copy
from typing import Any

from pydantic import ValidationError
from pydantic.alias_generators import to_camel
from pydantic_core import ErrorDetails

from gangplan.catalogue import product
from gangplan.catalogue.loading import PRODUCTS, section_path
from gangplan.findings import did_you_mean, listing, nearest
from gangplan.source.accidents import MISSING_SPACE
from gangplan.source.locate import locate
from gangplan.source.scalars import as_text
from gangplan.source.tree import KeyPath, Map, dotted, move_entry, new_map, value_at
from gangplan.spec.keys import accident_at, keys_at, keys_without_values
from gangplan.spec.report import Report
from gangplan.spec.root import Spec
from gangplan.spec.rules import INVALID_VALUE, MISSING_KEY, UNKNOWN_KEY

_UPSTREAM_WORDS = {"nodeLabel": "label", "priorityClassName": "priorityClass"}
"""Beside the `spec_words` of each product."""
_MARKS = ("[key]", "<file>", "<pools>", "<number>", "<word>", "<by resource>")
_GLUED = re.compile(r"[\w./-]+:[^\s/]")
_EXPECTED = {
    "bool": "true or false",
    "dict": "a map of keys and values",
    "finite": "a number",
    "float": "a number",
    "int": "a whole number",
    "list": "a list",
    "model": "a map of keys and values",
    "string": "text",
}


def validate(tree: Map, report: Report, *, python_names: bool, lacks_base: bool = False) -> Spec:
    """`tree` is repaired in place, so that its paths are those of the spec that is returned."""
    if strays := [path for path in keys_without_values(tree) if _is_stray(tree, path)]:
        _unshare(tree)
        _repair_keys(tree, strays, report, python_names)
    errors: list[ErrorDetails] = []
    while True:
        try:
            return Spec.model_validate(tree, by_alias=True, by_name=False)
        except ValidationError as failure:
            if not errors:
                _unshare(tree)
            errors = failure.errors(include_url=False)
        located = [(_path(tree, error), error) for error in errors]
        # Keys first: a key that is misspelt is also missing, and its value has not been looked at yet.
        if unknown := [path for path, error in located if error["type"] == "extra_forbidden"]:
            _repair_keys(tree, unknown, report, python_names)
            continue
        for path, error in sorted(located, key=lambda each: _is_about_name(each[1])):
            if not (lacks_base and _base_may_mend(path, error)):
                _report_value(path, error, report)
        for path, error in located:
            _take_out(tree, path, missing=error["type"] == "missing")


def _is_stray(tree: Map, path: KeyPath) -> bool:
    """For a key with no value that the models would let through: a piece of a value, or a name in snake_case."""
    key, known = str(path[-1]), keys_at(path[:-1]) or ()
    return (key not in known and to_camel(key) in known) or bool(accident_at(value_at(tree, path[:-1]), path))


def _base_may_mend(path: KeyPath, error: ErrorDetails) -> bool:
    """What a map lacks may be in the base, unless the map is in a list, which replaces the base's."""
    is_about_a_map = error["type"] == "missing" or (error["type"] == "value_error" and isinstance(error["input"], Map))
    return is_about_a_map and not any(isinstance(step, int) for step in path)


def _unshare(tree: Any) -> None:
    """Aliases make one map of two, and a repair that suits one place can break the other."""
    for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree):
        if isinstance(value, dict | list):
            tree[key] = new_map(value) if isinstance(value, dict) else copy(value)
            _unshare(tree[key])


def _path(tree: Map, error: ErrorDetails) -> KeyPath:
    """Without pydantic's marks for a map's key and for the tag of a union, unless a key is really spelt so."""
    path: KeyPath = ()
    for step in error["loc"]:
        if step not in _MARKS or (isinstance(holder := value_at(tree, path), Map) and step in holder):
            path += (step,)
    return path


def _is_about_name(error: ErrorDetails) -> bool:
    return error["loc"][-1:] == ("[key]",)


def _repair_keys(tree: Map, paths: list[KeyPath], report: Report, python_names: bool) -> None:
    """A line that aliases bring to many places is reported once."""
    seen = set()
    for path in sorted(paths, key=dotted):
        position = locate(tree, path) or path
        if position in seen:
            _repair_key(tree, path, echoes := Report(), python_names)
            for damaged in echoes.damaged:
                report.damage(damaged)
        else:
            _repair_key(tree, path, report, python_names)
        seen.add(position)


def _repair_key(tree: Map, path: KeyPath, report: Report, python_names: bool) -> None:
    holder, key = value_at(tree, path[:-1]), str(path[-1])
    known = sorted(keys_at(path[:-1]) or ())
    spellings = (to_camel(key), _UPSTREAM_WORDS.get(key), *(product(name).spec_words.get(key) for name in PRODUCTS))
    meant = next((word for word in spellings if word in known), nearest(key, known))
    message = f"{dotted(path[:-1]) or 'the spec'} has no key {key}"
    if accident := accident_at(holder, path):
        report.add(UNKNOWN_KEY, path, f"{dotted(path[:-1]) or 'the spec'}: {accident[0]}", accident[1])
    elif meant and meant in holder and holder[key] is None:  # an overlay may have meant to remove it
        report.add(UNKNOWN_KEY, path, message, f"did you mean {meant}?")
    elif meant and meant not in holder:
        if not (python_names and meant == to_camel(key)):
            report.note(UNKNOWN_KEY, path, message, f"did you mean {meant}?")
        move_entry(holder, key, holder, meant)
    else:
        report.add(UNKNOWN_KEY, path, message, f"check its indentation; the keys here are {listing(known, most=20)}")
    del holder[key]


def _report_value(path: KeyPath, error: ErrorDetails, report: Report) -> None:
    context = error.get("ctx", {})
    if error["type"] == "missing":
        report.add(MISSING_KEY, path, f"{dotted(path[:-1])} needs {path[-1]}", f"add {path[-1]}")
        return
    given = _describe(error["input"])
    if error["type"] == "value_error":
        cause, fix = context["error"].args
    elif error["type"] == "literal_error":
        choices = context["expected"].split("'")[1::2]
        cause, fix = f"{given} is not a choice here", did_you_mean(as_text(error["input"]), choices)
    elif expected := _EXPECTED.get(error["type"].partition("_")[0]):
        cause, fix = f"expected {expected}, found {given}", f"write {expected}"
        if error["input"] is None and expected == "text":
            fix = 'write text; the word null needs quotes, and empty text is ""'
        if expected == _EXPECTED["dict"] and isinstance(error["input"], str) and _GLUED.match(error["input"]):
            fix = MISSING_SPACE
        if error["type"] == "string_too_long":
            cause, fix = f"{given} is too long", f"use at most {context['max_length']} characters"
    else:
        cause, fix = f"{given} is not allowed", error["msg"].replace("Input", "it").replace(" after validation", "")
    # A bad name is no echo of a bad value under it.
    tell = report.note if _is_about_name(error) else report.add
    tell(INVALID_VALUE, path, f"{dotted(path)}: {cause}", fix[0].lower() + fix[1:])
    report.damage(path)


def _describe(value: Any) -> str:
    if isinstance(value, dict | list):
        return "a map" if isinstance(value, dict) else "a list"
    return "nothing" if value is None else repr(as_text(value))


def _take_out(tree: Map, path: KeyPath, *, missing: bool) -> None:
    for name in PRODUCTS:
        if path == (*section_path(name), "version") and isinstance(section := value_at(tree, path[:-1]), dict):
            # Dropping the whole section would make an error of everything that uses it.
            section["version"] = str(product(name).newest.version)
            return
    path = path[:-1] if missing else path
    # A list goes whole, since taking out one item would renumber the rest.
    while not isinstance(value_at(tree, path[:-1]), Map | None):
        path = path[:-1]
    if holder := value_at(tree, path[:-1]):
        holder.pop(path[-1], None)
