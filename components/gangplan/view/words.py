"""Amounts in a verdict's reasons."""

from collections.abc import Iterable
from decimal import Decimal

from gangplan.findings import counted, listing
from gangplan.kube.quantity import format_quantity


def amount_of(resource: str, amount: Decimal) -> str:
    return f"{format_quantity(resource, amount)} {resource}"


def pods_of(count: int, names: Iterable[str]) -> str:
    return f"{counted(count, 'pod')} of {listing(names)}"


def scarcest_first(resources: Iterable[str]) -> list[str]:
    """When several resources run short, the accelerator is the one to name."""
    return sorted(resources, key=lambda name: (name != "gpu" and "/" not in name, name))
