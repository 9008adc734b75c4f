"""Volcano Jobs in a spec. A Job has a field for everything, and its controller makes the PodGroup."""

from collections.abc import Iterable
from typing import ClassVar

from gangplan.compiler.draft import Draft
from gangplan.compiler.placer import Placer, RolePlacement
from gangplan.compiler.scheduler import SchedulerCompiler
from gangplan.compiler.workload_kind import KindCompiler
from gangplan.kube.field import Field
from gangplan.schedulers.volcano.compiler.placement import Bound, VolcanoPlacer
from gangplan.schedulers.volcano.names import scheduler_name
from gangplan.source.tree import KeyPath
from gangplan.spec.rules import UNSUPPORTED_KEY
from gangplan.view.workload import Role
from gangplan.workloads.volcano_job.view.jobs import JOB_FLOW, JOB_TEMPLATE, spec_in


class JobPlacer(VolcanoPlacer):
    @property
    def spec(self) -> Field:
        return spec_in(self.draft.resource)

    def needs_own_pod_group(self) -> bool:
        return False

    def set_priority(self, name: str) -> None:
        """Its pods inherit it, unless their task has one of its own."""
        self.draft.put(self.spec.path, "priorityClassName", name, because=("priorityClass",))

    def instead_of_segment(self, role: Role, size: int) -> str | None:
        if role.count % size or self._least(role) % size:
            return f"choose a size that divides the task's replicas ({role.count}) and any minAvailable of its own"
        return None

    def leave_pod_group_to_operator(self, bound: Bound | None) -> None:
        draft, scheduler = self.draft, scheduler_name(self.policy)
        draft.put(self.spec.path, "queue", self.queue, because=("queue",))
        for spec in (self.spec.path, *(role.spec.path for role in draft.roles if role.spec["schedulerName"])):
            draft.put(spec, "schedulerName", scheduler, because=("queue",))
        if bound:
            self._put_bound(self.spec.path, bound, ("placement",))
        for asked in self.role_placements("sub-groups"):
            self._partition(asked)

    def _partition(self, asked: RolePlacement) -> None:
        draft, role = self.draft, asked.role
        size = asked.segment or role.count
        if not size or self._least(role) % size:
            message = f"Volcano places a task only as a whole partition, and {role.name} may start with fewer pods"
            fix = "give it replicas and no minAvailable, or add a segment that divides both"
            draft.report(UNSUPPORTED_KEY, asked.at, message, fix)
        elif bound := self.bound(asked.placement, asked.at):
            policy, because = (
                (*self._task(role).path, "partitionPolicy"),
                asked.segment_at if asked.segment else asked.at,
            )
            draft.put(policy, "totalPartitions", role.count // size, because=because)
            draft.put(policy, "partitionSize", size, because=because)
            # Volcano waits for these even when the job's own minimum overrides those of its tasks.
            overall = self.spec["minAvailable"].integer(0)
            if not 0 < overall < sum(map(self._least, draft.roles)):
                draft.put(policy, "minPartitions", self._least(role) // size, because=because)
            self._put_bound(policy, bound, asked.at)

    def _put_bound(self, holder: KeyPath, bound: Bound, because: KeyPath) -> None:
        self.draft.put((*holder, "networkTopology"), "mode", bound.mode, because=because)
        self.draft.put((*holder, "networkTopology"), "highestTierAllowed", bound.tier, because=because)

    def _task(self, role: Role) -> Field:
        return self.spec["tasks"][role.template.path[-2]]

    def _least(self, role: Role) -> int:
        return self._task(role)["minAvailable"].integer(role.count)


class JobNotOnKai(Placer):
    scheduler = "kai"

    def place(self) -> None:
        message = f"queue {self.queue} is on KAI, but a Volcano Job gets its pods only once Volcano has admitted it"
        fix = "use a queue on Volcano, or write it as a JobSet or a batch/v1 Job"
        self.draft.report(UNSUPPORTED_KEY, ("queue",), message, fix)


class VolcanoJobCompiler(KindCompiler):
    kinds = ("Job", "CronJob", "JobTemplate")
    placers = (JobPlacer, JobNotOnKai)
    placed_through: ClassVar = {JOB_FLOW[1]: JOB_TEMPLATE[1]}

    def written_queues(self, draft: Draft, scheduler: SchedulerCompiler) -> Iterable[Field]:
        return [spec_in(draft.resource)["queue"], *super().written_queues(draft, scheduler)]
