"""What KAI will do with a cluster."""

from collections.abc import Mapping

from gangplan.analysis.demand.claims import Contest
from gangplan.analysis.domains import Network
from gangplan.analysis.eligible_nodes import EligibleNodes
from gangplan.analysis.fit.gangs import Gang
from gangplan.analysis.scheduler import SchedulerAnalysis
from gangplan.analysis.shares import Share
from gangplan.schedulers.kai.analysis.contest import kai_contest
from gangplan.schedulers.kai.analysis.eligible_nodes import kai_eligible_nodes
from gangplan.schedulers.kai.analysis.gangs import kai_gang
from gangplan.schedulers.kai.analysis.gpu_shares import share_obstacles
from gangplan.schedulers.kai.analysis.network import kai_networks
from gangplan.schedulers.kai.analysis.queues import kai_admission
from gangplan.schedulers.kai.analysis.shares import kai_shares
from gangplan.view.cluster import Cluster
from gangplan.view.obstacles import Reason
from gangplan.view.pod_group import PodGroup
from gangplan.view.workload import Workload


class KaiAnalysis(SchedulerAnalysis):
    def networks(self, cluster: Cluster) -> Mapping[str, Network]:
        return kai_networks(cluster)

    def shares(self, cluster: Cluster) -> Mapping[str, Share]:
        return kai_shares(cluster)

    def contest(self, cluster: Cluster, resource: str, demand: Mapping[str, int], pinned: Mapping[str, int]) -> Contest:
        return kai_contest(cluster, resource, demand, pinned)

    def eligible_nodes(self, cluster: Cluster, queue: str) -> EligibleNodes | None:
        return kai_eligible_nodes(cluster, queue)

    def gang(self, cluster: Cluster, workload: Workload, group: PodGroup, reasons: list[Reason]) -> Gang:
        gang = kai_gang(cluster, workload, group, reasons)
        reasons += kai_admission(cluster, workload, gang.members)
        reasons += share_obstacles(cluster, workload, gang.members)
        return gang
