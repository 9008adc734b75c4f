"""What the view needs from a scheduler."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, ClassVar

from gangplan.kube.field import Field, Resource
from gangplan.kube.kinds import GroupKind
from gangplan.registry import Interface
from gangplan.view.cluster import Cluster
from gangplan.view.integration import Integration
from gangplan.view.queues import QueueTree
from gangplan.view.topologies import LabelTopology


class SchedulerView(Interface):
    queue_kind: ClassVar[GroupKind]
    parent_key: ClassVar[str]
    """The field of a queue's spec that names its parent."""
    pod_group_kind: ClassVar[GroupKind]
    pod_group_key: ClassVar[str]
    """The annotation by which a pod joins a PodGroup."""
    integration: ClassVar[type[Integration]]
    """How it groups pods that no operator speaks for."""
    keys: ClassVar[tuple[str, ...]]
    """The labels and annotations of a workload that it reads."""
    keys_read_at_start: ClassVar[tuple[str, ...]] = ()
    """Those on the workload itself whose change does not reach the pods that run."""
    similar_keys: ClassVar[tuple[str, ...]] = ()
    """Prefixes of its other keys, which are close to one of those and yet no typo."""
    other_names: ClassVar[tuple[str, ...]] = ()
    """What its Deployment, image and project are called, which people take for its `schedulerName`."""
    rewrites_priority: ClassVar[bool] = False
    """Whether a PodGroup that it made goes on following the priority class of its workload."""

    @abstractmethod
    def scheduler_names(self, cluster: Cluster) -> Sequence[str]:
        """The values of `schedulerName` that the input shows it to have, the usual one first."""

    def answers_to(self, cluster: Cluster, scheduler_name: str) -> bool:
        return scheduler_name in self.scheduler_names(cluster)

    @abstractmethod
    def queues(self, cluster: Cluster) -> QueueTree[Any]: ...

    @abstractmethod
    def queue_keys(self, cluster: Cluster) -> Sequence[str]:
        """The labels and annotations that show that pods are meant for it."""

    def queue_of(self, cluster: Cluster, pod_group: Resource) -> Field:
        return pod_group["spec"]["queue"]

    @abstractmethod
    def label_topologies(self, cluster: Cluster) -> Iterable[LabelTopology]: ...

    def noted_owners(self, resource: Resource) -> Iterable[Field]:
        """Owners that it records outside `ownerReferences`, each with a `kind` and a `name`."""
        return ()

    def is_discovered(self, resource: Resource) -> bool:
        """Whether its controller made the object, though it has no owner."""
        return False


def pod_group_kinds() -> list[GroupKind]:
    return [each.pod_group_kind for each in SchedulerView.registered().values()]


def scheduler_answering(cluster: Cluster, scheduler_name: str) -> str | None:
    """One that has the very name goes before one that merely might."""
    views = SchedulerView.registered().values()
    exact = (each for each in views if scheduler_name == each.scheduler_names(cluster)[0])
    return next((each.name for each in chain(exact, views) if each.answers_to(cluster, scheduler_name)), None)
