"""Kinds of resources."""

from gangplan.catalogue.loading import product


def is_accelerator(resource: str) -> bool:
    return "/" in resource and not resource.startswith(product("kubernetes").resources["not-accelerators"])
