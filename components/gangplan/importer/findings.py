"""The findings of `import`, placed and grouped."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from gangplan.findings import Finding, Rule, listing
from gangplan.kube.field import Field, Resource


def finding_at(rule: Rule, at: Field, message: str, fix: str) -> Finding:
    return rule.finding(message, fix, at.position, str(at.resource.id))


def name_of(resource: Resource) -> str:
    """One that the server is to name goes by the start of that name."""
    return str(resource.id._replace(name=resource.name or resource.metadata["generateName"].text)) or "an object"


def grouped(
    rule: Rule, cases: Iterable[tuple[Resource, str]], verb: str, fix: str, *, most: int = 6
) -> Iterator[Finding]:
    """One finding for all the objects that share a reason, since a dump can hold thousands."""
    by_reason: defaultdict[str, list[Resource]] = defaultdict(list)
    for resource, reason in cases:
        by_reason[reason].append(resource)
    for reason, resources in by_reason.items():
        resources.sort(key=lambda resource: resource.id)
        names = listing(map(name_of, resources), most)
        yield finding_at(rule, resources[0], f"{names} {'are' if resources[1:] else 'is'} {verb}: {reason}", fix)
