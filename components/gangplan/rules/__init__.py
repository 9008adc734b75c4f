"""The rules. Each reads the view, so it guards specs and plain manifests alike.

A rule is a function under `@rule`, in any module of this package. Its examples are in `examples/`.
"""

import pkgutil
from collections.abc import Collection, Sequence
from functools import cache
from importlib import import_module

from gangplan.findings import Finding, did_you_mean
from gangplan.rules.engine import Check, run_checks
from gangplan.rules.example_files import examples
from gangplan.view.cluster import Cluster


@cache
def all_checks() -> Sequence[Check]:
    modules = (import_module(module.name) for module in pkgutil.walk_packages(__path__, f"{__name__}."))
    checks = {value for module in modules for value in vars(module).values() if isinstance(value, Check)}
    return sorted(checks, key=lambda check: check.rule.id)


def check_cluster(cluster: Cluster, ignored: Collection[str] = ()) -> list[Finding]:
    return list(run_checks(all_checks(), cluster, ignored))


def unknown_rule(rule_id: str) -> tuple[str, str] | None:
    """A message and a fix if no rule has this id. The rules about specs are known here by their examples."""
    if any(check.rule.id == rule_id for check in all_checks()) or rule_id in examples():
        return None
    return f"there is no rule {rule_id}", did_you_mean(rule_id, examples(), "gangplan rules lists them")
