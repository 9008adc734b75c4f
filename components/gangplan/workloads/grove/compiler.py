"""PodCliqueSets in a spec. They get a queue and a priority; Grove has its own words for topology."""

from collections.abc import Iterable
from typing import Any

from gangplan.compiler.draft import ANNOTATIONS, LABELS, Draft
from gangplan.compiler.placer import Placer
from gangplan.compiler.scheduler import SchedulerCompiler
from gangplan.compiler.workload_kind import KindCompiler
from gangplan.kube.field import Field
from gangplan.schedulers.kai.names import KAI_QUEUE_KEY, KAI_SCHEDULER
from gangplan.schedulers.volcano.names import BASE_SCHEDULER
from gangplan.view.workload import Role
from gangplan.workloads.grove.view.shape import QUEUE_ANNOTATION


def _send_to(draft: Draft, scheduler: str) -> None:
    template = draft.resource["spec"]["template"]
    draft.refuse_placement("Grove has topologies of its own", "on KAI write a topologyConstraint in the manifest")
    for clique in template["cliques"]:
        draft.put(clique["spec"]["podSpec"].path, "schedulerName", scheduler, because=("queue",))
    if priority := draft.workload.priority_class:
        draft.put(template.path, "priorityClassName", priority, because=("priorityClass",))


class GroveVolcanoPlacer(Placer):
    scheduler = "volcano"

    def place(self) -> None:
        _send_to(self.draft, BASE_SCHEDULER)
        self.draft.put(ANNOTATIONS, QUEUE_ANNOTATION, self.queue, because=("queue",))


class GroveKaiPlacer(Placer):
    scheduler = "kai"

    def place(self) -> None:
        _send_to(self.draft, KAI_SCHEDULER)
        self.draft.put(LABELS, KAI_QUEUE_KEY, self.queue, because=("queue",))


class GroveCompiler(KindCompiler):
    kinds = ("PodCliqueSet",)
    placers = (GroveVolcanoPlacer, GroveKaiPlacer)

    def roles(self, body: dict[str, Any]) -> tuple[Role, ...]:
        """It has no pod templates to add to."""
        return ()

    def written_queues(self, draft: Draft, scheduler: SchedulerCompiler) -> Iterable[Field]:
        return [draft.resource.annotations[QUEUE_ANNOTATION], *super().written_queues(draft, scheduler)]
