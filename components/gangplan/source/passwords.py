"""Passwords that hide inside other values."""

import re
from collections.abc import Mapping
from typing import Any

_IN_URL = re.compile(r"(://[^/\s:@]*):[^/\s]*@")


def without_url_passwords(value: Any) -> Any:
    """A copy of a text, or of plain data, in which `http://admin:secret@host` no longer has its password."""
    if isinstance(value, str):
        return _IN_URL.sub(r"\1:(hidden)@", value)
    if isinstance(value, Mapping):
        return {key: without_url_passwords(each) for key, each in value.items()}
    return list(map(without_url_passwords, value)) if isinstance(value, list) else value
