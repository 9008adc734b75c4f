"""Which values a comparison must not show. It errs on the side of hiding: the change itself is always reported."""

import re
from typing import Any

from gangplan.diff.edits import Edit
from gangplan.diff.vocabulary import listed
from gangplan.kube import kinds
from gangplan.kube.objects import ObjectId
from gangplan.source.passwords import names_a_secret, names_no_secret, secrets_in

# Beyond what is known to be a secret.
_SUSPECT_WORDS = (
    r"pass(?:w|phrase|\b|_)|pwd|secret|token(?!i[sz])|credential|auth(?!or\b)|bearer|signature|"
    r"[a-z][-_.]?(?<!topology)key(?![a-z])"
)
_SUSPECT_KEY = re.compile(_SUSPECT_WORDS, re.IGNORECASE)
_SUSPECT_TEXT = re.compile(
    rf"(?:{_SUSPECT_WORDS})[\w.-]{{0,40}}['\"]?[\s=:,]|://\S{{0,2000}}[@?]|\S:\S{{1,200}}@", re.IGNORECASE
)
_FLAG = re.compile(r"(?<!\S)(--[\w.-]+)[= ](?!-)\S+")
_HARMLESS = re.compile(r"\d{1,4}|true|false|debug|info|warn(?:ing)?|error|python3?|[\w/]+\.py", re.IGNORECASE)
_FROM_ENV = "(from the environment) $"


def is_secret(object_id: ObjectId, edit: Edit) -> bool:
    if object_id.group_kind == kinds.SECRET and edit.path[0] != "type":
        return True
    keys = [key for key in edit.path if isinstance(key, str) and key != "value"]
    values = [value for value in (edit.old, edit.new) if value is not None]
    name = keys[-1] if keys else ""
    if any(secrets_in(values, name=name)):
        return True
    if names_no_secret(name) and not any(isinstance(value, dict | list) for value in values):
        return False
    if any(names_a_secret(key) or _SUSPECT_KEY.search(key) for key in keys):
        return True
    return any(map(_may_hold_one if set(keys).isdisjoint(listed("free_text")) else _is_not_plain, values))


def _is_not_plain(free_text: Any) -> bool:
    """In a command or a variable, any word may be a secret, unless its flag says otherwise."""
    text = " ".join(map(str, free_text)) if isinstance(free_text, list) else str(free_text)
    rest = _FLAG.sub(lambda flag: "" if names_no_secret(flag[1]) else flag[0], text)
    return not all(map(_HARMLESS.fullmatch, rest.split()))


def _may_hold_one(value: Any) -> bool:
    text = str(value)
    is_digest = re.fullmatch(r"[\w./:-]+@sha256:\w+", text)
    return "\n" in text or "'env'" in text or not (is_digest or _SUSPECT_TEXT.search(text) is None)


def placeholder(variable: str) -> str:
    """What stands for a value that a spec takes from the environment."""
    return _FROM_ENV + variable


def is_placeholder(value: Any) -> bool:
    return isinstance(value, str) and value.startswith(_FROM_ENV)


def may_equal(written: Any, real: Any) -> bool:
    """Whether the two differ only where the first has placeholders."""
    if isinstance(written, list) and isinstance(real, list):
        return len(written) == len(real) and all(map(may_equal, written, real))
    if isinstance(written, dict) and isinstance(real, dict):
        return written.keys() == real.keys() and all(may_equal(written[key], real[key]) for key in written)
    return bool(written == real) or (is_placeholder(written) and real is not None)
