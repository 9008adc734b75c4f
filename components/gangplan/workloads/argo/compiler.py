"""Workflows in a spec. They get a queue and a priority, which all their steps inherit."""

from collections.abc import Iterable
from typing import Any

from gangplan.compiler.draft import LABELS, Draft
from gangplan.compiler.placer import Placer
from gangplan.compiler.scheduler import SchedulerCompiler
from gangplan.compiler.workload_kind import KindCompiler
from gangplan.kube.field import Field
from gangplan.schedulers.kai.names import KAI_QUEUE_KEY, KAI_SCHEDULER
from gangplan.schedulers.volcano.compiler.queues import policy_of
from gangplan.schedulers.volcano.names import VOLCANO_POD_QUEUE_KEY, scheduler_name
from gangplan.view.workload import Role


def _send_to(draft: Draft, scheduler: str) -> None:
    draft.refuse_placement("its steps are no gang", "let a resource template create a job that is placed")
    draft.put(("spec",), "schedulerName", scheduler, because=("queue",))
    if priority := draft.workload.priority_class:
        draft.put(("spec",), "podPriorityClassName", priority, because=("priorityClass",))


class WorkflowVolcanoPlacer(Placer):
    scheduler = "volcano"

    def place(self) -> None:
        draft, policy = self.draft, policy_of(self.draft.compilation.spec, self.queue)
        draft.after += draft.compilation.objects_of("policies", policy)
        _send_to(draft, scheduler_name(policy))
        draft.put(("spec", "podMetadata", "annotations"), VOLCANO_POD_QUEUE_KEY, self.queue, because=("queue",))


class WorkflowKaiPlacer(Placer):
    scheduler = "kai"

    def place(self) -> None:
        _send_to(self.draft, KAI_SCHEDULER)
        self.draft.put(LABELS, KAI_QUEUE_KEY, self.queue, because=("queue",))


class WorkflowCompiler(KindCompiler):
    kinds = ("Workflow",)
    placers = (WorkflowVolcanoPlacer, WorkflowKaiPlacer)

    def roles(self, body: dict[str, Any]) -> tuple[Role, ...]:
        """It has no pod templates to add to."""
        return ()

    def written_queues(self, draft: Draft, scheduler: SchedulerCompiler) -> Iterable[Field]:
        spec = draft.resource["spec"]
        yield draft.resource.labels[scheduler.queue_label]
        for each in (
            spec["podMetadata"],
            *(step["metadata"] for step in (spec["templateDefaults"], *spec["templates"])),
        ):
            yield from (each["labels"][scheduler.queue_label], each["annotations"][scheduler.pod_queue_annotation])
