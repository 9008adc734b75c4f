"""Manifests with placeholders, which envsubst, sed, Flux, Helm or a person is meant to fill in."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from gangplan.findings import Position, Rule, Severity
from gangplan.inputs import signs
from gangplan.inputs.files import File
from gangplan.inputs.open_values import OpenValue
from gangplan.kube import kinds
from gangplan.kube.field import Resource
from gangplan.source.locate import inside
from gangplan.source.reader import INVALID_YAML, Parsed, read_bytes
from gangplan.source.tree import Block, KeyPath, Map, Seq
from gangplan.view.origins import is_from_server
from gangplan.view.workload_kind import workload_kinds

FILE_IS_TEMPLATE = Rule(
    "file-is-template",
    Severity.INFO,
    "A manifest has placeholders, such as $TEAM or <queue>.",
    "The rest of it is checked, but nothing that depends on a placeholder.",
)

_IN_BRACES = r"\$\{[^{}\n]+\}|\{\{[^\n]{1,300}?\}\}|\{%[^\n]{1,300}?%\}"
_IN_SIGNS = r"%[A-Z][A-Z0-9_]+%|@[A-Z][A-Z0-9_]+@"
_PLACEHOLDER = re.compile(
    rf"{_IN_BRACES}|{_IN_SIGNS}|\$\(?[A-Za-z_]\w*\)?|<[A-Za-z][\w .,:/|-]*>|__[A-Z][A-Z0-9_]*__"
    r"|(?:CHANGE|REPLACE)_?ME|YOUR_[A-Z_]+"
)
_BREAKS_YAML = re.compile(f"{_IN_BRACES}|{_IN_SIGNS}")
_MASKS = {ord(sign): 0xF8A0 + index for index, sign in enumerate("{}[],:#'\"%@")}
"""What has a meaning in YAML, as characters for private use."""
_UNMASKS = {mask: sign for sign, mask in _MASKS.items()}

_ORDINARY_TEXT = {"args", "command", "env", "subPathExpr", *signs.EXPANDED_FIELDS, "description", "pattern"}
"""A shell, the kubelet or an operator expands these, or they are prose or a regular expression."""
_NAMES_A_STEP = re.compile(r"\b(actions|name|plugins|tiers):")


def read_template(file: File) -> Parsed | None:
    """The file, also where its placeholders are no valid YAML. None if they stand for whole lines."""
    if not _error_lines(file.parsed) or not _PLACEHOLDER.search(file.text):
        return file.parsed
    masked = read_bytes(_BREAKS_YAML.sub(lambda found: found[0].translate(_MASKS), file.text).encode(), file.name)
    if still_broken := _error_lines(masked):
        lines = file.text.splitlines()
        around = (line for at in _error_lines(file.parsed) + still_broken for line in lines[max(at - 2, 0) : at])
        if any(line.strip() and not _PLACEHOLDER.sub("", line).strip() for line in around):
            return None
    return Parsed(_unmasked(masked.documents), masked.findings)


def placeholders_in(resource: Resource) -> Iterator[OpenValue]:
    """Each with the placeholder's text as its reason."""
    if is_from_server(resource) and resource.metadata["uid"]:
        return
    if resource.id.group_kind == kinds.CONFIG_MAP:
        for key in signs.CONF_KEYS:
            yield from _search(resource.raw, ("data", key), resource["data"][key].raw, _ORDINARY_TEXT)
    else:
        kind = workload_kinds().get(resource.id.group_kind)
        yield from _search(resource.raw, (), resource.raw, _ORDINARY_TEXT.union(kind.expanded_fields if kind else ()))


def _search(body: Mapping[str, Any], path: KeyPath, tree: Any, ordinary: Collection[str]) -> Iterator[OpenValue]:
    if isinstance(tree, list):
        for index, item in enumerate(tree):
            yield from _search(body, (*path, index), item, ordinary)
    elif isinstance(tree, dict):
        for key, value in tree.items():
            if key in ordinary or (path[-1:] == ("annotations",) and not signs.ANNOTATION.search(key)):
                continue
            yield from _search(body, (*path, key), key if _PLACEHOLDER.search(key) else value, ordinary)
    elif isinstance(tree, Block):
        for number, line in enumerate(tree.splitlines(), start=1):
            if found := _PLACEHOLDER.search(line.partition("#")[0]):
                # An unknown action or plugin leaves the whole configuration open, and an argument only its own line.
                is_local = ":" in line and not _NAMES_A_STEP.search(line)
                yield OpenValue(body, path, found[0], inside(tree, Position("", number)) if is_local else None)
    elif isinstance(tree, str) and (found := _PLACEHOLDER.search(tree)):
        yield OpenValue(body, path, found[0])


def _error_lines(parsed: Parsed) -> list[int]:
    return [each.position.line for each in parsed.findings if each.rule == INVALID_YAML.id and each.position]


def _unmasked(tree: Any) -> Any:
    restored: Any
    if isinstance(tree, Map):
        restored = Map({_unmasked(key): _unmasked(value) for key, value in tree.items()})
        restored.marks = {_unmasked(key): mark for key, mark in tree.marks.items()}
    elif isinstance(tree, list):
        restored = Seq(map(_unmasked, tree))
        restored.marks = getattr(tree, "marks", {})
    elif isinstance(tree, Block):
        restored = Block(tree.translate(_UNMASKS))
        restored.mark = tree.mark
    else:
        restored = tree.translate(_UNMASKS) if type(tree) is str else tree
    return restored
