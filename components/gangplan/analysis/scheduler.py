"""What the analysis needs from a scheduler."""

from abc import abstractmethod
from collections.abc import Mapping

from gangplan.analysis.demand.claims import Contest
from gangplan.analysis.domains import Network
from gangplan.analysis.eligible_nodes import EligibleNodes
from gangplan.analysis.fit.gangs import Gang
from gangplan.analysis.shares import Share
from gangplan.registry import Interface
from gangplan.view.cluster import Cluster
from gangplan.view.obstacles import Cause, Obstacle, Reason
from gangplan.view.pod_group import PodGroup
from gangplan.view.workload import Workload


class SchedulerAnalysis(Interface):
    @abstractmethod
    def networks(self, cluster: Cluster) -> Mapping[str, Network]:
        """By the name of their topology."""

    @abstractmethod
    def shares(self, cluster: Cluster) -> Mapping[str, Share]:
        """By the name of each of its queues."""

    @abstractmethod
    def contest(self, cluster: Cluster, resource: str, demand: Mapping[str, int], pinned: Mapping[str, int]) -> Contest:
        """How its queues compete for one kind of GPU, when each asks for so many.

        `pinned` is the part of that which cannot be preempted, where such work must stay within a quota.
        """

    @abstractmethod
    def eligible_nodes(self, cluster: Cluster, queue: str) -> EligibleNodes | None:
        """None when the input does not say."""

    def eligible_nodes_for(self, cluster: Cluster, workload: Workload) -> EligibleNodes | None:
        return self.eligible_nodes(cluster, workload.queue.text)

    def no_eligible_node(self, cluster: Cluster, workload: Workload, reason: str) -> Obstacle:
        """As a rule this is a finding about the queue, and so not another about each workload."""
        return Obstacle(Cause.ELSEWHERE, workload.queue, reason, "")

    @abstractmethod
    def gang(self, cluster: Cluster, workload: Workload, group: PodGroup, reasons: list[Reason]) -> Gang:
        """The pods that must start together. What keeps them from it, other than the nodes, is added to `reasons`."""

    def may_spread(self, cluster: Cluster, workload: Workload) -> bool:
        """Whether it may prefer an empty node to one that it has begun to fill."""
        return False
