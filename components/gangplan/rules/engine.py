"""How a rule is declared, and how what it finds in an object gets its place in the user's files."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from gangplan.catalogue import Release
from gangplan.findings import Finding, Rule, Severity
from gangplan.kube.field import Field
from gangplan.kube.keys import IGNORE_PREFIX
from gangplan.rules.newer_releases import as_unknown
from gangplan.source.passwords import secrets_in, without_secrets
from gangplan.view.cluster import Cluster


class FindingAt(NamedTuple):
    """A finding at a field, as a rule gives it. The engine adds the rule, the object and the line."""

    at: Field
    message: str
    fix: str
    severity: Severity | None = None
    """For a case that is milder than its rule."""
    others: Sequence[Field] = ()
    """The same finding in further objects. It is reported at the first that does not silence the rule."""
    unknown_to: Release | None = None
    """For a name that is merely not in the catalogue. If this release is newer than that, it is only a warning."""


Findings = Iterator[FindingAt]
Search = Callable[[Cluster], Iterable[FindingAt]]


@dataclass(eq=False)
class Check:
    rule: Rule
    search: Search


def rule(
    id: str, severity: Severity, *, summary: str, reason: str, sources: Iterable[str]
) -> Callable[[Search], Check]:
    return lambda search: Check(Rule(id, severity, summary, reason, tuple(sources)), search)


def case_of(shared: Rule) -> Callable[[Search], Check]:
    """A search for what is particular to one scheduler or kind, under a rule that is declared elsewhere."""
    return lambda search: Check(shared, search)


def run_checks(checks: Iterable[Check], cluster: Cluster, ignored: Collection[str] = ()) -> Iterator[Finding]:
    secrets = cache(lambda resource: list(secrets_in(resource.raw)))
    for check in checks:
        if check.rule.id in ignored:
            continue
        seen = set()
        for finding in map(_allowing_for_newer_releases, check.search(cluster)):
            at = next((each for each in (finding.at, *finding.others) if not _is_silenced(check.rule, each)), None)
            if at is None:
                continue
            resource, position = at.resource, at.position
            # One line of a spec can end up in many objects, such as every policy that inherits it.
            cause = (position, finding.fix if cluster.from_spec and position else (resource.id, finding.message))
            if cause not in seen:
                seen.add(cause)
                severity = finding.severity or check.rule.severity
                known = secrets(resource)
                message, fix = (without_secrets(words, known, at.path) for words in (finding.message, finding.fix))
                yield Finding(check.rule.id, severity, message, fix, str(resource.id), position)


def _allowing_for_newer_releases(finding: FindingAt) -> FindingAt:
    if not (finding.unknown_to and finding.unknown_to.is_newer):
        return finding
    message, fix = as_unknown(finding.unknown_to, finding.message, finding.fix)
    return finding._replace(message=message, fix=fix, severity=Severity.WARNING)


def _is_silenced(rule: Rule, at: Field) -> bool:
    return bool(at.resource.annotations[IGNORE_PREFIX + rule.id].text.strip())
