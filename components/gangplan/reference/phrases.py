"""The catalogue's facts in words, for hover text and for the reference pages."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from gangplan.catalogue import Argument, Span, Switch
from gangplan.catalogue.entries import Entry
from gangplan.findings import listing

TYPES = {
    "int": "whole number",
    "float": "number",
    "bool": "true or false",
    "string": "text",
    "duration": "duration",
    "names": "list of names",
    "list": "list",
    "map": "map",
    "any": "any value",
}


def literal(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def versions_of(entry: Entry) -> str:
    return "" if entry.versions == Span() else str(entry.versions)


def kind_of(argument: Argument) -> str:
    if argument.choices:
        return " or ".join(argument.choices)
    return with_range(TYPES[argument.type], argument.minimum, argument.maximum)


def with_range(kind: str, low: float | None, high: float | None) -> str:
    if low is not None and high is not None:
        return f"{kind}, {low} to {high}"
    if low is not None:
        return f"{kind}, {low} or more"
    return kind if high is None else f"{kind}, up to {high}"


def purpose_of(switch: Switch) -> str:
    return switch.about or f"Whether the scheduler asks the plugin for {listing(switch.gates)}."


def hover_text(entry: Entry) -> str:
    sentences = [purpose_of(entry) if isinstance(entry, Switch) else entry.about]
    if isinstance(entry, Argument):
        sentences += [f"Takes: {kind_of(entry)}.", f"Needs {entry.needs}." if entry.needs else ""]
    if isinstance(entry, Argument | Switch) and entry.default is not None:
        sentences.append(f"Default: {literal(entry.default)}.")
    if versions := versions_of(entry):
        sentences.append(f"Volcano {versions}.")
    return " ".join(filter(None, sentences))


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
