"""Whether what kubectl printed was cut off. It prints `kind: List` after the items, so a whole dump ends with that."""

import re
from collections.abc import Sequence
from typing import Any

from gangplan.source.scalars import as_text

_START = re.compile(rb'\s*(apiVersion: \S+\s+items:|\{\s*"apiVersion":\s*"[^"]*",\s*"items":)')
_END = re.compile(rb'kind"?:\s*["\']?\w*List\b')
_END_BYTES = 500


def is_cut_off(data: bytes, documents: Sequence[Any]) -> bool:
    """`documents` is empty if the cut leaves something that does not parse."""
    if documents:
        return any(map(_is_unfinished_list, documents))
    return bool(_START.match(data)) and not _END.search(data[-_END_BYTES:])


def _is_unfinished_list(document: Any) -> bool:
    if not (isinstance(document, dict) and document.keys() - {"kind"} == {"apiVersion", "items"}):
        return False
    return "Lis".startswith(as_text(document.get("kind")))
