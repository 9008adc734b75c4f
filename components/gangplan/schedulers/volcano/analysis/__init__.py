"""What Volcano will do with a cluster."""

from collections.abc import Mapping

from gangplan.analysis.demand.claims import Contest
from gangplan.analysis.domains import Network
from gangplan.analysis.eligible_nodes import EligibleNodes
from gangplan.analysis.fit.gangs import Gang
from gangplan.analysis.scheduler import SchedulerAnalysis
from gangplan.analysis.shares import Share
from gangplan.schedulers.volcano.analysis.contest import volcano_contest
from gangplan.schedulers.volcano.analysis.eligible_nodes import volcano_eligible_nodes
from gangplan.schedulers.volcano.analysis.gangs import volcano_gang
from gangplan.schedulers.volcano.analysis.network import volcano_network
from gangplan.schedulers.volcano.analysis.queues import volcano_admission, volcano_conf
from gangplan.schedulers.volcano.analysis.routes import escapes_node_groups, ungrouped
from gangplan.schedulers.volcano.analysis.shares import volcano_shares
from gangplan.schedulers.volcano.analysis.unknowns import volcano_unknowns
from gangplan.schedulers.volcano.analysis.vgpus import vgpu_obstacles
from gangplan.schedulers.volcano.names import SCORING_TYPE
from gangplan.schedulers.volcano.view.queues import volcano_queues
from gangplan.view.cluster import Cluster
from gangplan.view.obstacles import Cause, Obstacle, Reason
from gangplan.view.pod_group import PodGroup
from gangplan.view.workload import Workload


class VolcanoAnalysis(SchedulerAnalysis):
    def networks(self, cluster: Cluster) -> Mapping[str, Network]:
        return {"HyperNodes": network} if (network := volcano_network(cluster)) else {}

    def shares(self, cluster: Cluster) -> Mapping[str, Share]:
        return volcano_shares(cluster)

    def contest(self, cluster: Cluster, resource: str, demand: Mapping[str, int], pinned: Mapping[str, int]) -> Contest:
        return volcano_contest(cluster, resource, demand)

    def eligible_nodes(self, cluster: Cluster, queue: str) -> EligibleNodes | None:
        return volcano_eligible_nodes(cluster, queue)

    def eligible_nodes_for(self, cluster: Cluster, workload: Workload) -> EligibleNodes | None:
        return None if escapes_node_groups(cluster, workload) else super().eligible_nodes_for(cluster, workload)

    def no_eligible_node(self, cluster: Cluster, workload: Workload, reason: str) -> Obstacle:
        cause = Cause.ELSEWHERE if workload.queue.text in volcano_queues(cluster).queues else Cause.NO_NODE
        fix = (
            "use a queue with a node group, or set the nodegroup argument strict: false and keep some nodes unlabelled"
        )
        return Obstacle(cause, workload.queue, reason, fix)

    def gang(self, cluster: Cluster, workload: Workload, group: PodGroup, reasons: list[Reason]) -> Gang:
        gang = volcano_gang(cluster, volcano_conf(cluster, workload), workload, group, reasons)
        reasons += volcano_admission(cluster, workload, group, gang.members)
        reasons += vgpu_obstacles(cluster, gang.members)
        reasons += ungrouped(cluster, workload)
        reasons += volcano_unknowns(cluster, workload, gang)
        return gang

    def may_spread(self, cluster: Cluster, workload: Workload) -> bool:
        """Volcano's chart spreads."""
        conf = volcano_conf(cluster, workload)
        if conf is None or any(role.annotations[SCORING_TYPE].text == "LeastAllocated" for role in workload.roles):
            return True
        return (
            conf.provides("nodeorder", "NodeOrder") and conf.plugins["nodeorder"].argument("leastrequested.weight") > 0
        )
