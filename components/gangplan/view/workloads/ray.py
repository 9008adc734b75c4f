"""Ray objects, whose scheduler depends on the operator's setting as well as on what they carry."""

from gangplan.kube import keys
from gangplan.kube.field import Resource
from gangplan.kube.pods import requests_of
from gangplan.kube.quantity import Resources, parse_resources, total
from gangplan.kube.ray import RayGroup, RayShape, submission_mode
from gangplan.kube.schedulers import KAI_SCHEDULER, SchedulerKind
from gangplan.view.cluster import Cluster
from gangplan.view.workloads import routing
from gangplan.view.workloads.model import PodSet, Workload, first_set, implied, read_metadata
from gangplan.view.workloads.plain import pods_workload

SUBMITTER_REQUESTS = parse_resources({"cpu": "500m", "memory": "200Mi"})
_AUTOSCALER_REQUESTS = parse_resources({"cpu": "500m", "memory": "512Mi"})
_VOLCANO_KEYS = (keys.VOLCANO_QUEUE, keys.TOPOLOGY_MODE, keys.TOPOLOGY_TIER)
_KAI_KEYS = (keys.KAI_QUEUE, *keys.KAI_PLACEMENT_KEYS)


def ray_workload(cluster: Cluster, resource: Resource) -> Workload:
    shape = RayShape.of(resource)
    pods = tuple(_pod_set(resource, shape, group) for group in shape.groups)
    scheduler, operator = _route(cluster, resource, pods)
    labels, nothing = read_metadata(resource)["labels"], implied(resource, None)
    priority_class = labels[keys.RAY_PRIORITY_CLASS]
    if operator == "volcano":
        queue = routing.volcano_queue(cluster, resource, labels[keys.VOLCANO_QUEUE])
    elif scheduler == "kai" and not routing.kai_pod_group_joined(cluster, resource, pods):
        queue = routing.kai_queue(cluster, resource, pods)
        priority_class = first_set([priority_class], routing.kai_priority_class(resource, pods))
    elif scheduler:
        plain = pods_workload(cluster, resource, pods, scheduler)
        return Workload(
            resource, scheduler, pods, plain.queue, plain.priority_class, None, plain.joins, shape, operator
        )
    else:
        queue = priority_class = nothing
    return Workload(resource, scheduler, pods, queue, priority_class, ray=shape, operator=operator)


def _route(cluster: Cluster, resource: Resource, pods: tuple[PodSet, ...]) -> tuple[SchedulerKind | None, str | None]:
    """The scheduler, and the operator's setting."""
    operator, asked = cluster.batch_scheduler, routing.scheduler_asked_for(cluster, pods)
    if operator is not None:
        forced: dict[str, SchedulerKind] = {"volcano": "volcano", KAI_SCHEDULER: "kai"}
        return forced.get(operator, asked), operator
    scheduler = asked or _scheduler_hinted_at(resource, pods)
    # Only the operator reads Volcano's labels, unless the templates say themselves where their pods belong.
    own_way = any(each.annotations[key] for each in pods for key in (keys.POD_GROUP, keys.VOLCANO_POD_QUEUE))
    return scheduler, "volcano" if scheduler == "volcano" and not (asked and own_way) else None


def _scheduler_hinted_at(resource: Resource, pods: tuple[PodSet, ...]) -> SchedulerKind | None:
    places = [
        resource.labels,
        resource.annotations,
        *(part for each in pods for part in (each.labels, each.annotations)),
    ]
    written = {key for place in places for key in place.entries()}
    named = resource.labels[keys.RAY_SCHEDULER].text
    volcano = named == "volcano" or not written.isdisjoint(_VOLCANO_KEYS)
    kai = named == KAI_SCHEDULER or not written.isdisjoint(_KAI_KEYS)
    if volcano == kai:
        return None
    return "volcano" if volcano else "kai"


def _pod_set(resource: Resource, shape: RayShape, group: RayGroup) -> PodSet:
    added = _added_to_head(resource, shape) if group is shape.head else {}
    count = max(group.starting_pods(autoscaling=False), 0)
    return PodSet(group.name, group.template, count, {keys.RAY_GROUP: group.name}, added)


def _added_to_head(resource: Resource, shape: RayShape) -> Resources:
    options = shape.spec["autoscalerOptions"]
    autoscaler = requests_of(options) if options["resources"] else _AUTOSCALER_REQUESTS
    submitter = SUBMITTER_REQUESTS if submission_mode(resource) == "SidecarMode" else {}
    return total([autoscaler if shape.autoscaling else {}, submitter])
