"""Kinds of resources."""

from functools import cache

from gangplan.catalogue.loading import product
from gangplan.registry import SCHEDULERS


def is_gpu(resource: str) -> bool:
    return resource in product("kubernetes").resources["gpus"]


def is_accelerator(resource: str) -> bool:
    return "/" in resource and not resource.startswith(product("kubernetes").resources["not-accelerators"])


@cache
def is_shared_device(resource: str) -> bool:
    """Whether a scheduler hands it out by rules of its own, so that what a node lists says little."""
    return any(resource.startswith(product(name).resources.get("shared-devices", ())) for name in SCHEDULERS)
