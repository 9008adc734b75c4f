"""Gather a spec from its files: the `extends` chain, and the manifests that it names."""

import os
import stat
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from gangplan.catalogue.sections import manifest_around, manifest_paths
from gangplan.findings import Rule
from gangplan.registry import WORKLOAD_SECTIONS
from gangplan.source.locate import locate
from gangplan.source.passwords import secrets_in, without_secrets
from gangplan.source.reader import DUPLICATE_KEY, INPUT_TOO_LARGE, Parsed, read_file
from gangplan.source.tree import BlankMark, KeyPath, Map, dotted, move_entry, new_map, value_at
from gangplan.spec.keys import accident_at, is_unknown
from gangplan.spec.report import Report
from gangplan.spec.rules import BLANK_REMOVES, INVALID_VALUE, NOTHING_TO_REMOVE, UNKNOWN_KEY, UNREADABLE_FILE

MAX_EXTENDS = 32
_REFERENCES = (
    ("queues", "parent", "queues"),
    ("queues", "policy", "policies"),
    *((section, "queue", "queues") for section in WORKLOAD_SECTIONS),
    *((section, "priorityClass", "priorityClasses") for section in WORKLOAD_SECTIONS),
)


class Gathered(NamedTuple):
    tree: Map
    lacks_base: bool
    """Whether the chain broke off, so that the tree has only the layers above the break."""


def gather(tree: Map, file: Path | None, report: Report) -> Gathered:
    """The spec as one tree."""
    layers = list(_layers(tree, file, report))
    lacks_base = layers[-1].get("extends") is not None
    for layer in layers:
        layer.pop("extends", None)
    _check_null_references(layers, report)
    merged = layers.pop()
    while layers:
        merged = _merge(merged, layers.pop(), (), report)
    if lacks_base:  # which may have whatever a null removes
        merged = _without_removals(merged, ())
        report.findings = [finding for finding in report.findings if finding.rule != NOTHING_TO_REMOVE.id]
    for path in manifest_paths(merged):
        if isinstance(value_at(merged, path), str):
            _inline_manifest(value_at(merged, path[:-1]), path, report)
    return Gathered(merged, lacks_base)


def read_named_file(holder: Any, path: KeyPath, report: Report) -> Parsed | None:
    """Read the file that `holder[path[-1]]` names, or report why not."""
    name = holder[path[-1]]
    try:
        if not stat.S_ISREG(Path(name).stat().st_mode):  # reading a pipe or a terminal would wait for ever
            raise ValueError("it is a folder" if Path(name).is_dir() else "it is a device or a pipe")
        parsed = read_file(Path(name))
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        _report(report, UNREADABLE_FILE, holder, path, f"cannot read {name}: {cause}", _path_fix(name))
        return None
    report.findings += parsed.findings
    if any(finding.rule != DUPLICATE_KEY.id for finding in parsed.findings):
        return None
    return parsed


def _path_fix(name: str) -> str:
    if "\\" in name or not name.isprintable():  # in double quotes, the \t of jobs\trainer.yaml is a tab
        return "write paths with /, which works on Windows too"
    return "name a file; paths are relative to the file that names them"


def _layers(tree: Map, file: Path | None, report: Report) -> Iterator[Map]:
    """The given spec first, and the furthest base that can be read last."""
    files = [file] if file else []
    _anchor_paths(tree, file.parent if file else Path())
    yield tree
    depths = count(1)
    while (name := tree.get("extends")) is not None:
        if not isinstance(name, str) or "\0" in name:
            _report(report, INVALID_VALUE, tree, ("extends",), "extends is not a path", "name one file")
            return
        if any(os.path.realpath(name) == os.path.realpath(seen) for seen in files):
            chain = " → ".join(map(str, [*files, name]))
            _report(report, INVALID_VALUE, tree, ("extends",), f"extends goes round in a circle: {chain}", "remove one")
            return
        if next(depths) > MAX_EXTENDS:
            message = f"the extends chain is longer than {MAX_EXTENDS} files"
            _report(report, INPUT_TOO_LARGE, tree, ("extends",), message, "merge some of them")
            return
        if (base := _read_one_map(tree, ("extends",), report)) is None:
            return
        files.append(Path(name))
        _anchor_paths(base, files[-1].parent)
        yield (tree := base)


