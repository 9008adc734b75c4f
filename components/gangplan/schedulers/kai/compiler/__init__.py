"""A spec as KAI's objects."""

from collections.abc import Callable

from gangplan.compiler.compilation import Compilation, ignore_annotations
from gangplan.compiler.draft import ANNOTATIONS, LABELS, Draft
from gangplan.compiler.scheduler import SchedulerCompiler
from gangplan.schedulers.kai.compiler.queues import KaiQueues
from gangplan.schedulers.kai.names import (
    KAI_PREFERRED_LEVEL,
    KAI_QUEUE_KEY,
    KAI_REQUIRED_LEVEL,
    KAI_SCHEDULER,
    KAI_TOPOLOGY_KEY,
)
from gangplan.source.tree import KeyPath
from gangplan.spec import Placement, Queue, Topology
from gangplan.spec.rules import UNSUPPORTED_KEY


class KaiCompiler(SchedulerCompiler):
    scheduler_name = KAI_SCHEDULER
    queue_label = KAI_QUEUE_KEY

    def compile_topology(self, compilation: Compilation, name: str, topology: Topology) -> None:
        entry = ("topologies", name)
        compilation.emit(
            "kai-topology",
            entry,
            origins={("spec",): entry},
            name=name,
            annotations=ignore_annotations(topology.ignore),
            levels=topology.levels,
            aliases=compilation.spec.release("kai").has("level-aliases"),
        )

    def queue_compiler(self, compilation: Compilation) -> Callable[[str, Queue], None]:
        return KaiQueues(compilation).compile

    def place(self, draft: Draft, queue: str) -> None:
        """The pod-grouper reads labels and annotations, whatever an operator's setting."""
        draft.put(LABELS, KAI_QUEUE_KEY, queue, because=("queue",))
        if not draft.forced_scheduler:
            # Pods outside the roles stay with the default scheduler: KAI never runs a pod that is in no subgroup.
            for role in draft.roles:
                draft.put_on_pods(role, ("spec",), "schedulerName", KAI_SCHEDULER, because=("queue",))
        if draft.workload.scoring:
            fix = "remove scoring; on KAI a SchedulingShard's placementStrategy decides"
            draft.report(UNSUPPORTED_KEY, ("scoring",), "KAI cannot pack or spread one job alone", fix)
        if draft.workload.placement:
            _annotate(draft, ANNOTATIONS, draft.workload.placement, ("placement",))
        for role, placement, at in draft.supported_role_placements("kai", "group-topology"):
            _annotate(draft, (*role.template.path, *ANNOTATIONS), placement, at)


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
