"""Which scheduler, queue and priority class pods get from what they carry."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gangplan.kube import keys, workload_keys
from gangplan.kube.field import Field, Resource
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.schedulers import BASE_SCHEDULER, schedulers
from gangplan.view.workloads.model import PodSet, SchedulerKind, first_set, implied, read_metadata

KAI_SCHEDULER = "kai-scheduler"
POD_GROUP_KEYS: Mapping[SchedulerKind, str] = {"volcano": keys.POD_GROUP, "kai": workload_keys.KAI_POD_GROUP}


class KaiNames(NamedTuple):
    scheduler: str
    queue_label: str
    node_pool_label: str


@per_cluster
def kai_names(cluster: Cluster) -> KaiNames:
    """KAI's Config can rename all three."""
    configs = (each for each in cluster.of_kind("kai.scheduler", "Config") if each.name == "kai-config")
    names = next((config["spec"]["global"].text_map for config in configs), {})
    return KaiNames(
        names.get("schedulerName") or KAI_SCHEDULER,
        names.get("queueLabelKey") or keys.KAI_QUEUE,
        names.get("nodePoolLabelKey") or "kai.scheduler/node-pool",
    )


def scheduler_kind(cluster: Cluster, name: str) -> SchedulerKind | None:
    if name == kai_names(cluster).scheduler:
        return "kai"
    is_volcano = name.partition("-")[0] == BASE_SCHEDULER or any(name in each.names for each in schedulers(cluster))
    return "volcano" if is_volcano else None


def scheduler_asked_for(cluster: Cluster, pods: Sequence[PodSet]) -> SchedulerKind | None:
    return next(filter(None, (scheduler_kind(cluster, each.spec["schedulerName"].text) for each in pods)), None)


def pod_group_named_by(pods: Sequence[PodSet], scheduler: SchedulerKind) -> str:
    return next(filter(None, (each.annotations[POD_GROUP_KEYS[scheduler]].text for each in pods)), "")


def volcano_queue(cluster: Cluster, resource: Resource, asked: Field) -> Field:
    return first_set([asked], implied(resource, cluster.volcano.product.queues[0]))


def kai_label(resource: Resource, pods: Sequence[PodSet], key: str) -> Field:
    """The pod-grouper looks on the owner first, and then on the pod."""
    places = [read_metadata(resource)["labels"], *(each.labels for each in pods)]
    return first_set((labels[key] for labels in places), implied(resource, None))


def kai_queue(cluster: Cluster, resource: Resource, pods: Sequence[PodSet]) -> Field:
    names = kai_names(cluster)
    if queue := kai_label(resource, pods, names.queue_label):
        return queue
    if project := kai_label(resource, pods, workload_keys.KAI_PROJECT):
        pool = pods[0].labels[names.node_pool_label].text
        return Field(resource, project.path, f"{project.text}-{pool}") if pool else project
    return implied(resource, cluster.kai.product.queues[0])


def kai_priority_class(resource: Resource, pods: Sequence[PodSet]) -> Field:
    label = kai_label(resource, pods, workload_keys.KAI_PRIORITY_CLASS)
    default = implied(resource, "inference" if resource.id.kind == "Deployment" else "train")
    return first_set([label, *(each.spec["priorityClassName"] for each in pods)], default)
