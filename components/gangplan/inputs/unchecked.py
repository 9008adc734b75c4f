"""What bears on scheduling and was not judged."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Unchecked:
    kind: str
    """An object's kind, or a word such as `template` or `patch`."""
    count: int
    """0 for a kind that a running cluster did not give, since nothing says how many it has."""
    why: str
    files: tuple[str, ...] = ()


def added_up(entries: Iterable[Unchecked]) -> list[Unchecked]:
    """One entry for each kind and reason."""
    alike = defaultdict(list)
    for entry in entries:
        alike[entry.kind, entry.why].append(entry)
    return [
        Unchecked(kind, sum(each.count for each in same), why, tuple(sorted({n for each in same for n in each.files})))
        for (kind, why), same in sorted(alike.items())
    ]
