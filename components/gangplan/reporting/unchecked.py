"""What was not judged, in the same words for every command."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from gangplan.findings import listing
from gangplan.inputs import Unchecked
from gangplan.inputs.products import Quiet
from gangplan.reporting.words import harmless


def unchecked_lines(unchecked: Iterable[Unchecked]) -> list[str]:
    """The kinds that were not read for one reason share a line."""
    lines, unread = [], defaultdict(list)
    for each in unchecked:
        if each.count:
            lines.append(f"not checked: {each.kind} ({each.count:,}{_where(each)}): {each.why}")
        else:
            unread[each.why].append(each.kind)
    lines += (f"not read: {', '.join(kinds)}: {why}" for why, kinds in unread.items())
    return list(map(harmless, lines))


def quiet_lines(quiet: Iterable[Quiet]) -> list[str]:
    families = "; ".join(f"{each.rules}, for lack of {each.lacks}" for each in quiet)
    return [f"skipped rules: {families}"] if families else []


def unchecked_json(unchecked: Iterable[Unchecked]) -> list[dict[str, Any]]:
    return [{"kind": each.kind, "count": each.count, "why": each.why, "files": list(each.files)} for each in unchecked]


def _where(entry: Unchecked) -> str:
    return f" in {listing(entry.files, most=3)}" if entry.files else ""
