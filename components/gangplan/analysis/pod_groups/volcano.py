"""The PodGroups that KubeRay and Volcano's controllers make."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from gangplan.analysis.pod_groups.model import VOLCANO_API, PodGroup, Sourced, uid_of
from gangplan.catalogue import Release
from gangplan.kube import keys
from gangplan.kube.field import Field
from gangplan.kube.go_values import parse_integer
from gangplan.kube.quantity import Resources, format_resources, times, total
from gangplan.kube.ray import RayShape, container_requests, ray_spec, submission_mode
from gangplan.source.tree import plain
from gangplan.view.cluster import Cluster
from gangplan.view.priority_classes import priority_classes
from gangplan.view.workloads import PodSet, Workload
from gangplan.view.workloads.ray import SUBMITTER_REQUESTS


def for_ray(cluster: Cluster, workload: Workload, shape: RayShape) -> PodGroup:
    size = {"minMember": shape.gang_size, "minResources": format_resources(_ray_resources(cluster, workload, shape))}
    if workload.pod_group:  # the operator changes nothing else in a PodGroup that exists
        return as_written(cluster, workload, size)
    topology = None
    if (mode := workload.labels[keys.TOPOLOGY_MODE]) and cluster.kuberay.has("topology-labels"):
        topology = _topology(cluster, mode, mode.text, workload.labels[keys.TOPOLOGY_TIER])
    return _pod_group(workload, _ray_name(cluster, workload), size | {"networkTopology": topology})


def _ray_name(cluster: Cluster, workload: Workload) -> str:
    kind = workload.resource.id.kind
    has_own_name = kind == "RayCluster" or (kind == "RayJob" and cluster.kuberay.has("job-pod-group"))
    return f"ray-{workload.name}-pg" if has_own_name else f"ray-{workload.name}-<suffix>-pg"


def _ray_resources(cluster: Cluster, workload: Workload, shape: RayShape) -> Resources:
    """Unlike minMember, this does not hold `replicas` between its bounds."""
    parts = [
        times(group.pod_resources, (group.min_replicas if shape.autoscaling else group.replicas) * group.hosts)
        for group in shape.groups
        if not group.suspended
    ]
    mode = submission_mode(workload.resource) if cluster.kuberay.has("job-pod-group") else ""
    template = ray_spec(workload.resource)["submitterPodTemplate"]
    if mode == "K8sJobMode" and template:
        return total([*parts, container_requests(template["spec"])])
    return total([*parts, SUBMITTER_REQUESTS if mode in ("K8sJobMode", "SidecarMode") else {}])


def for_job(cluster: Cluster, workload: Workload) -> PodGroup:
    spec = workload.resource["spec"]
    tasks = list(zip(workload.pods, spec["tasks"], strict=True))
    least = {pods: min(task_minimum(cluster.volcano, task), pods.count) for pods, task in tasks}
    members = spec["minAvailable"].integer(0) or sum(least.values())
    partitioned = [
        _partitions(cluster, pods, task["partitionPolicy"]) for pods, task in tasks if task["partitionPolicy"]
    ]
    fields = {
        "minMember": Sourced(members, spec["minAvailable"]),
        "minTaskMember": {pods.name: count for pods, count in least.items()},
        "minResources": _min_resources(_first_pods(cluster, least, members)),
        "networkTopology": _written_topology(cluster, spec["networkTopology"]),
        "subGroupPolicy": partitioned if partitioned and cluster.volcano.has("sub-groups") else None,
    }
    return _pod_group(workload, f"{workload.name}-{uid_of(workload.resource)}", fields)


def task_minimum(release: Release, task: Field) -> int:
    """Its minAvailable, once the webhook has filled that in."""
    policy = task["partitionPolicy"]
    partitioned = policy["minPartitions"].integer(0) * policy["partitionSize"].integer(0)
    return task["minAvailable"].integer(
        partitioned if is_sized_by_partitions(release, task) else task["replicas"].integer(0)
    )


def is_sized_by_partitions(release: Release, task: Field) -> bool:
    policy = task["partitionPolicy"]
    if not policy or not release.has("sub-groups"):
        return False
    return policy["minPartitions"].integer(0) > 0 or not release.has("optional-min-partitions")


def _first_pods(cluster: Cluster, least: dict[PodSet, int], members: int) -> list[tuple[PodSet, int]]:
    """The pods that the controller counts: each task's minimum, if the job's covers them, and the rest by priority."""
    values = {name: each.value for name, each in priority_classes(cluster).items()}
    counts = dict(least) if members >= sum(least.values()) else dict.fromkeys(least, 0)
    for pods in sorted(least, key=lambda each: -values.get(each.spec["priorityClassName"].text, 0)):
        counts[pods] += max(min(pods.count - counts[pods], members - sum(counts.values())), 0)
    return list(counts.items())


def _partitions(cluster: Cluster, pods: PodSet, policy: Field) -> Sourced:
    fields = {
        "name": pods.name,
        "labelSelector": {"matchLabels": {keys.VOLCANO_TASK: pods.name}},
        "matchLabelKeys": [keys.VOLCANO_PARTITION],
        "subGroupSize": policy["partitionSize"].integer(0),
        "minSubGroups": min(policy["minPartitions"].integer(0), policy["totalPartitions"].integer(0)),
        "networkTopology": _written_topology(cluster, policy["networkTopology"]),
    }
    return Sourced(fields, policy)


def for_pods(cluster: Cluster, workload: Workload) -> PodGroup:
    pods, resource = workload.pods[0], workload.resource
    asked = resource.annotations[keys.VOLCANO_MIN_MEMBER]
    members = None if workload.ray or resource.id.kind == "Pod" else parse_integer(asked.text)
    members = 1 if members is None or members < 0 else members
    mode, tier = pods.annotations[keys.TOPOLOGY_MODE], pods.annotations[keys.VOLCANO_POD_TIER]
    topology = None
    if (mode or tier) and cluster.volcano.has("pod-topology-annotations"):
        topology = _topology(cluster, mode or tier, "soft" if mode.text.lower() == "soft" else "hard", tier)
    fields = {
        "minMember": Sourced(members, asked) if asked else members,
        "minResources": _min_resources([(pods, members)]),
        "networkTopology": topology,
    }
    # A Deployment's pods belong to a ReplicaSet.
    return _pod_group(workload, f"podgroup-{'<uid>' if resource.id.kind == 'Deployment' else uid_of(resource)}", fields)


def as_written(cluster: Cluster, workload: Workload, changes: dict[str, Any]) -> PodGroup:
    assert workload.pod_group
    spec = workload.pod_group["spec"]
    fields = {key: Sourced(plain(value.raw), value) for key, value in sorted(spec.entries().items())}
    defaulted = {"networkTopology": _written_topology(cluster, spec["networkTopology"])}
    return _pod_group(workload, workload.pod_group.name, fields | defaulted | changes)


def _min_resources(counts: Sequence[tuple[PodSet, int]]) -> dict[str, str]:
    """The controller also repeats each amount under the names that a ResourceQuota uses, which are left out here."""
    return format_resources(
        total(times({**pods.requests, "pods": Decimal(1)}, count) for pods, count in counts if count)
    )


def _written_topology(cluster: Cluster, written: Field) -> Sourced | None:
    if not written:
        return None
    topology = _topology(cluster, written["mode"], written["mode"].text, written["highestTierAllowed"])
    name = {"highestTierName": written["highestTierName"]} if cluster.volcano.has("tier-names") else {}
    return Sourced(topology.value | name, written)


def _topology(cluster: Cluster, source: Field, mode: str, tier: Field) -> Sourced:
    """With the defaults of the PodGroup's CRD."""
    number = parse_integer(tier.text)
    default = 1 if cluster.volcano.has("default-gang-tier") else None
    allowed = default if number is None else Sourced(number, tier)
    return Sourced({"mode": Sourced(mode or "hard", source), "highestTierAllowed": allowed}, source)


def _pod_group(workload: Workload, name: str, fields: dict[str, Any]) -> PodGroup:
    spec = fields | {"queue": workload.queue, "priorityClassName": workload.priority_class}
    return PodGroup.of(workload.resource, VOLCANO_API, {"name": name, "namespace": workload.namespace}, spec)
