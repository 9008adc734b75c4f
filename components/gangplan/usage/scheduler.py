"""What the accounts of a running cluster need from a scheduler."""

from abc import abstractmethod
from collections.abc import Sequence

from gangplan.kube.field import Field, Resource
from gangplan.kube.quantity import Resources
from gangplan.registry import Interface
from gangplan.usage.pods import Pod
from gangplan.view.cluster import Cluster


class SchedulerUsage(Interface):
    @abstractmethod
    def minimum(self, pod_group: Resource) -> int:
        """How many pods must start together."""

    @abstractmethod
    def default_priority(self, cluster: Cluster) -> int:
        """That of a PodGroup whose priority class is not named, or does not exist."""

    def charged(self, cluster: Cluster, annotations: Field, requests: Resources) -> Resources:
        """What a pod counts for in its queue, by Kubernetes' names."""
        return requests

    def settle(self, bound: Sequence[Pod]) -> None:
        """Corrects the requests of pods that hold more or less on their node than they ask for."""
