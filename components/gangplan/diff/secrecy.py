"""Which values a comparison must not show. It errs on the side of hiding: the change itself is always reported."""

import re
from typing import Any

from gangplan.catalogue import product
from gangplan.diff import kinds
from gangplan.diff.edits import Edit
from gangplan.kube.objects import ObjectId

_WORDS = r"pass(?:w|phrase|\b|_)|pwd|secret|token|credential|auth(?!or\b)|bearer|signature|[a-z][-_.]?key(?![a-z])"
_SENSITIVE_KEY = re.compile(_WORDS, re.IGNORECASE)
_SENSITIVE_TEXT = re.compile(
    rf"(?:{_WORDS})[\w.-]{{0,40}}['\"]?[\s=:,]|://\S{{0,2000}}[@?]|\S:\S{{1,200}}@", re.IGNORECASE
)
_URL_CREDENTIALS = re.compile(r"(?<=://)\S{1,2000}@")
_FREE_TEXT = {"args", "binaryData", "command", "entrypoint", "env", "runtimeEnvYAML", "serveConfigV2"}
_HARMLESS = re.compile(r"\d{1,4}|true|false|debug|info|warn(?:ing)?|error", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"\$\{\w+\}")


def is_secret(object_id: ObjectId, edit: Edit) -> bool:
    if object_id[:2] == kinds.SECRET and edit.path[0] != "type":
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


def is_placeholder(value: Any) -> bool:
    """Whether a spec takes this value from the environment, so that it is not known."""
    return _PLACEHOLDER.search(str(value)) is not None


def without_credentials(text: str) -> str:
    return _URL_CREDENTIALS.sub("(hidden)@", text)
