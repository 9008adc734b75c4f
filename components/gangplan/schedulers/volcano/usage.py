"""How Volcano counts the jobs of a running cluster."""

from gangplan.kube.field import Resource
from gangplan.usage.scheduler import SchedulerUsage
from gangplan.view.cluster import Cluster
from gangplan.view.priority_classes import default_priority


class VolcanoUsage(SchedulerUsage):
    def minimum(self, pod_group: Resource) -> int:
        return max(pod_group["spec"]["minMember"].integer(0), 1)

    def default_priority(self, cluster: Cluster) -> int:
        return default_priority(cluster)
