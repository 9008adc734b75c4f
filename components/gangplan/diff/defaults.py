"""What the API server, a CRD or a webhook fills in. Both sides get it, so that writing a default out is no change."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from gangplan.catalogue import product
from gangplan.catalogue.kinds import Defaults
from gangplan.kube import kinds
from gangplan.source.tree import value_at


def fill_object(kind: kinds.GroupKind, body: dict[str, Any]) -> None:
    _fill(body, kinds.facts_of(kind).defaults)


def fill_built_in_pod(body: dict[str, Any]) -> None:
    for path in ("spec", "spec.template.spec", "spec.jobTemplate.spec.template.spec"):
        for pod in (each for each in maps_at(body, path) if "containers" in each):
            _fill(pod, product("kubernetes").part_defaults["built-in-pod"])


def fill_pod(pod: dict[str, Any]) -> None:
    defaults = product("kubernetes").part_defaults
    _fill(pod, defaults["pod"])
    if account := pod.pop("serviceAccount", None):  # the older spelling, which the server mirrors
        pod.setdefault("serviceAccountName", account)
    for container in (*maps_at(pod, "containers.*"), *maps_at(pod, "initContainers.*")):
        _fill(container, defaults["container"])
        name = str(container.get("image")).rpartition("/")[2]
        is_pinned = ":" in name and not name.endswith(":latest")
        container.setdefault("imagePullPolicy", "IfNotPresent" if is_pinned else "Always")


def maps_at(tree: Any, path: str) -> Iterator[dict[str, Any]]:
    """The maps at a dotted path, in which `*` is each item of a list."""
    key, _, rest = path.partition(".")
    if not key:
        if isinstance(tree, dict):
            yield tree
    elif key != "*":
        yield from maps_at(value_at(tree, (key,)), rest)
    elif isinstance(tree, list):
        yield from (found for item in tree for found in maps_at(item, rest))


def _fill(tree: dict[str, Any], defaults: Defaults) -> None:
    for path, values in defaults.items():
        for found in maps_at(tree, path):
            found.update({key: deepcopy(value) for key, value in values.items() if key not in found})
