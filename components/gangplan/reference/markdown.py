"""The parts of a reference page."""

import json
from collections.abc import Iterable, Sequence
from typing import Any


def literal(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def with_range(kind: str, low: float | None, high: float | None) -> str:
    if low is not None and high is not None:
        return f"{kind}, {low} to {high}"
    if low is not None:
        return f"{kind}, {low} or more"
    return kind if high is None else f"{kind}, up to {high}"


def code(value: Any) -> str:
    return "" if value in (None, "") else f"`{literal(value)}`"


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """In Markdown, without the columns that would be empty."""
    body = list(rows)
    used = [index for index in range(len(heads)) if any(row[index] for row in body)]
    lines = [heads, ["---"] * len(heads), *body] if body else []
    return "\n".join("| " + " | ".join(line[index].replace("|", r"\|") for index in used) + " |" for line in lines)


def page(blocks: Iterable[str]) -> str:
    notice = "<!-- Generated. To rewrite it: pytest tests/docs --snapshot-update -->"
    return "\n\n".join(filter(None, (notice, *blocks))) + "\n"
