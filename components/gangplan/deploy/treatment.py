"""How each kind of object must be created, changed and deleted."""

from collections.abc import Collection
from dataclasses import dataclass

from gangplan.compiler import Manifest
from gangplan.deploy.desired import RAY_FINGERPRINT
from gangplan.kube.field import Resource
from gangplan.kube.ray import RayShape
from gangplan.source.tree import value_at
from gangplan.spec import Spec

VOLCANO_QUEUE = ("scheduling.volcano.sh", "Queue")
_CHECKED_AGAINST_QUEUES = (("scheduling.volcano.sh", "PodGroup"), ("batch.volcano.sh", "Job"))
_IMMUTABLE = {
    ("kai.scheduler", "Topology"): ("spec.levels",),
    ("scheduling.k8s.io", "PriorityClass"): ("value", "preemptionPolicy"),
}
_PROTECTED = ("queues", "topologies", "priorityClasses", "policies", "volcano")


@dataclass(frozen=True)
class Treatment:
    protect: bool = False
    patched: str | None = None
    """The field that a second resource, a Patch, keeps up to date. The first only creates and deletes the object."""
    replace_on: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    """Fields that someone else changes. Their manager's hold on the list around them is overridden."""
    needs_queues: bool = False
    """Volcano's webhook judges it by queues that the same run may not have created or changed yet."""
    guard_edits: bool = False
    wait_until_ready: bool = True


def treatment_of(manifest: Manifest, spec: Spec, parent_queues: Collection[str]) -> Treatment:
    kind = manifest.id[:2]
    protect = spec.protect and manifest.entry[0] in _PROTECTED
    if kind == ("", "ConfigMap") and manifest.entry[0] == "policies":
        # The provider replaces a ConfigMap whose data changes, unless its owner says otherwise. A Patch never does.
        return Treatment(protect, patched="data")
    if kind == ("", "Service") and manifest.entry[0] == "policies":
        return Treatment(protect, wait_until_ready=False)  # it serves only metrics
    if kind == VOLCANO_QUEUE:
        # Creating and deleting must follow the tree. Changes must not: to shrink, children go before their parent.
        in_tree = manifest.id.name in parent_queues or value_at(manifest.body, ("spec", "parent")) not in (None, "root")
        return Treatment(protect, patched="spec", needs_queues=True) if in_tree else Treatment(protect)
    if manifest.entry[0] == "ray" and manifest.id.group == "ray.io":
        return _ray_treatment(manifest, spec.ray[str(manifest.entry[1])].on_immutable_change == "replace")
    return Treatment(protect, replace_on=_IMMUTABLE.get(kind, ()), needs_queues=kind in _CHECKED_AGAINST_QUEUES)


def _ray_treatment(manifest: Manifest, replace: bool) -> Treatment:
    autoscaled = manifest.id.kind == "RayCluster" and RayShape.of(Resource(manifest.body)).autoscaling
    return Treatment(
        replace_on=(annotation_path(RAY_FINGERPRINT),) if replace else (),
        ignore=("spec.workerGroupSpecs[*].replicas", "spec.workerGroupSpecs[*].scaleStrategy") if autoscaled else (),
        guard_edits=not replace,
    )


def annotation_path(key: str) -> str:
    return f'metadata.annotations["{key}"]'
