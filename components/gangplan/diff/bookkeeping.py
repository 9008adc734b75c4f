"""The labels and annotations by which tools keep track of an object. They mean nothing to a scheduler."""

from typing import Any

from gangplan.diff.vocabulary import listed


def without_bookkeeping(entries: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in entries.items() if not key.startswith(listed("bookkeeping"))}
