"""What a server or a deploying tool also sets. It is compared only where people have written both sides."""

from typing import Any

from gangplan.diff.bookkeeping import without_bookkeeping
from gangplan.diff.defaults import maps_at
from gangplan.diff.meaning import ASSIGNED_TO_SERVICES, Body
from gangplan.kube import kinds
from gangplan.kube.field import Resource
from gangplan.kube.objects import normalised
from gangplan.schedulers.volcano.names import EXTENSIONS, SHARES_NODES
from gangplan.workloads.kuberay.names import RAY_KINDS
from gangplan.workloads.kuberay.shape import RayShape

_STEERS_A_TOOL = (
    *("argocd.argoproj.io/compare-options", "argocd.argoproj.io/hook", "argocd.argoproj.io/sync-"),
    *("helm.sh/hook", "helm.sh/resource-policy"),
    *(f"kustomize.toolkit.fluxcd.io/{key}" for key in ("force", "prune", "reconcile", "ssa", "substitute")),
    *("config.kubernetes.io/depends-on", "config.kubernetes.io/local-config", "helm.toolkit.fluxcd.io/driftDetection"),
    *(EXTENSIONS, SHARES_NODES),
)
_TEXT_MAPS = ("annotations", "labels")


def as_written(resource: Resource, *, by_a_spec: bool) -> Body:
    """In the shape of the object. What gangplan derives from a spec is left to the comparison of its sources."""
    body = normalised(resource.raw)
    metadata = {key: resource.metadata[key].raw for key in ("finalizers", "ownerReferences")}
    for section in _TEXT_MAPS:
        entries = resource.metadata[section].text_map.items()
        metadata[section] = {key: text for key, text in entries if key.startswith(_STEERS_A_TOOL)} or None
    written = {"metadata": {key: value or None for key, value in metadata.items()}}
    if resource.id.group_kind == kinds.SERVICE:
        spec = resource["spec"]
        return written | {"spec": {key: spec[key].raw for key in ASSIGNED_TO_SERVICES if spec[key].text != "None"}}
    if not by_a_spec and resource.id.group_kind in RAY_KINDS and (shape := RayShape.of(Resource(body))).autoscaling:
        groups = maps_at(shape.spec.raw, "workerGroupSpecs.*")
        written["replicas"] = {str(group.get("groupName")): group.get("replicas") or None for group in groups}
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
