"""The PodGroups that KAI's pod-grouper makes."""

from collections.abc import Iterator
from typing import Any

from gangplan.analysis.pod_groups.model import KAI_API, PodGroup, Sourced, uid_of
from gangplan.kube import keys
from gangplan.kube.field import Field
from gangplan.kube.go_values import parse_duration, parse_integer
from gangplan.kube.ray import RayGroup, RayShape
from gangplan.source.tree import plain
from gangplan.view.cluster import Cluster
from gangplan.view.shards import node_pool_key
from gangplan.view.workloads import PodSet, Workload
from gangplan.view.workloads.routing import kai_label, skips_pod_grouper

PREEMPTIBILITIES = ("preemptible", "non-preemptible")
DELAYS = {"preemptionDelay": keys.KAI_PREEMPTION_DELAY, "stalenessGracePeriod": keys.KAI_STALENESS}


def sub_group_size(group: RayGroup) -> int:
    """The grouper reads neither maxReplicas, nor suspend, nor whether the cluster autoscales."""
    return (group.min_replicas if group.min_replicas > 0 else group.replicas) * group.hosts


def sub_groups(shape: RayShape) -> Iterator[tuple[str, RayGroup]]:
    for index, group in enumerate(shape.groups):
        if group.replicas or group.min_replicas:
            yield group.name or f"worker-group-{index - 1}", group


def for_ray(cluster: Cluster, workload: Workload, shape: RayShape) -> PodGroup:
    groups = [
        Sourced(
            {"name": name, "minMember": sub_group_size(group), "topologyConstraint": _group_constraint(cluster, group)},
            group.spec,
        )
        for name, group in sub_groups(shape)
    ]
    members = sum(sub_group_size(group) for _, group in sub_groups(shape))
    suffix = "<suffix>-<uid>" if workload.resource.id.kind == "RayCronJob" else uid_of(workload.resource)
    return _pod_group(cluster, workload, f"pg-{workload.name}-{suffix}", {"minMember": members, "subGroups": groups})


def for_pods(cluster: Cluster, workload: Workload) -> PodGroup:
    kind, name, uid = workload.resource.id.kind, workload.name, uid_of(workload.resource)
    asked = workload.annotations[keys.KAI_MIN_MEMBER]
    members: int | Sourced = 1
    if kind == "Deployment":  # here, and for older Jobs, each pod has a PodGroup of its own
        name, uid = f"{name}-<suffix>", "<uid>"
    elif kind == "Job" and not cluster.kai.has("job-gangs"):
        name = f"{name}-<suffix>"
    elif kind == "Job" and (number := parse_integer(asked.text)) is not None:
        members = Sourced(number, asked)
    return _pod_group(cluster, workload, f"pg-{name}-{uid}", {"minMember": members})


def as_written(workload: Workload) -> PodGroup:
    assert workload.pod_group
    spec = workload.pod_group["spec"]
    metadata = {
        "name": workload.pod_group.name,
        "namespace": workload.namespace,
        "labels": _labels(workload.pod_group.labels) or None,
    }
    fields = {key: Sourced(plain(value.raw), value) for key, value in sorted(spec.entries().items())}
    return PodGroup.of(workload.resource, KAI_API, metadata, fields)


def left_without_group(cluster: Cluster, workload: Workload) -> list[PodSet]:
    """The pods that the pod-grouper skips, and that name no PodGroup themselves."""
    unnamed = (each for each in workload.pods if each.count and not each.annotations[keys.KAI_POD_GROUP].text)
    skipped = [each for each in unnamed if skips_pod_grouper(cluster, workload.resource, each)]
    return skipped if workload.scheduler == "kai" else []


def node_pool(cluster: Cluster, workload: Workload) -> Field:
    """The label that picks the shard. It is fixed when the PodGroup is made, and never comes from the queue."""
    key = node_pool_key(cluster)
    return workload.pod_group.labels[key] if workload.pod_group else kai_label(workload.resource, workload.pods, key)


def _pod_group(cluster: Cluster, workload: Workload, name: str, fields: dict[str, Any]) -> PodGroup:
    labels = _labels(workload.labels) | {node_pool_key(cluster): node_pool(cluster, workload)}
    asked = (place[keys.KAI_PREEMPTIBILITY] for place in (workload.labels, *(each.labels for each in workload.pods)))
    spec = fields | {
        "queue": workload.queue,
        "priorityClassName": workload.priority_class,
        "preemptibility": next((each for each in asked if each.text in PREEMPTIBILITIES), None),
        "topologyConstraint": _constraint(workload.annotations),
    }
    if cluster.kai.has("eviction-delays"):
        spec |= {field: _delay(workload, key) for field, key in DELAYS.items()}
    metadata = {"name": name, "namespace": workload.namespace, "labels": labels if any(labels.values()) else None}
    return PodGroup.of(workload.resource, KAI_API, metadata, spec)


def _labels(labels: Field) -> dict[str, Any]:
    return dict(sorted(labels.text_map.items()))


def _delay(workload: Workload, key: str) -> Field | None:
    """Only the grace period may be negative, which means never."""
    for annotations in (workload.annotations, *(each.annotations for each in workload.pods)):
        seconds = parse_duration(annotations[key].text)
        if seconds is not None and (seconds >= 0 or key == keys.KAI_STALENESS):
            return annotations[key]
    return None


def _constraint(annotations: Field) -> dict[str, Field]:
    return {
        "topology": annotations[keys.KAI_TOPOLOGY],
        "requiredTopologyLevel": annotations[keys.KAI_REQUIRED_LEVEL],
        "preferredTopologyLevel": annotations[keys.KAI_PREFERRED_LEVEL],
    }


def _group_constraint(cluster: Cluster, group: RayGroup) -> dict[str, Field] | None:
    constraint = _constraint(group.template["metadata"]["annotations"])
    has_level = constraint["requiredTopologyLevel"].text or constraint["preferredTopologyLevel"].text
    return constraint if has_level and cluster.kai.has("group-topology") else None
