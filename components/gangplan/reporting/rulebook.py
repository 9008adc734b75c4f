"""All rules, whichever layer reports them."""

from collections.abc import Iterator
from importlib import import_module
from itertools import chain

from gangplan.catalogue import product
from gangplan.findings import Rule, Severity
from gangplan.rules import all_checks, rule_modules

_OTHER_MODULES = ("gangplan.source.reader", "gangplan.inputs.templates", "gangplan.spec.rules")
"""Those outside the `rules` packages that declare rules."""


def all_rules() -> list[Rule]:
    return sorted(set(_rules()), key=lambda rule: rule.id)


def rule_named(rule_id: str) -> Rule:
    return next(rule for rule in _rules() if rule.id == rule_id)


def can_be_silenced(rule: Rule) -> bool:
    """Not an error that keeps a file from being read or compiled, since what follows it goes unchecked."""
    return rule.severity is not Severity.ERROR or any(check.rule is rule for check in all_checks())


def link_to(source: str) -> str:
    """A rule's `<project>:<path>`, at the newest release that gangplan supports."""
    project, _, path = source.partition(":")
    upstream = product(project)
    tag = upstream.releases[-1] if upstream.releases else "master"
    return f"https://github.com/{upstream.repository}/blob/{tag}{upstream.prerelease}/{path}"


def _rules() -> Iterator[Rule]:
    """Lazily, so that looking up a rule about manifests does not load the spec's models."""
    yield from (check.rule for check in all_checks())
    for module in chain(rule_modules(), map(import_module, _OTHER_MODULES)):
        yield from (value for value in vars(module).values() if isinstance(value, Rule))
