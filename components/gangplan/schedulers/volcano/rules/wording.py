"""Words that several of these rules share."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from gangplan.catalogue import Argument, Release
from gangplan.catalogue.entries import Entry
from gangplan.findings import Severity, listing
from gangplan.kube.field import Field
from gangplan.rules.engine import FindingAt, Findings
from gangplan.schedulers.volcano.view.queues import VolcanoQueue
from gangplan.source.scalars import Bare
from gangplan.source.writer import inline

FORK = "remove it; if a fork has it, declare it under extensions"
VOIDS_THE_FILE = "the scheduler rejects the whole file"
_TYPES = {
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "string": "a string",
    "duration": "a duration such as 90s, 10m or 24h",
    "names": "one string of comma-separated names",
    "list": "a list",
    "map": "a map",
    "any": "a value",
}


class Advice(NamedTuple):
    """Why a key is not read, and what to do. There is no `why` for a key that is simply unknown."""

    why: str
    fix: str


def expected(argument: Argument) -> str:
    if argument.type == "list" and argument.fields:
        return f"a list of maps with {listing(argument.fields)}"
    return _TYPES[argument.type]


def shown(field: Field) -> str:
    """A value as a message quotes it."""
    if isinstance(field.raw, dict | list):
        return "a map" if isinstance(field.raw, dict) else "a list"
    if isinstance(field.raw, str) and not isinstance(field.raw, Bare):
        return "text of several lines" if "\n" in field.raw.strip() else f'the string "{field.raw.strip()}"'
    return field.text or "empty"


def value_text(value: object) -> str:
    return "nothing" if value is None else inline(value)


def in_other_versions(entry: Entry | None, release: Release) -> Advice | None:
    if entry is None or release.version in entry.versions:
        return None
    versions = f"{release.product.name} {entry.versions}"
    if release.product.releases[-1] not in entry.versions:
        return Advice(f"{release} no longer has it", f"remove it: only {versions} reads it")
    return Advice(f"{release} does not have it", f"remove it, or run {versions}")


def together(owner: str, release: Release, unread: Iterable[tuple[str, Field, Advice]]) -> Findings:
    """One finding for all the keys that are unread for one reason."""
    groups: Mapping[Advice, list[tuple[str, Field]]] = defaultdict(list)
    for key, field, advice in sorted(unread, key=lambda each: each[0]):
        groups[advice].append((key, field))
    for advice, group in groups.items():
        message = f"{owner} ignores {listing(key for key, _ in group)}"
        if advice.why:
            yield FindingAt(group[0][1], f"{message}: {advice.why}", advice.fix)
        else:
            yield FindingAt(group[0][1], message, advice.fix, unknown_to=release)


def names_of(queues: Iterable[VolcanoQueue]) -> str:
    return listing(queue.name for queue in queues)


def in_each(places: Sequence[Field], message: str, fix: str, severity: Severity | None = None) -> FindingAt:
    """One finding about several queues."""
    return FindingAt(places[0], message, fix, severity, places[1:])
