"""SparkApplications in a spec. The driver starts alone, and the executors that it creates join its domain."""

from collections.abc import Iterable

from gangplan.compiler.draft import ANNOTATIONS, Draft
from gangplan.compiler.placer import RolePlacement
from gangplan.compiler.scheduler import SchedulerCompiler
from gangplan.compiler.workload_kind import KindCompiler
from gangplan.kube.field import Field
from gangplan.kube.quantity import Resources, times, total
from gangplan.schedulers.kai.compiler.placement import KaiPlacer
from gangplan.schedulers.kai.names import KAI_SCHEDULER
from gangplan.schedulers.volcano.compiler.placement import Bound, SubGroups, VolcanoPlacer
from gangplan.schedulers.volcano.names import (
    BASE_POLICY,
    BASE_SCHEDULER,
    VOLCANO_POD_GROUP_KEY,
    VOLCANO_POD_QUEUE_KEY,
    scheduler_name,
)
from gangplan.source.tree import KeyPath
from gangplan.view.workload import Role
from gangplan.workloads.spark.view.pods import has_dynamic_allocation

_OPTIONS = ("spec", "batchSchedulerOptions")
_INSTEAD_OF_SEGMENT = "remove segment to place all the executors together, since no label tells a few of them apart"


def _min_member(draft: Draft, role: Role) -> int:
    """The gang is the first pod alone."""
    return int(role is draft.roles[0])


def _follow_queue(draft: Draft, scheduler: str) -> None:
    """A batchScheduler wins over the roles' scheduler names."""
    if draft.resource["spec"]["batchScheduler"]:
        draft.put(("spec",), "batchScheduler", scheduler, because=("queue",))


class SparkVolcanoPlacer(VolcanoPlacer):
    def needs_own_pod_group(self) -> bool:
        """The operator makes none for an application that names one."""
        return self.draft.asks_for_a_domain

    def min_member(self, role: Role) -> int:
        return _min_member(self.draft, role)

    def min_resources(self) -> Resources:
        """With the executors, so that Volcano gives the driver a domain that has room for them."""
        spec = self.draft.resource["spec"]
        if spec["timeToLiveSeconds"]:  # our PodGroup outlives it, and would go on holding the queue's quota
            self.warn_that_no_room_is_kept("its executors, since it has timeToLiveSeconds")
            return {}
        needed = total(times(role.requests, role.count) for role in self.draft.roles)
        return spec["batchSchedulerOptions"]["resources"].resources or needed

    def written_priority_class(self) -> str:
        asked = self.draft.resource["spec"]["batchSchedulerOptions"]["priorityClassName"]
        return asked.text or super().written_priority_class()

    def instead_of_segment(self, role: Role, size: int) -> str:
        return _INSTEAD_OF_SEGMENT

    def sub_groups(self, asked: RolePlacement) -> SubGroups:
        """A fixed number of executors start together, once the driver has created them."""
        pods = 1 if has_dynamic_allocation(self.draft.resource) else max(asked.role.count, 1)
        return super().sub_groups(asked)._replace(size=pods)

    def place(self) -> None:
        _follow_queue(self.draft, scheduler_name(self.policy))
        super().place()

    def leave_pod_group_to_operator(self, bound: Bound | None) -> None:
        draft = self.draft
        draft.refuse_on_pods([VOLCANO_POD_GROUP_KEY], "so that PodGroup would decide its queue", "remove it")
        is_operators = draft.forced_scheduler and self.policy == BASE_POLICY
        for role in draft.roles:
            draft.put_on_pods(role, ("spec",), "schedulerName", scheduler_name(self.policy), because=("queue",))
            if not is_operators:
                draft.put_on_pods(role, ANNOTATIONS, VOLCANO_POD_QUEUE_KEY, self.queue, because=("queue",))
        if is_operators:
            draft.put(("spec",), "batchScheduler", BASE_SCHEDULER, because=("queue",))
            draft.put(_OPTIONS, "queue", self.queue, because=("queue",))
            if priority := draft.workload.priority_class:
                draft.put(_OPTIONS, "priorityClassName", priority, because=("priorityClass",))


class SparkKaiPlacer(KaiPlacer):
    def min_member(self, role: Role) -> int:
        return _min_member(self.draft, role)

    def instead_of_segment(self, role: Role, size: int) -> str:
        return _INSTEAD_OF_SEGMENT

    def set_priority(self, name: str) -> None:
        self.draft.put_priority_on_pods(name)

    def place(self) -> None:
        _follow_queue(self.draft, KAI_SCHEDULER)
        super().place()
        self.warn_that_no_room_is_kept("its executors")

    def gang_annotations(self) -> Iterable[KeyPath]:
        """The pod-grouper may not read the application, and its annotations do not reach the pods."""
        return (self.draft.kind.path_on_pods(role, ANNOTATIONS) for role in self.draft.roles)


class SparkCompiler(KindCompiler):
    kinds = ("SparkApplication",)
    placers = (SparkVolcanoPlacer, SparkKaiPlacer)
    noun = "application"

    def path_on_pods(self, role: Role, place: KeyPath) -> KeyPath:
        """A role has the fields of a pod's metadata and spec side by side."""
        return "spec", role.name, *place[1:]

    def written_queues(self, draft: Draft, scheduler: SchedulerCompiler) -> Iterable[Field]:
        return [draft.resource["spec"]["batchSchedulerOptions"]["queue"], *super().written_queues(draft, scheduler)]
