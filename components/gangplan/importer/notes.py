"""What `import` has to say about its own work."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from gangplan.findings import Finding, Rule, Severity, listing
from gangplan.kube.field import Field, Resource

KEPT_AS_IS = Rule(
    "kept-as-is",
    Severity.INFO,
    "An object is under extraObjects.",
    "The spec's own keys would not give the same object back.",
)
LEFT_ALONE = Rule(
    "left-alone",
    Severity.INFO,
    "An object is not in the spec.",
    "Something else makes it, and would fight with gangplan over it.",
)
NOT_CARRIED_OVER = Rule(
    "not-carried-over",
    Severity.WARNING,
    "A setting is not in the spec.",
    "It has no effect, and might gain one there, or the spec has no place for it.",
)
ASSUMED_SETTING = Rule(
    "assumed-setting",
    Severity.WARNING,
    "The spec states something that the input does not.",
    "A spec needs versions and an operator's setting, and a part of a cluster may not show them.",
)
SECRET_FROM_ENV = Rule(
    "secret-from-env",
    Severity.WARNING,
    "A password was replaced by an environment variable.",
    "A spec is meant to be committed.",
)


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