def _check_null_references(layers: list[Map], report: Report) -> None:
    """`parent: null` is no parent, which is hardly what was meant if a queue has that name."""
    for section, key, target in _REFERENCES:
        if not any(isinstance(named := layer.get(target), Map) and "null" in named for layer in layers):
            continue
        for entries in (layer[section] for layer in layers if isinstance(layer.get(section), Map)):
            for name, entry in entries.items():
                if isinstance(entry, Map) and entry.get(key, "") is None:
                    message = f"{key}: null means none, but {target} also has an entry named null"
                    _report(report, INVALID_VALUE, entry, (section, name, key), message, 'write "null", or rename it')


def _anchor_paths(layer: Map, folder: Path) -> None:
    """Paths are relative to the file that names them, which merging would forget."""
    paths = (("extends",), ("nodes",), *manifest_paths(layer))
    # All are read before any is written, since aliases let two entries be one map.
    for path, name in [(path, value_at(layer, path)) for path in paths]:
        if isinstance(name, str):
            value_at(layer, path[:-1])[path[-1]] = str(folder / name)


def _merge(base: Map, overlay: Map, path: KeyPath, report: Report) -> Map:
    merged = new_map(base)
    # An unknown key removes nothing. It stays, and is refused like one with a value.
    nulls = (key for key, value in overlay.items() if value is None)
    removals = {key for key in nulls if key in base or not is_unknown((*path, key))}
    for key in sorted(removals):
        _check_removal(base, overlay, (*path, key), report)
    for key, value in overlay.items():
        here = (*path, key)
        if key in removals:
            merged.pop(key, None)
            continue
        if isinstance(value, Map) and isinstance(merged.get(key), str) and manifest_around(here) == here:
            _inline_manifest(merged, here, report)
        if isinstance(value, Map) and isinstance(merged.get(key), Map):
            merged[key] = _merge(merged[key], value, here, report)
        else:
            move_entry(overlay, key, merged, key)
    return merged


def _check_removal(base: Map, overlay: Map, path: KeyPath, report: Report) -> None:
    key = str(path[-1])
    if key not in base and (accident := accident_at(overlay, path)):
        secrets = list(secrets_in(overlay, path[:-1]))
        message, fix = (without_secrets(words, secrets, path) for words in accident)
        report.findings.append(UNKNOWN_KEY.finding(message, fix, locate(overlay, (key,)), dotted(path[:-1])))
    elif key not in base:
        fix = report.suggest(key, base, f"delete the line, or write {key}: {{}} to define it")
        _report(report, NOTHING_TO_REMOVE, overlay, path, f"null removes nothing: the base has no {key}", fix)
    elif isinstance(overlay.marks.get(key), BlankMark):
        message = f"{key} has nothing after it, so the base's {dotted(path)} is removed"
        _report(report, BLANK_REMOVES, overlay, path, message, f"delete the line to keep it, or write {key}: null")


def _without_removals(overlay: Map, path: KeyPath) -> Map:
    rest = new_map(overlay)
    for key, value in overlay.items():
        if isinstance(value, Map):
            rest[key] = _without_removals(value, (*path, key))
        elif value is None and not (is_unknown((*path, key)) or accident_at(overlay, (*path, key))):
            del rest[key]
    return rest


def _inline_manifest(holder: Any, path: KeyPath, report: Report) -> None:
    manifest = _read_one_map(holder, path, report)
    if manifest is None:
        report.damage(path)
    holder[path[-1]] = new_map(manifest)


def _read_one_map(holder: Any, path: KeyPath, report: Report) -> Map | None:
    parsed = read_named_file(holder, path, report)
    if parsed is None:
        return None
    if len(parsed.documents) == 1 and isinstance(document := parsed.documents[0], Map):
        return document
    if not (found := len(parsed.documents)):
        _report(report, UNREADABLE_FILE, holder, path, f"{holder[path[-1]]} is empty", "fill it, or do not name it")
        return None
    held = "something other than a map" if found == 1 else f"{found} documents"
    fix = "keep one object in it; other objects can go under extraObjects"
    _report(report, UNREADABLE_FILE, holder, path, f"{holder[path[-1]]} holds {held}, not one object", fix)
    return None


def _report(report: Report, rule: Rule, holder: Any, path: KeyPath, message: str, fix: str) -> None:
    """There is no merged tree yet, so the position comes from the map that holds the key."""
    report.findings.append(rule.finding(message, fix, locate(holder, path[-1:]), dotted(path)))
