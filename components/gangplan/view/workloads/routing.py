"""Which scheduler, queue and priority class pods get from what they carry."""

from collections.abc import Mapping, Sequence

from gangplan.kube import keys
from gangplan.kube.field import Field, Resource
from gangplan.kube.schedulers import BASE_SCHEDULER, KAI_SCHEDULER, SchedulerKind
from gangplan.view.cluster import Cluster
from gangplan.view.schedulers import schedulers
from gangplan.view.shards import kai_config, node_pool_key
from gangplan.view.workloads.model import PodSet, first_set, implied, read_metadata

POD_GROUP_KEYS: Mapping[SchedulerKind, str] = {"volcano": keys.POD_GROUP, "kai": keys.KAI_POD_GROUP}


def kai_scheduler_name(cluster: Cluster) -> str:
    return _kai_setting(cluster, "schedulerName") or KAI_SCHEDULER


def kai_queue_key(cluster: Cluster) -> str:
    return _kai_setting(cluster, "queueLabelKey") or keys.KAI_QUEUE


def _kai_setting(cluster: Cluster, key: str) -> str:
    return config["spec"]["global"][key].text if (config := kai_config(cluster)) else ""


def scheduler_kind(cluster: Cluster, name: str) -> SchedulerKind | None:
    if name == kai_scheduler_name(cluster):
        return "kai"
    is_volcano = name.partition("-")[0] == BASE_SCHEDULER or any(name in each.names for each in schedulers(cluster))
    return "volcano" if is_volcano else None


def scheduler_asked_for(cluster: Cluster, pods: Sequence[PodSet]) -> SchedulerKind | None:
    return next(filter(None, (scheduler_kind(cluster, each.spec["schedulerName"].text) for each in pods)), None)


def pod_group_named_by(pods: Sequence[PodSet], scheduler: SchedulerKind) -> str:
    return next(filter(None, (each.annotations[POD_GROUP_KEYS[scheduler]].text for each in pods)), "")


def skips_pod_grouper(cluster: Cluster, resource: Resource, pods: PodSet) -> bool:
    asked = (each[keys.KAI_SKIP_GROUPER].text for each in (resource.annotations, pods.annotations))
    return cluster.kai.has("skip-podgrouper") and "true" in asked


def kai_pod_group_joined(cluster: Cluster, resource: Resource, pods: Sequence[PodSet]) -> str:
    """The pod-grouper overwrites the PodGroup that a template names, unless it is told to skip those pods."""
    is_left_alone = resource.id.kind == "Pod" or all(skips_pod_grouper(cluster, resource, each) for each in pods)
    return pod_group_named_by(pods, "kai") if is_left_alone else ""


def volcano_queue(cluster: Cluster, resource: Resource, asked: Field) -> Field:
    return first_set([asked], implied(resource, cluster.volcano.product.queues[0]))


def kai_label(resource: Resource, pods: Sequence[PodSet], key: str) -> Field:
    """The pod-grouper looks on the owner first, and then on the pod."""
    places = [read_metadata(resource)["labels"], *(each.labels for each in pods)]
    return first_set((labels[key] for labels in places), implied(resource, None))


def kai_queue(cluster: Cluster, resource: Resource, pods: Sequence[PodSet]) -> Field:
    if queue := kai_label(resource, pods, kai_queue_key(cluster)):
        return queue
    if project := kai_label(resource, pods, keys.KAI_PROJECT):
        pool = pods[0].labels[node_pool_key(cluster)].text
        return Field(resource, project.path, f"{project.text}-{pool}") if pool else project
    return implied(resource, cluster.kai.product.queues[0])


def kai_priority_class(resource: Resource, pods: Sequence[PodSet]) -> Field:
    label = kai_label(resource, pods, keys.KAI_PRIORITY_CLASS)
    default = implied(resource, "inference" if resource.id.kind == "Deployment" else "train")
    return first_set([label, *(each.spec["priorityClassName"] for each in pods)], default)
