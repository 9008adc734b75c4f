"""The rules. Each reads the view, so it guards specs and plain manifests alike.

A rule is a function under `@rule`, in any module of this package or of a home's `rules`. Its examples are in the
`examples` folder beside it.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from importlib import import_module
from pkgutil import walk_packages
from types import ModuleType

from gangplan.findings import Finding, did_you_mean
from gangplan.registry import home_modules
from gangplan.rules.engine import Check, run_checks
from gangplan.rules.example_files import examples
from gangplan.view.cluster import Cluster


@cache
def all_checks() -> Sequence[Check]:
    values = (value for module in rule_modules() for value in vars(module).values())
    return sorted(dict.fromkeys(each for each in values if isinstance(each, Check)), key=lambda check: check.rule.id)


def check_cluster(cluster: Cluster, ignored: Collection[str] = ()) -> list[Finding]:
    return list(run_checks(all_checks(), cluster, ignored))


def unknown_rule(rule_id: str) -> tuple[str, str] | None:
    """A message and a fix if no rule has this id. The rules about specs are known here by their examples."""
    if any(check.rule.id == rule_id for check in all_checks()) or rule_id in examples():
        return None
    return f"there is no rule {rule_id}", did_you_mean(rule_id, examples(), "gangplan rules lists them")


def rule_modules() -> Iterator[ModuleType]:
    for name in (__name__, *home_modules("rules").values()):
        yield (package := import_module(name))
        yield from (import_module(each.name) for each in walk_packages(getattr(package, "__path__", ()), f"{name}."))
