"""Why a gang waits on KAI."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from gangplan.analysis.eligible_nodes import Area
from gangplan.analysis.fit.constraints import Constraint
from gangplan.analysis.fit.shapes import PodShape
from gangplan.kube import kinds
from gangplan.kube.field import Field
from gangplan.kube.quantity import Resources
from gangplan.schedulers.kai.names import KAI_TOP_OWNER, WHOLE_GPU
from gangplan.schedulers.kai.usage import gpu_fraction, most_left_on_a_shared_gpu
from gangplan.schedulers.kai.view.shards import shards
from gangplan.schedulers.kai.why.evictions import kai_actions
from gangplan.schedulers.kai.why.evictions.settings import LAST_START
from gangplan.schedulers.kai.why.pod_sets import constraint_of, group_of, kai_pod_sets
from gangplan.schedulers.kai.why.queues import kai_area, kai_excesses, kai_refusals
from gangplan.usage import Job, Pod
from gangplan.view.obstacles import Reason
from gangplan.view.workload import Role
from gangplan.why.evictions.action import Action
from gangplan.why.hindrances import Hindrance
from gangplan.why.limits import Excess
from gangplan.why.scheduler import PodSet, SchedulerWhy


class KaiWhy(SchedulerWhy):
    settings = "schedulingshards.kai.scheduler,configs.kai.scheduler"
    topology_kind = "topologies.kai.scheduler"
    unfit_conditions = ("MemoryPressure", "DiskPressure", "PIDPressure", "NetworkUnavailable")

    def has_settings(self, job: Job) -> bool:
        return bool(shards(job.cluster))

    def has_run(self, job: Job) -> bool:
        """The pod-grouper makes a PodGroup only once there is a pod, and leaves it behind when the pods are gone."""
        annotations = group_of(job).annotations
        return bool(annotations[LAST_START] or (annotations[KAI_TOP_OWNER] and job.cluster.of_kind(kinds.POD)))

    def message(self, job: Job) -> str:
        conditions = list(group_of(job)["status"]["schedulingConditions"])
        return conditions[-1]["message"].text if conditions else ""

    def constraint(self, job: Job, reasons: list[Reason]) -> Constraint | None:
        return constraint_of(job, group_of(job)["spec"], reasons)

    def pod_sets(self, job: Job, pods: Sequence[Pod], reasons: list[Reason]) -> Sequence[PodSet]:
        return kai_pod_sets(job, pods, reasons)

    def in_order(self, pods: Sequence[Pod]) -> Sequence[Pod]:
        return sorted(pods, key=lambda pod: pod.resource.metadata["creationTimestamp"].text)

    def shape(self, job: Job, role: Role) -> PodShape:
        """A part of a GPU comes from a whole one, unless one that is shared already has room."""
        shape, fraction = PodShape.of(role), gpu_fraction(role.annotations)
        if not fraction or fraction <= most_left_on_a_shared_gpu(job.cluster):
            return shape
        return replace(shape, amounts=(*shape.amounts, (WHOLE_GPU, fraction)))

    def area(self, job: Job) -> Area | None:
        return kai_area(job)

    def refusals(self, job: Job) -> Iterable[Hindrance]:
        return kai_refusals(job)

    def excesses(self, job: Job, need: Resources, gone: Collection[Job]) -> Iterable[Excess]:
        return kai_excesses(job, need, gone)

    def evicting_actions(self, job: Job) -> Sequence[Action]:
        return kai_actions(job)

    def smaller_minimum(self, job: Job) -> Field | None:
        return None if group_of(job)["spec"]["subGroups"].raw else super().smaller_minimum(job)
