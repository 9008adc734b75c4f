"""What `why` needs from a scheduler."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from gangplan.analysis.eligible_nodes import Area
from gangplan.analysis.fit.constraints import Constraint
from gangplan.analysis.fit.shapes import PodShape
from gangplan.kube.field import Field
from gangplan.kube.quantity import Resources
from gangplan.registry import Interface
from gangplan.usage import Job, Pod
from gangplan.view.obstacles import Reason
from gangplan.view.workload import Role
from gangplan.why.hindrances import Hindrance
from gangplan.why.limits import Excess

if TYPE_CHECKING:
    from gangplan.why.evictions.action import Action


class PodSet(NamedTuple):
    """Pods of a gang with a minimum or a domain of their own, such as a subgroup."""

    name: str
    pods: Sequence[Pod]
    minimum: int
    constraint: Constraint | None = None


class SchedulerWhy(Interface):
    """Each job that it is asked about has a PodGroup, which may not be submitted yet."""

    settings: str
    """The arguments with which `kubectl get` prints its configuration."""
    topology_kind: str
    """As `kubectl get` takes it."""
    unfit_conditions: Collection[str] = ()
    """The conditions of a node, beside not being ready, under which it places nothing there."""
    honours_cordon_tolerations: bool = False
    counts_succeeded_pods: bool = False
    """Whether they still count towards the minimum of their gang."""
    own_gates: Collection[str] = ()
    """The scheduling gates that it lifts itself."""

    @abstractmethod
    def has_settings(self, job: Job) -> bool:
        """Whether the dump has the configuration under which the job is scheduled."""

    @abstractmethod
    def has_run(self, job: Job) -> bool:
        """Whether the PodGroup says that it was started, whatever has become of its pods."""

    def awaits_admission(self, job: Job) -> bool:
        """Whether the PodGroup has yet to be let into its queue, before which its owner may create no pods."""
        return False

    @abstractmethod
    def message(self, job: Job) -> str:
        """What it last wrote on the PodGroup."""

    @abstractmethod
    def constraint(self, job: Job, reasons: list[Reason]) -> Constraint | None:
        """The domains that the whole gang is held to. What keeps that from being known is added to `reasons`."""

    @abstractmethod
    def pod_sets(self, job: Job, pods: Sequence[Pod], reasons: list[Reason]) -> Sequence[PodSet]:
        """Those that the gang cannot start without, inner ones first. Sets with a constraint do not overlap."""

    @abstractmethod
    def in_order(self, pods: Sequence[Pod]) -> Sequence[Pod]:
        """A gang with pods to spare starts with the first of these."""

    def shape(self, job: Job, role: Role) -> PodShape:
        return PodShape.of(role)

    @abstractmethod
    def area(self, job: Job) -> Area | None:
        """The nodes that its queue may use. None for all."""

    @abstractmethod
    def refusals(self, job: Job) -> Iterable[Hindrance]:
        """Why its queue takes no such job, however little it asks for. The dump has some of the scheduler's queues."""

    @abstractmethod
    def excesses(self, job: Job, need: Resources, gone: Collection[Job]) -> Iterable[Excess]:
        """The bounds that the job would pass by taking this much more, once some others are gone."""

    @abstractmethod
    def evicting_actions(self, job: Job) -> "Sequence[Action] | None":
        """Those of the job's scheduler, in the order in which they run. None if the dump does not say."""

    def asked_of_quotas(self, job: Job) -> Resources:
        """What it wants a ResourceQuota to have left, before it lets the job into its queue."""
        return {}

    def doubts(self, job: Job, roles: Sequence[Role]) -> Iterable[str]:
        """What may hold it back and is not worked out."""
        return ()

    def smaller_minimum(self, job: Job) -> Field | None:
        """The field to lower, if the gang is to start with the pods that it has."""
        return job.pod_group["spec"]["minMember"] if job.pod_group else None


def scheduler_of(job: Job) -> SchedulerWhy:
    return SchedulerWhy.registered()[str(job.scheduler)]
