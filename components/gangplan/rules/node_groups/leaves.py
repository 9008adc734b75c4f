"""The queues that can hold jobs, with the nodes that each may use."""

from collections.abc import Mapping

from gangplan.analysis.reach import Reach, volcano_reach
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.queues import ROOT, VolcanoQueue, volcano_queues

NODEGROUP = "volcano:pkg/scheduler/plugins/nodegroup/nodegroup.go"


@per_cluster
def leaf_reaches(cluster: Cluster) -> Mapping[VolcanoQueue, Reach]:
    """Without those whose reach the input does not settle."""
    tree = volcano_queues(cluster)
    leaves = (queue for name, queue in tree.queues.items() if name != ROOT and not tree.children(name))
    return {queue: reach for queue in leaves if (reach := volcano_reach(cluster, queue.name))}
