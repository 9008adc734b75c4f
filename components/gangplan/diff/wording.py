"""An edit in words. One that has no words of its own is given by its path."""

import json
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from gangplan.diff.edits import Edit, Name, edits_between
from gangplan.diff.scheduler import CONF, FLAGS, QueueEdit, queue_diffs
from gangplan.diff.secrecy import is_secret
from gangplan.diff.sides import Item
from gangplan.diff.vocabulary import listed, short_name
from gangplan.findings import listing
from gangplan.kube import kinds
from gangplan.kube.objects import ObjectId
from gangplan.source.passwords import secrets_in, without_secrets
from gangplan.source.scalars import as_text
from gangplan.source.tree import KeyPath, value_at

UNLIMITED = "unlimited"
_NOTHING = ("0", "none")
_LONGEST_VALUE = 200
_RESOURCES = {"cpu": "CPU", "gpu": "GPU", "nvidia.com/gpu": "GPU"}
_IMPLIED = {*listed("implied"), CONF, FLAGS}


def in_words(object_id: ObjectId, edit: Edit) -> str:
    if (scheduler := queue_diffs().get(object_id.group_kind)) and (told := scheduler.queue_edit(edit)):
        return f"{told.what} {told.old} → {told.new}"
    place = _place_of(edit.path)
    place = without_secrets(place, secrets_in(dict.fromkeys(map(str, edit.path))))
    verb = "added" if edit.old is None else "removed" if edit.new is None else "changed"
    if isinstance(edit.path[-1], Name) and verb != "changed":
        return f"{place} {verb}"
    if is_secret(object_id, edit):
        return f"{place} {verb} (not shown)"
    if edit.path[-1] in listed("sets") and (words := _set_words(edit)):
        return f"{place} {words}"
    old, new = shown(edit.old), shown(edit.new)
    if old == new and len(old) < _LONGEST_VALUE:  # they differ in type
        old, new = json.dumps(edit.old), json.dumps(edit.new)
    return f"{place} {old} → {new}"


def outline(item: Item) -> Iterator[str]:
    """The few things that a reviewer wants to know of a new object."""
    if item.kind == kinds.PRIORITY_CLASS:
        yield f"value {shown(item.meaning().get('value'))}"
    elif item.sets == CONF:
        yield from (f"{key} {item.meaning()[CONF][key]}" for key in listed("outlined_settings"))
    elif scheduler := queue_diffs().get(item.kind):
        edits = map(scheduler.queue_edit, edits_between(None, item.meaning()))
        yield from (f"{each.what} {each.new}" for each in edits if each and each.is_outlined)


def quota_edit(resource: str, word: str, old: str, new: str) -> QueueEdit:
    """`word` is the spec's for the amount, such as `limit`."""
    is_outlined = word != "weight" and new != UNLIMITED
    is_cut_to_zero = word in ("limit", "deserved") and new in _NOTHING and old not in _NOTHING
    return QueueEdit(f"{resource_word(resource)} {word}", old, new, is_outlined, is_cut_to_zero)


def resource_word(resource: str) -> str:
    return _RESOURCES.get(resource, resource)


def _place_of(path: KeyPath) -> str:
    """The path without the keys that every such path has."""
    words = []
    for index, key in enumerate(path):
        is_last = index == len(path) - 1
        if isinstance(key, int):
            words.append(f"#{key + 1}")
        elif isinstance(key, Name) or is_last or key not in _IMPLIED:
            words.append(key if isinstance(key, Name) else short_name(key))
    # A plugin's arguments often begin with its own name.
    return " ".join(word for word, after in pairwise([*words, ""]) if not after.startswith(f"{word}."))


def _set_words(edit: Edit) -> str:
    if not all(isinstance(value, list | None) for value in (edit.old, edit.new)):
        return ""
    old, new = ({_member(item) for item in value or ()} for value in (edit.old, edit.new))
    parts = (("gain", new - old), ("lose", old - new))
    return " and ".join(f"{verb} {listing(sorted(items))}" for verb, items in parts if items)


def _member(item: Any) -> str:
    names = (value_at(item, tuple(path.split("."))) for path in listed("member_names"))
    return next((name for name in names if isinstance(name, str)), shown(item))


def shown(value: Any) -> str:
    if isinstance(value, list) and value and not any(isinstance(item, dict | list) for item in value):
        text = ", ".join(map(as_text, value))
    elif isinstance(value, dict | list):
        text = json.dumps(value, sort_keys=True, ensure_ascii=False)
    else:
        text = "unset" if value is None else as_text(value).removesuffix(".0" if type(value) is float else "") or '""'
    return text if len(text) <= _LONGEST_VALUE else text[: _LONGEST_VALUE - 1] + "…"
