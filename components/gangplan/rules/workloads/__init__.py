"""Rules about workloads: Ray objects, Volcano Jobs, PodGroups and pods."""

from gangplan.view.cluster import Cluster
from gangplan.view.workloads import workloads


def apply_to(cluster: Cluster) -> bool:
    return bool(workloads(cluster))
