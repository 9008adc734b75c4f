"""The queues that can hold jobs, with the nodes that each may use."""

from collections.abc import Mapping

from gangplan.analysis.eligible_nodes import EligibleNodes
from gangplan.schedulers.volcano.analysis.eligible_nodes import volcano_eligible_nodes
from gangplan.schedulers.volcano.view.queues import VolcanoQueue, volcano_leaves
from gangplan.view.cluster import Cluster, per_cluster

NODEGROUP = "volcano:pkg/scheduler/plugins/nodegroup/nodegroup.go"


@per_cluster
def leaf_eligible_nodes(cluster: Cluster) -> Mapping[VolcanoQueue, EligibleNodes]:
    """Without those whose reach the input does not settle."""
    return {
        queue: eligible
        for queue in volcano_leaves(cluster)
        if (eligible := volcano_eligible_nodes(cluster, queue.name))
    }
