"""Kubeflow's jobs in a spec. Their operators know no topology, so on Volcano that takes a PodGroup of ours."""

from collections.abc import Iterable

from gangplan.catalogue import product
from gangplan.catalogue.loading import OPERATORS
from gangplan.compiler.draft import ANNOTATIONS, Draft
from gangplan.compiler.placer import RolePlacement
from gangplan.compiler.scheduler import SchedulerCompiler
from gangplan.compiler.workload_kind import KindCompiler
from gangplan.kube.field import Field
from gangplan.kube.quantity import Resources
from gangplan.schedulers.kai.compiler.placement import KaiPlacer
from gangplan.schedulers.kai.names import KAI_SEGMENT_SIZE
from gangplan.schedulers.volcano.compiler.placement import VolcanoPlacer
from gangplan.spec.rules import MISSING_KEY
from gangplan.view.workload import Role
from gangplan.workloads.training_operator.job import FRAMEWORKS, LAUNCHER, WORKER, Job
from gangplan.workloads.training_operator.view.operator import asked_queue


def _min_member(draft: Draft, role: Role) -> int:
    """A smaller minimum in the manifest comes off the workers. A launcher that waits for them is not counted."""
    job = Job(draft.resource)
    first = {**job.counts, LAUNCHER: 0} if job.delays_launcher else job.counts
    if role.name != WORKER:
        return first[role.name]
    asked = (job.policy["minAvailable"] or job.elastic_minimum).integer(sum(first.values()))
    return min(max(asked - (sum(first.values()) - role.count), 0), role.count)


class JobVolcanoPlacer(VolcanoPlacer):
    @property
    def job(self) -> Job:
        return Job(self.draft.resource)

    def place(self) -> None:
        draft, operator = self.draft, self.job.operator
        if operator not in draft.compilation.spec.gang_schedulers:
            key = OPERATORS[operator]
            message = f"{draft.name} needs operators.{key}, since the operator's setting decides who makes the PodGroup"
            fix = f"add operators: {{{key}: {{version: {product(operator).newest.version}, gangScheduler: ...}}}}"
            draft.report(MISSING_KEY, (), message, fix)
        super().place()

    def min_member(self, role: Role) -> int:
        return _min_member(self.draft, role)

    def min_resources(self) -> Resources:
        return self.job.policy["minResources"].resources or super().min_resources()

    def written_priority_class(self) -> str:
        return self.job.policy["priorityClass"].text or super().written_priority_class()

    def pass_queue_to_operator(self) -> None:
        self.draft.put(self.job.policy.path, "queue", self.queue, because=("queue",))

    def set_priority(self, name: str) -> None:
        super().set_priority(name)
        if not self.needs_own_pod_group():
            self.draft.put(self.job.policy.path, "priorityClass", name, because=("priorityClass",))


class JobKaiPlacer(KaiPlacer):
    def needs_own_pod_group(self) -> bool:
        return self.draft.resource.id.kind == "PaddleJob" or super().needs_own_pod_group()

    def min_member(self, role: Role) -> int:
        return _min_member(self.draft, role)

    def instead_of_segment(self, role: Role, size: int) -> str | None:
        has_segments = (self.draft.resource.id.kind, role.name) == ("PyTorchJob", WORKER)
        return None if has_segments else super().instead_of_segment(role, size)

    def place_role(self, asked: RolePlacement) -> None:
        annotations = (*asked.role.template.path, *ANNOTATIONS)
        self.draft.put(annotations, KAI_SEGMENT_SIZE, str(asked.segment), because=asked.segment_at)
        self.annotate(annotations, asked.placement, asked.at, of_segments=True)


class JobCompiler(KindCompiler):
    kinds = tuple(FRAMEWORKS)
    placers = (JobVolcanoPlacer, JobKaiPlacer)

    def is_well_formed(self, draft: Draft) -> bool:
        if not draft.roles:
            specs = Job(draft.resource).specs
            message = f"{draft.name} has no roles under spec.{specs.path[-1]}"
            draft.report(MISSING_KEY, ("manifest", *specs.path), message, f"add a role such as {WORKER}")
        return bool(draft.roles)

    def written_queues(self, draft: Draft, scheduler: SchedulerCompiler) -> Iterable[Field]:
        return [asked_queue(Job(draft.resource)), *super().written_queues(draft, scheduler)]
