"""Typed, checked scheduling configuration for GPU clusters.

The public Python API is what this module exports, and the models in `gangplan.spec`.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from gangplan.api import check, render
    from gangplan.components import (
        Queue,
        RayWorkload,
        Scheduling,
        SchedulingPolicy,
        Topology,
        VolcanoScheduler,
        Workload,
    )
    from gangplan.findings import Finding, InputError
    from gangplan.spec import Spec

__all__ = [
    "Finding",
    "InputError",
    "Queue",
    "RayWorkload",
    "Scheduling",
    "SchedulingPolicy",
    "Spec",
    "Topology",
    "VolcanoScheduler",
    "Workload",
    "check",
    "render",
]

_NOT_COMPONENTS = {"check": "api", "render": "api", "Finding": "findings", "InputError": "findings", "Spec": "spec"}


def __getattr__(name: str) -> Any:
    """Imports on first use: the command line must not pay a second for Pulumi."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_NOT_COMPONENTS.get(name, 'components')}"), name)
