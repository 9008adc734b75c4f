"""What an explanation needs from a scheduler."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from gangplan.explain.evictions import Evictions, Preemption
from gangplan.explain.focus import Focus
from gangplan.registry import Interface
from gangplan.usage import Job
from gangplan.view.cluster import Cluster
from gangplan.view.workload import Workload


@dataclass(eq=False)
class SchedulerSummary:
    name: str
    scheduler: str
    configuration: Mapping[str, Any] | None
    """In the shape of a spec's policy."""
    flags: Mapping[str, Any]
    changed: Mapping[str, Any]
    """The part of `configuration` and `flags` that is not the default."""
    admission: Sequence[str] = ()
    """The plugins that are asked whether a job may enter its queue."""
    rejected: str | None = None
    """Why it refuses its file. `configuration` is then the built-in one."""


class PodGroupKeys(NamedTuple):
    """The fields of a PodGroup's spec, and of each subgroup, that are shown."""

    sizes: Sequence[str]
    topology: str
    subgroups: str
    resources: Sequence[str] = ()


class SchedulerExplanation(Interface):
    pod_group_keys: ClassVar[PodGroupKeys]
    topology_title: ClassVar[str]
    """In which `{name}` stands for that of the topology."""
    implied_parent: ClassVar[str | None] = None
    usual_policy: ClassVar[str | None] = None
    """Both go without saying."""
    unset_share: ClassVar[str] = ""
    """The word for a resource that a queue's guarantee or share leaves out."""
    short_labels: ClassVar[Sequence[tuple[str, str]]] = ()
    """Node labels, each with the word that stands for it in a table."""

    def queue_resource(self, resource: str) -> str:
        """What its queues call a resource of Kubernetes."""
        return resource

    def is_held_to_quota(self, job: Job) -> bool:
        return False

    def policy(self, cluster: Cluster, queue: str) -> str | None:
        return None

    @abstractmethod
    def schedulers(self, cluster: Cluster, focus: Focus) -> Iterable[SchedulerSummary]:
        """What each of those that serve the focus runs with, defaults included."""

    @abstractmethod
    def evictions(self, cluster: Cluster, focus: Focus) -> Iterable[Evictions]: ...

    @abstractmethod
    def preemption(self, cluster: Cluster, workload: Workload, priority: int | None) -> Preemption | None:
        """For a workload that has a PodGroup. None where nothing is preempted at all, or the input does not say."""
