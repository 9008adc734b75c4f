"""Volcano Jobs, PodGroups, and Kubernetes' own kinds when their pods ask for Volcano or KAI."""

from gangplan.kube import keys, kinds
from gangplan.kube.field import Field, Resource
from gangplan.kube.schedulers import BASE_SCHEDULER, SchedulerKind
from gangplan.view.cluster import Cluster
from gangplan.view.workloads import routing
from gangplan.view.workloads.model import PodSet, Workload, first_set, implied

POD_GROUP_SCHEDULERS: dict[kinds.GroupKind, SchedulerKind] = {
    kinds.VOLCANO_POD_GROUP: "volcano",
    kinds.KAI_POD_GROUP: "kai",
}


def volcano_job(cluster: Cluster, resource: Resource) -> Workload:
    spec = resource["spec"]
    pods = tuple(_task(task, index) for index, task in enumerate(spec["tasks"]))
    is_volcanos = routing.scheduler_kind(cluster, spec["schedulerName"].text or BASE_SCHEDULER) == "volcano"
    queue = routing.volcano_queue(cluster, resource, spec["queue"])
    return Workload(resource, "volcano" if is_volcanos else None, pods, queue, spec["priorityClassName"])


def _task(task: Field, index: int) -> PodSet:
    name = task["name"].text or f"default{index}"
    return PodSet(name, task["template"], max(task["replicas"].integer(0), 0), {keys.VOLCANO_TASK: name})


def pod_group_workload(cluster: Cluster, resource: Resource, pods: tuple[PodSet, ...]) -> Workload:
    spec, scheduler = resource["spec"], POD_GROUP_SCHEDULERS[resource.id.group_kind]
    queue = routing.volcano_queue(cluster, resource, spec["queue"]) if scheduler == "volcano" else spec["queue"]
    return Workload(resource, scheduler, pods, queue, spec["priorityClassName"], resource, resource.name)


def plain_workload(cluster: Cluster, resource: Resource) -> Workload | None:
    pods = (PodSet(resource.name, template_of(resource), _count(resource)),)
    scheduler = routing.scheduler_asked_for(cluster, pods)
    return pods_workload(cluster, resource, pods, scheduler) if scheduler else None


def template_of(resource: Resource) -> Field:
    return resource if resource.id.kind == "Pod" else resource["spec"]["template"]


def _count(resource: Resource) -> int:
    spec = resource["spec"]
    at_once = spec["parallelism"].integer(spec["replicas"].integer(1))
    if resource.id.kind == "StatefulSet" and spec["podManagementPolicy"].text != "Parallel":
        at_once = min(at_once, 1)  # each waits for the one before it to be ready
    return max(min(at_once, spec["completions"].integer(at_once)), 0)


def pods_workload(cluster: Cluster, resource: Resource, pods: tuple[PodSet, ...], scheduler: SchedulerKind) -> Workload:
    """Pods that no operator speaks for."""
    nothing = implied(resource, None)
    if scheduler == "kai":
        joins = routing.kai_pod_group_joined(cluster, resource, pods)
    else:
        joins = routing.pod_group_named_by(pods, scheduler)
    if joins:
        return Workload(resource, scheduler, pods, nothing, nothing, joins=joins)
    if scheduler == "kai":
        queue, priority_class = routing.kai_queue(cluster, resource, pods), routing.kai_priority_class(resource, pods)
    else:
        asked = first_set((each.annotations[keys.VOLCANO_POD_QUEUE] for each in pods), nothing)
        queue, priority_class = routing.volcano_queue(cluster, resource, asked), pods[0].spec["priorityClassName"]
    return Workload(resource, scheduler, pods, queue, priority_class)
