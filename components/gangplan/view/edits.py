"""Which parts of a workload are read only when it starts."""

from collections.abc import Mapping
from typing import Any

from gangplan.kube.edits import one_spelling
from gangplan.kube.field import Resource
from gangplan.source.tree import plain
from gangplan.view.scheduler import SchedulerView


def fixed_except(body: Mapping[str, Any], *live: str) -> dict[str, Any]:
    """Its queue, priority and placement, and all its `spec` but the `live` paths, in which `*` is any key or item."""
    resource = Resource(body)
    spec = plain(resource["spec"].raw)
    for path in live:
        _remove(spec, *path.split("."))
    keys = [key for each in SchedulerView.registered().values() for key in each.keys_read_at_start]
    metadata = {
        section: {key: found.text for key in keys if (found := resource.metadata[section][key])}
        for section in ("labels", "annotations")
    }
    return {"metadata": metadata, "spec": one_spelling(spec, (("protocol", "TCP"),))}


def _remove(tree: Any, step: str, *rest: str) -> None:
    children = dict(enumerate(tree)) if isinstance(tree, list) else tree if isinstance(tree, dict) else {}
    for key in [key for key in children if step in (key, "*")]:
        if rest:
            _remove(children[key], *rest)
        else:
            del children[key]
