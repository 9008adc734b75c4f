"""An edit in words. One that has no words of its own is given by its path."""

import json
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from gangplan.diff.edits import Edit, Name, edits_between
from gangplan.diff.schedulers import CONF, FLAGS
from gangplan.diff.secrecy import is_secret
from gangplan.diff.sides import Item
from gangplan.findings import listing
from gangplan.kube import kinds
from gangplan.kube.objects import ObjectId
from gangplan.kube.quantity import format_quantity
from gangplan.schedulers.kai.names import KAI_UNITS, NO_BOUND
from gangplan.schedulers.volcano.names import QUEUE_POLICY
from gangplan.source.passwords import secrets_in, without_secrets
from gangplan.source.scalars import as_text
from gangplan.source.tree import KeyPath

_LONGEST_VALUE = 200
_RESOURCES = {"cpu": "CPU", "gpu": "GPU", "nvidia.com/gpu": "GPU"}
_QUOTAS = {"capability": "limit", "deserved": "deserved", "guarantee": "guarantee", "limit": "limit"}
_QUOTAS |= {"quota": "deserved", "overQuotaWeight": "weight"}
_SETS = {"members", "rules", "subjects", "tolerations"}
_IMPLIED = {"metadata", "spec", "template", "arguments", "plugins", "configurations", "workerGroupSpecs", CONF, FLAGS}
_NAMES = {"parentQueue": "parent", "headGroupSpec": "head", "labels": "label", "annotations": "annotation"}


def in_words(object_id: ObjectId, edit: Edit) -> str:
    if kinds.facts_of(object_id.group_kind).is_queue and (words := _queue_words(edit)):
        return words
    place = _place_of(edit.path)
    place = without_secrets(place, secrets_in(dict.fromkeys(map(str, edit.path))))
    verb = "added" if edit.old is None else "removed" if edit.new is None else "changed"
    if isinstance(edit.path[-1], Name) and verb != "changed":
        return f"{place} {verb}"
    if is_secret(object_id, edit):
        return f"{place} {verb} (not shown)"
    if edit.path[-1] in _SETS and (words := _set_words(edit)):
        return f"{place} {words}"
    old, new = _shown(edit.old), _shown(edit.new)
    if old == new and len(old) < _LONGEST_VALUE:  # they differ in type
        old, new = json.dumps(edit.old), json.dumps(edit.new)
    return f"{place} {old} → {new}"


def outline(item: Item) -> Iterator[str]:
    """The few things that a reviewer wants to know of a new object."""
    if item.kind == kinds.PRIORITY_CLASS:
        yield f"value {_shown(item.meaning().get('value'))}"
    elif item.conf:
        yield from (f"{key} {item.meaning()[CONF][key]}" for key in ("actions", "tiers"))
    elif kinds.facts_of(item.kind).is_queue:
        for edit in edits_between(None, item.meaning()):
            if (quota := _quota_words(edit)) and edit.path[-1] != "overQuotaWeight" and quota[2] != "unlimited":
                yield f"{quota[0]} {quota[2]}"
            elif edit.path[:2] == ("spec", "nodeGroups") and len(edit.path) == 3:
                yield f"{edit.path[2]} node groups {_shown(edit.new)}"


def _place_of(path: KeyPath) -> str:
    """The path without the keys that every such path has."""
    words = []
    for index, key in enumerate(path):
        is_last = index == len(path) - 1
        if isinstance(key, int):
            words.append(f"#{key + 1}")
        elif isinstance(key, Name) or is_last or key not in _IMPLIED:
            words.append(key if isinstance(key, Name) else _NAMES.get(key, key))
    # A plugin's arguments often begin with its own name.
    return " ".join(
        word for word, after in zip(words, [*words[1:], ""], strict=True) if not after.startswith(f"{word}.")
    )


def _quota_words(edit: Edit) -> tuple[str, str, str] | None:
    """A queue's amount: what it is, and its two values."""
    match edit.path:
        case ("spec", "resources", str(resource), str(key)) if resource in KAI_UNITS and key in _QUOTAS:
            old, new = (_kai_amount(resource, key, value) for value in (edit.old, edit.new))
        case ("spec", "capability" as key, str(resource)):
            old, new = (_shown("unlimited" if value is None else value) for value in (edit.old, edit.new))
        case ("spec", "deserved" as key, str(resource)) | ("spec", "guarantee" as key, "resource", str(resource)):
            old, new = (_shown("none" if value is None else value) for value in (edit.old, edit.new))
        case _:
            return None
    return f"{_RESOURCES.get(resource, resource)} {_QUOTAS[key]}", old, new


def _queue_words(edit: Edit) -> str | None:
    if quota := _quota_words(edit):
        return "{} {} → {}".format(*quota)
    match edit.path:
        case ("spec", "nodeGroups", key):
            return f"{key} node groups {_shown(edit.old or 'none')} → {_shown(edit.new or 'none')}"
        case ("metadata", "annotations", key) if key == QUEUE_POLICY:
            return f"policy {_shown(edit.old or 'default')} → {_shown(edit.new or 'default')}"
    return None


def _kai_amount(resource: str, key: str, number: Any) -> str:
    if key == "overQuotaWeight" or type(number) not in (int, float) or not abs(number) < 1e18:
        return _shown(number)
    return "unlimited" if number == NO_BOUND else format_quantity(resource, Decimal(str(number)) * KAI_UNITS[resource])


def _set_words(edit: Edit) -> str:
    if not all(isinstance(value, list | None) for value in (edit.old, edit.new)):
        return ""
    old, new = ({_member(item) for item in value or ()} for value in (edit.old, edit.new))
    parts = (("gain", new - old), ("lose", old - new))
    return " and ".join(f"{verb} {listing(sorted(items))}" for verb, items in parts if items)


def _member(item: Any) -> str:
    match item:
        case {"selector": {"exactMatch": {"name": str(name)}}}:
            return name
    return _shown(item)


def _shown(value: Any) -> str:
    if isinstance(value, list) and value and not any(isinstance(item, dict | list) for item in value):
        text = ", ".join(map(as_text, value))
    elif isinstance(value, dict | list):
        text = json.dumps(value, sort_keys=True, ensure_ascii=False)
    else:
        text = "unset" if value is None else as_text(value).removesuffix(".0" if type(value) is float else "") or '""'
    return text if len(text) <= _LONGEST_VALUE else text[: _LONGEST_VALUE - 1] + "…"
