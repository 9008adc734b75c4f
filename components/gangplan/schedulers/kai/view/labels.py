"""The names and labels by which pods reach KAI."""

from gangplan.kube.field import Field, Resource
from gangplan.schedulers.kai.names import KAI_SKIP_GROUPER
from gangplan.schedulers.kai.view.installation import QUEUE_LABEL, SCHEDULER_NAME, name_in
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.workload import Role, Workload, first_set, implied
from gangplan.view.workload_kind import workload_kinds


@per_cluster
def kai_scheduler_name(cluster: Cluster) -> str:
    return name_in(cluster, SCHEDULER_NAME)


@per_cluster
def kai_queue_key(cluster: Cluster) -> str:
    return name_in(cluster, QUEUE_LABEL)


def skips_pod_grouper(cluster: Cluster, resource: Resource, role: Role) -> bool:
    kind = workload_kinds().get(resource.id.group_kind)
    passed_on = kind.metadata(resource)["annotations"] if kind else resource.annotations
    asked = (each[KAI_SKIP_GROUPER].text for each in (resource.annotations, passed_on, role.annotations))
    return cluster.releases["kai"].has("skip-podgrouper") and "true" in asked


def kai_label(workload: Workload, key: str) -> Field:
    """The pod-grouper looks on the owner first, and then on the pod."""
    places = [workload.labels, *(role.labels for role in workload.roles)]
    return first_set((labels[key] for labels in places), implied(workload.resource, None))


SKIP_GROUPER = f'{KAI_SKIP_GROUPER}: "true"'
