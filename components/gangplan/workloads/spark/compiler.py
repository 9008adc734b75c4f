"""SparkApplications in a spec. They get a queue and a priority."""

from collections.abc import Iterable
from typing import Any

from gangplan.compiler.draft import LABELS, Draft
from gangplan.compiler.placer import Placer
from gangplan.compiler.scheduler import SchedulerCompiler
from gangplan.compiler.workload_kind import KindCompiler
from gangplan.kube.field import Field
from gangplan.schedulers.kai.names import KAI_QUEUE_KEY, KAI_SCHEDULER
from gangplan.schedulers.volcano.compiler.queues import policy_of
from gangplan.schedulers.volcano.names import (
    BASE_SCHEDULER,
    VOLCANO_POD_GROUP_KEY,
    VOLCANO_POD_QUEUE_KEY,
    scheduler_name,
)
from gangplan.spec.rules import CONFLICTING_SETTINGS
from gangplan.view.workload import Role
from gangplan.workloads.spark.view.pods import DRIVER, EXECUTOR

_ROLES = (("spec", DRIVER), ("spec", EXECUTOR))
_OPTIONS = ("spec", "batchSchedulerOptions")


def _send_to(draft: Draft, scheduler: str) -> None:
    draft.refuse_placement("no room is kept for executors, which the driver creates", "give both a nodeSelector")
    if draft.resource["spec"]["batchScheduler"]:  # it wins over those of the roles
        draft.put(("spec",), "batchScheduler", scheduler, because=("queue",))
    for role in _ROLES:
        draft.put(role, "schedulerName", scheduler, because=("queue",))
        if priority := draft.workload.priority_class:
            draft.put(role, "priorityClassName", priority, because=("priorityClass",))


class SparkVolcanoPlacer(Placer):
    scheduler = "volcano"

    def place(self) -> None:
        draft, compilation = self.draft, self.draft.compilation
        policy = policy_of(compilation.spec, self.queue)
        draft.after += compilation.objects_of("policies", policy)
        _send_to(draft, scheduler_name(policy))
        for role in _ROLES:
            if found := draft.resource["spec"][role[-1]]["annotations"][VOLCANO_POD_GROUP_KEY]:
                message = f"the manifest sets {VOLCANO_POD_GROUP_KEY}, so that PodGroup would decide its queue"
                draft.report(CONFLICTING_SETTINGS, ("manifest", *found.path), message, "remove it")
        if draft.forced_scheduler and scheduler_name(policy) == BASE_SCHEDULER:
            draft.put(("spec",), "batchScheduler", BASE_SCHEDULER, because=("queue",))
            draft.put(_OPTIONS, "queue", self.queue, because=("queue",))
            if priority := draft.workload.priority_class:
                draft.put(_OPTIONS, "priorityClassName", priority, because=("priorityClass",))
        else:
            for role in _ROLES:
                draft.put((*role, "annotations"), VOLCANO_POD_QUEUE_KEY, self.queue, because=("queue",))


class SparkKaiPlacer(Placer):
    scheduler = "kai"

    def place(self) -> None:
        _send_to(self.draft, KAI_SCHEDULER)
        self.draft.put(LABELS, KAI_QUEUE_KEY, self.queue, because=("queue",))


class SparkCompiler(KindCompiler):
    kinds = ("SparkApplication",)
    placers = (SparkVolcanoPlacer, SparkKaiPlacer)
    noun = "application"

    def roles(self, body: dict[str, Any]) -> tuple[Role, ...]:
        """It has no pod templates to add to."""
        return ()

    def written_queues(self, draft: Draft, scheduler: SchedulerCompiler) -> Iterable[Field]:
        spec = draft.resource["spec"]
        yield from (spec["batchSchedulerOptions"]["queue"], draft.resource.labels[scheduler.queue_label])
        for role in (spec[DRIVER], spec[EXECUTOR]):
            yield from (role["labels"][scheduler.queue_label], role["annotations"][scheduler.pod_queue_annotation])
