"""Which values a comparison must not show. It errs on the side of hiding: the change itself is always reported."""

import re
from typing import Any

from gangplan.catalogue import product
from gangplan.diff.edits import Edit
from gangplan.kube import kinds
from gangplan.kube.objects import ObjectId

_WORDS = (
    r"pass(?:w|phrase|\b|_)|pwd|secret|token(?!i[sz])|credential|auth(?!or\b)|bearer|signature|"
    r"[a-z][-_.]?(?<!topology)key(?![a-z])"
)
_SENSITIVE_KEY = re.compile(_WORDS, re.IGNORECASE)
_SENSITIVE_TEXT = re.compile(
    rf"(?:{_WORDS})[\w.-]{{0,40}}['\"]?[\s=:,]|://\S{{0,2000}}[@?]|\S:\S{{1,200}}@", re.IGNORECASE
)
_FREE_TEXT = {"args", "binaryData", "command", "entrypoint", "env", "runtimeEnvYAML", "serveConfigV2"}
_HARMLESS = re.compile(r"\d{1,4}|true|false|debug|info|warn(?:ing)?|error", re.IGNORECASE)
_FROM_ENV = "(from the environment) $"


def is_secret(object_id: ObjectId, edit: Edit) -> bool:
    if object_id.group_kind == kinds.SECRET and edit.path[0] != "type":
        return True
    keys = [key for key in edit.path if isinstance(key, str)]
    metrics = product("volcano").metrics
    if any(_SENSITIVE_KEY.search(key) or (key in metrics and metrics[key].secret) for key in keys):
        return True
    is_free_text = not _FREE_TEXT.isdisjoint(keys)
    return any(_may_hold_one(value, is_free_text) for value in (edit.old, edit.new) if value is not None)


def _may_hold_one(value: Any, is_free_text: bool) -> bool:
    text = str(value)
    if is_free_text:
        return not _HARMLESS.fullmatch(text)
    is_digest = re.fullmatch(r"[\w./:-]+@sha256:\w+", text)
    return "\n" in text or "'env'" in text or not (is_digest or _SENSITIVE_TEXT.search(text) is None)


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
