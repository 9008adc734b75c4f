"""The rules. Each reads the view, so it guards specs and plain manifests alike.

A rule is a function under `@rule`, in any module of this package. Its examples are in `examples/`.
A subpackage with an `apply_to(cluster)` that says no is not even imported, which saves the time of loading it.
"""

import pkgutil
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from importlib import import_module
from types import ModuleType

from gangplan.findings import Finding, did_you_mean
from gangplan.rules.engine import Check, run_checks
from gangplan.rules.example_files import examples
from gangplan.view.cluster import Cluster


@cache
def all_checks() -> Sequence[Check]:
    return _checks(None)


def check_cluster(cluster: Cluster, ignored: Collection[str] = ()) -> list[Finding]:
    return list(run_checks(_checks(cluster), cluster, ignored))


def unknown_rule(rule_id: str) -> tuple[str, str] | None:
    """A message and a fix if no rule has this id. The rules about specs are known here by their examples."""
    if any(check.rule.id == rule_id for check in all_checks()) or rule_id in examples():
        return None
    return f"there is no rule {rule_id}", did_you_mean(rule_id, examples(), "gangplan rules lists them")


def _checks(cluster: Cluster | None) -> list[Check]:
    values = (value for module in _modules(__name__, cluster) for value in vars(module).values())
    return sorted({value for value in values if isinstance(value, Check)}, key=lambda check: check.rule.id)


def _modules(name: str, cluster: Cluster | None) -> Iterator[ModuleType]:
    yield (module := import_module(name))
    apply_to = getattr(module, "apply_to", None)
    if cluster is None or apply_to is None or apply_to(cluster):
        for inner in _names_in(module):
            yield from _modules(inner, cluster)


@cache
def _names_in(module: ModuleType) -> list[str]:
    return [each.name for each in pkgutil.iter_modules(getattr(module, "__path__", ()), f"{module.__name__}.")]
