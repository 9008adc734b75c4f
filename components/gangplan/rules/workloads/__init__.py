"""Rules about workloads: Ray objects, Volcano Jobs, PodGroups and pods."""

from gangplan.kube import kinds
from gangplan.view.cluster import Cluster
from gangplan.view.workloads import workloads


def apply_to(cluster: Cluster) -> bool:
    return bool(workloads(cluster) or cluster.of_kind(kinds.RESOURCE_QUOTA))
