"""Where a kind of workload meets a scheduler."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from gangplan.kube.field import Field, Resource
from gangplan.view.cluster import Cluster
from gangplan.view.obstacles import Reason
from gangplan.view.places import Setting
from gangplan.view.pod_group import PodGroup
from gangplan.view.workload import Role, Workload


@dataclass(eq=False)
class Integration(ABC):
    """How a workload gets its gang. Each scheduler has one for plain pods, and a kind overrides what differs."""

    cluster: Cluster
    workload: Workload

    scheduler: ClassVar[str]
    makes_pod_group: ClassVar[bool] = False
    """Whether the workload's own controller makes the PodGroup, whatever its templates name."""

    def roles(self) -> tuple[Role, ...]:
        """As the scheduler counts them."""
        return self.workload.roles

    def gangs(self) -> Sequence[tuple[tuple[Role, ...], int]]:
        """For an object that gets several PodGroups: the roles of one of each sort, and how many of that sort it gets.

        Each sort becomes a workload of its own, the one that `queue`, `pod_group` and the rest are asked about.
        """
        return ()

    @abstractmethod
    def joins(self) -> str:
        """The PodGroup that its pods name themselves, if that keeps one from being made for them."""

    @abstractmethod
    def queue(self) -> Field: ...

    @abstractmethod
    def priority_class(self) -> Field: ...

    @abstractmethod
    def pod_group(self) -> PodGroup:
        """The one that is made for it."""

    @abstractmethod
    def written_pod_group(self, pod_group: Resource) -> PodGroup:
        """One from the input, as the scheduler reads it."""

    @abstractmethod
    def settings(self) -> Iterator[Setting]:
        """Where each of its scheduling keys is read."""

    def names_its_queue(self) -> bool:
        """False when the queue is worked out from a label that may be there for another reason."""
        return True

    def pod_group_name(self) -> str:
        """If it is known beforehand, so that the PodGroup can be found without an owner reference."""
        return ""

    def rejections(self) -> Iterable[Reason]:
        """Why it gets no PodGroup from this scheduler."""
        return ()

    def working_gang(self, group: PodGroup) -> tuple[tuple[Role, ...], PodGroup] | None:
        """Where its gang alone does no work: the pods that must run at once, and a PodGroup that asks for them."""
        return None

    def how_to_join(self, naming: str) -> str:
        """The fix for pods that are to join a PodGroup, given the words for naming it."""
        return naming
