"""The queues that can hold jobs, with the nodes that each may use."""

from collections.abc import Mapping

from gangplan.analysis.reach import Reach, volcano_reach
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.queues import VolcanoQueue, volcano_leaves

NODEGROUP = "volcano:pkg/scheduler/plugins/nodegroup/nodegroup.go"


@per_cluster
def leaf_reaches(cluster: Cluster) -> Mapping[VolcanoQueue, Reach]:
    """Without those whose reach the input does not settle."""
    return {queue: reach for queue in volcano_leaves(cluster) if (reach := volcano_reach(cluster, queue.name))}
