"""What was not judged, in the same words for every command."""

from collections.abc import Iterable
from typing import Any

from gangplan.findings import listing
from gangplan.inputs import Unchecked
from gangplan.reporting.words import harmless


def unchecked_lines(unchecked: Iterable[Unchecked]) -> list[str]:
    return [harmless(f"not checked: {each.kind} ({each.count:,}{_where(each)}): {each.why}") for each in unchecked]


def unchecked_json(unchecked: Iterable[Unchecked]) -> list[dict[str, Any]]:
    return [{"kind": each.kind, "count": each.count, "why": each.why, "files": list(each.files)} for each in unchecked]


def _where(entry: Unchecked) -> str:
    return f" in {listing(entry.files, most=3)}" if entry.files else ""
