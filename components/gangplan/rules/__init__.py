"""The rules. Each reads the view, so it guards specs and plain manifests alike.

A rule is a function under `@rule`, in any module of this package. Its examples are in `examples/`.
"""

import pkgutil
from collections.abc import Collection, Sequence
from functools import cache
from importlib import import_module

from gangplan.findings import Finding
from gangplan.rules.engine import Check, run_checks
from gangplan.view.cluster import Cluster


@cache
def all_checks() -> Sequence[Check]:
    modules = (import_module(module.name) for module in pkgutil.walk_packages(__path__, f"{__name__}."))
    checks = {value for module in modules for value in vars(module).values() if isinstance(value, Check)}
    return sorted(checks, key=lambda check: check.rule.id)


def check_cluster(cluster: Cluster, ignored: Collection[str] = ()) -> list[Finding]:
    return list(run_checks(all_checks(), cluster, ignored))
