"""Comparing amounts of resources, and putting them into words."""

from collections.abc import Iterable

from gangplan.findings import listing
from gangplan.kube.quantity import Resources, format_quantity


def beyond_where_set(amounts: Resources, bound: Resources) -> list[str]:
    return sorted(name for name, amount in amounts.items() if name in bound and amount > bound[name])


def in_words(amounts: Resources, names: Iterable[str]) -> str:
    """`8 cpu and no nvidia.com/gpu`."""
    return listing(f"{format_quantity(name, amounts[name]) if name in amounts else 'no'} {name}" for name in names)
