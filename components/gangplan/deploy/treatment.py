"""How each kind of object must be created, changed and deleted."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from gangplan.compiler import Manifest
from gangplan.deploy.desired import RAY_FINGERPRINT
from gangplan.kube import kinds
from gangplan.kube.field import Resource
from gangplan.schedulers.kai.names import KAI_TOPOLOGY
from gangplan.schedulers.volcano.names import VOLCANO_JOB, VOLCANO_POD_GROUP, VOLCANO_QUEUE
from gangplan.source.tree import value_at
from gangplan.spec import Spec
from gangplan.workloads.kuberay.names import RAY_API_GROUP
from gangplan.workloads.kuberay.shape import RayShape


@dataclass(eq=False)
class Treatment:
    protect: bool = False
    patched: str | None = None
    """The field that a second resource, a Patch, keeps up to date. The first only creates and deletes the object."""
    replace_on: tuple[str, ...] = ()
    replacement_trigger: int | None = None
    """A value whose change replaces the object, where no path can say so."""
    ignore: tuple[str, ...] = ()
    force: bool = False
    """Take fields from another manager instead of failing."""
    needs_queues: bool = False
    """Volcano's webhook judges it by queues that the same run may not have created or changed yet."""
    guard_edits: bool = False
    wait_until_ready: bool = True


_BY_KIND = {
    VOLCANO_POD_GROUP: Treatment(needs_queues=True),
    VOLCANO_JOB: Treatment(needs_queues=True),
    kinds.PRIORITY_CLASS: Treatment(replace_on=kinds.facts_of(kinds.PRIORITY_CLASS).immutable),
}
# The ignored fields never change, but can seem to after an import, and the provider would replace the object for them.
_OF_A_SCHEDULER = {
    # The provider replaces a ConfigMap whose data changes, unless its owner says otherwise. A Patch never does.
    "ConfigMap": Treatment(patched="data"),
    "ClusterRoleBinding": Treatment(ignore=("roleRef",)),
    "Deployment": Treatment(ignore=("spec.selector",)),
    "Service": Treatment(ignore=("spec.clusterIP", "spec.clusterIPs"), wait_until_ready=False),
}


def treatment_of(manifest: Manifest, spec: Spec, parent_queues: Collection[str]) -> Treatment:
    treatment = replace(_by_role(manifest, spec, parent_queues), protect=spec.protect and manifest.is_protectable)
    if spec.adopt:
        # Pulumi cannot replace what it imports. A change that needs it is refused, by the server or by the guard.
        is_ray = manifest.id.group == RAY_API_GROUP
        return replace(treatment, replace_on=(), replacement_trigger=None, force=True, guard_edits=is_ray)
    return treatment


def _by_role(manifest: Manifest, spec: Spec, parent_queues: Collection[str]) -> Treatment:
    section, kind = manifest.entry[0], manifest.id.group_kind
    if section in ("policies", "volcano"):
        return _OF_A_SCHEDULER.get(manifest.id.kind, Treatment())
    if kind == VOLCANO_QUEUE:
        # Creating and deleting must follow the tree. Changes must not: to shrink, children go before their parent.
        in_tree = manifest.id.name in parent_queues or value_at(manifest.body, ("spec", "parent")) not in (None, "root")
        return Treatment(patched="spec", needs_queues=True) if in_tree else Treatment()
    if section == "ray" and manifest.id.group == RAY_API_GROUP:
        return _of_ray(manifest, spec.ray[str(manifest.entry[1])].on_immutable_change == "replace")
    if kind == KAI_TOPOLOGY:
        return _of_kai_topology(manifest)
    return _BY_KIND.get(kind, Treatment())


def _of_kai_topology(manifest: Manifest) -> Treatment:
    """An alias is edited in place. A path for a new last level would cover its alias, so the count is a trigger."""
    count = len(list(Resource(manifest.body)["spec"]["levels"]))
    return Treatment(replace_on=("spec.levels[*].nodeLabel", f"spec.levels[{count}]"), replacement_trigger=count)


def _of_ray(manifest: Manifest, may_replace: bool) -> Treatment:
    autoscaled = manifest.id.kind == "RayCluster" and RayShape.of(Resource(manifest.body)).autoscaling
    return Treatment(
        replace_on=(annotation_path(RAY_FINGERPRINT),) if may_replace else (),
        ignore=("spec.workerGroupSpecs[*].replicas", "spec.workerGroupSpecs[*].scaleStrategy") if autoscaled else (),
        force=autoscaled,  # by writing one count, the autoscaler becomes the manager of the whole list
        guard_edits=not may_replace,
    )


def annotation_path(key: str) -> str:
    return f'metadata.annotations["{key}"]'
