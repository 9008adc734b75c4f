"""What a server or a deploying tool also sets. It is compared only where people have written both sides."""

from typing import Any

from gangplan.diff.meaning import ASSIGNED_TO_SERVICES, Body
from gangplan.diff.vocabulary import listed, without_bookkeeping
from gangplan.diff.workload_kind import workload_diff
from gangplan.kube import kinds
from gangplan.kube.field import Resource
from gangplan.kube.objects import normalised

_TEXT_MAPS = ("annotations", "labels")


def as_written(resource: Resource, *, by_a_spec: bool) -> Body:
    """In the shape of the object. What gangplan derives from a spec is left to the comparison of its sources."""
    body = dict(resource.raw) if by_a_spec else normalised(resource.raw)
    metadata = {key: resource.metadata[key].raw for key in ("finalizers", "ownerReferences")}
    for section in _TEXT_MAPS:
        entries = resource.metadata[section].text_map.items()
        metadata[section] = {key: text for key, text in entries if key.startswith(listed("steers_a_tool"))} or None
    written: Body = {"metadata": {key: value or None for key, value in metadata.items()}}
    if resource.id.group_kind == kinds.SERVICE:
        spec = resource["spec"]
        return written | {"spec": {key: spec[key].raw for key in ASSIGNED_TO_SERVICES if spec[key].text != "None"}}
    if not by_a_spec:
        written["replicas"] = workload_diff(resource.id.group_kind).take_autoscaled(body)
    return written | {"spec": _nested_bookkeeping(body.get("spec"), "spec")}


def _nested_bookkeeping(tree: Any, key: str) -> Any:
    """In a pod template even such a label restarts the pods, and a selector may match it."""
    if isinstance(tree, list):
        tree = {f"#{number}": item for number, item in enumerate(tree, start=1)}
    if not isinstance(tree, dict):
        return None
    if key in _TEXT_MAPS:
        compared = without_bookkeeping(tree)
        return {name: text for name, text in tree.items() if name not in compared and "gangplan/" not in name} or None
    return {name: found for name, item in tree.items() if (found := _nested_bookkeeping(item, name))} or None
