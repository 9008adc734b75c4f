"""What the catalogue says of fields, labels and names, for all products together."""

from functools import cache
from typing import Any

from gangplan.catalogue.loading import PRODUCTS, product


@cache
def listed(name: str) -> tuple[str, ...]:
    """One of the lists in kubernetes/comparison.yaml, after what the products add to it."""
    added = (entry for each in PRODUCTS for entry in product(each).comparison.get(name, ()))
    return (*added, *product("kubernetes").comparison[name])


def short_name(key: str) -> str:
    tables = (product(each).short_names for each in (*PRODUCTS, "kubernetes"))
    return next((names[key] for names in tables if key in names), key)


def without_bookkeeping(entries: dict[str, Any]) -> dict[str, Any]:
    """Labels or annotations, less those by which tools track an object."""
    return {key: value for key, value in entries.items() if not key.startswith(listed("bookkeeping"))}
