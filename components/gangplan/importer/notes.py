"""The findings of `import`, placed and grouped."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from gangplan.findings import Finding, Rule, listing
from gangplan.kube.field import Field, Resource


def note(rule: Rule, at: Field, message: str, fix: str) -> Finding:
    return rule.finding(message, fix, at.position, str(at.resource.id))


def grouped(rule: Rule, cases: Iterable[tuple[Resource, str]], verb: str, fix: str) -> Iterator[Finding]:
    """One finding for all the objects that share a reason, since a dump can hold thousands."""
    by_reason: defaultdict[str, list[Resource]] = defaultdict(list)
    for resource, reason in cases:
        by_reason[reason].append(resource)
    for reason, resources in by_reason.items():
        resources.sort(key=lambda resource: resource.id)
        names = listing(str(resource.id) for resource in resources)
        yield note(rule, resources[0], f"{names} {'are' if resources[1:] else 'is'} {verb}: {reason}", fix)
