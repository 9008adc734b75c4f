"""Ray on KAI, whose pod-grouper reads labels and annotations whatever the operator's setting."""

from gangplan.schedulers.kai.names import (
    KAI_PREFERRED_LEVEL,
    KAI_QUEUE_KEY,
    KAI_REQUIRED_LEVEL,
    KAI_SCHEDULER,
    KAI_TOPOLOGY_KEY,
)
from gangplan.source.tree import KeyPath
from gangplan.spec import Kai, KubeRay, Placement
from gangplan.spec.rules import UNSUPPORTED_KEY
from gangplan.workloads.kuberay.compiler.draft import Draft


def place_on_kai(draft: Draft, queue: str, kai: Kai, kuberay: KubeRay) -> None:
    draft.put(("metadata", "labels"), KAI_QUEUE_KEY, queue, because=("queue",))
    if kuberay.batch_scheduler == "none":
        # A RayJob's submitter stays with the default scheduler: KAI never runs a pod that is in no subgroup.
        for group in draft.shape.groups:
            draft.put_on_pods(group, ("spec",), "schedulerName", KAI_SCHEDULER, because=("queue",))
    if draft.workload.scoring:
        fix = "remove scoring; on KAI a SchedulingShard's placementStrategy decides"
        draft.refuse(UNSUPPORTED_KEY, ("scoring",), "KAI cannot pack or spread one job alone", fix)
    if draft.workload.placement:
        _annotate(draft, ("metadata", "annotations"), draft.workload.placement, ("placement",))
    for group, placement, at in draft.group_placements():
        if kai.upstream.has("group-topology"):
            _annotate(draft, (*group.template.path, "metadata", "annotations"), placement, at)
        else:
            message = f"placement per group needs {kai.upstream.needs('group-topology')}"
            draft.refuse(UNSUPPORTED_KEY, at, message, "upgrade KAI, or place the whole gang")


def _annotate(draft: Draft, place: KeyPath, placement: Placement, at: KeyPath) -> None:
    if not (topology := draft.topology(placement, "kai", at)):
        return
    draft.put(place, KAI_TOPOLOGY_KEY, placement.topology, because=(*at, "topology"))
    for key, name, annotation in (
        ("required", placement.required, KAI_REQUIRED_LEVEL),
        ("preferred", placement.preferred, KAI_PREFERRED_LEVEL),
    ):
        if name and (level := draft.level(topology, name, (*at, key))):
            draft.put(place, annotation, level.label, because=(*at, key))
