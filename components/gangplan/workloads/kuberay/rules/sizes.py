"""Ray clusters whose gang is not the size that their author expects."""

from collections.abc import Iterator

from gangplan.findings import Severity
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.rules.workloads.findings import title
from gangplan.schedulers.kai.names import KAI_REQUIRED_LEVEL
from gangplan.schedulers.kai.rules.sources import KAI_TOPOLOGY_GO
from gangplan.view.cluster import Cluster
from gangplan.view.workload import Workload
from gangplan.view.workloads import pod_groups
from gangplan.workloads.kuberay.rules.sources import KAI_RAY_GROUPER_GO, RAY_VOLCANO_GO
from gangplan.workloads.kuberay.shape import RayGroup, RayShape
from gangplan.workloads.kuberay.view.operator import batch_scheduler_for, ray_workloads


def _groups_on_kai(cluster: Cluster) -> Iterator[tuple[Workload, RayShape, RayGroup]]:
    for workload, shape in ray_workloads(cluster):
        if workload.scheduler == "kai" and not workload.joins and workload in pod_groups(cluster):
            yield from ((workload, shape, group) for group in shape.workers if not group.suspended)


@rule(
    "ray-group-name-repeated",
    Severity.ERROR,
    summary="Two groups of a Ray cluster have the same name.",
    reason="KubeRay finds a group's pods by that name, so each group counts the other's pods as its own. "
    "The webhook that would refuse this is off by default.",
    sources=["kuberay:ray-operator/pkg/webhooks/v1/raycluster_webhook.go"],
)
def ray_group_name_repeated(cluster: Cluster) -> Findings:
    for workload, shape in ray_workloads(cluster):
        if workload.scheduler == "kai" and workload not in pod_groups(cluster):
            continue  # the finding about its PodGroup says so
        seen = set()
        for group in shape.groups:
            if group.name and group.name in seen:
                message = f"{title(workload)} has two groups named {group.name}"
                yield FindingAt(group.spec["groupName"], message, "give each group its own name")
            seen.add(group.name)


@rule(
    "replicas-out-of-bounds",
    Severity.WARNING,
    summary="On Volcano, a fixed-size group has replicas outside minReplicas and maxReplicas.",
    reason="KubeRay holds the number of pods between the bounds, but reserves resources for replicas as written.",
    sources=["kuberay:ray-operator/controllers/ray/utils/util.go"],
)
def replicas_out_of_bounds(cluster: Cluster) -> Findings:
    for workload, shape in ray_workloads(cluster):
        if (
            batch_scheduler_for(cluster, workload) != "volcano"
            or shape.autoscaling
            or workload not in pod_groups(cluster)
        ):
            continue
        for group in shape.workers:
            pods, reserved = group.starting_pods(autoscaling=False), group.replicas * group.hosts
            if not group.suspended and pods != reserved:
                message = (
                    f"group {group.name} of {title(workload)} gets {pods} pods, but minResources counts {reserved}"
                )
                yield FindingAt(group.spec["replicas"], message, "set replicas between minReplicas and maxReplicas")


@rule(
    "gang-is-head-alone",
    Severity.WARNING,
    summary="An autoscaling Ray cluster must stay in one domain, but its gang has no workers.",
    reason="The domain is chosen when the gang starts, so for the head alone. Workers that come later must fit there.",
    sources=[RAY_VOLCANO_GO, KAI_TOPOLOGY_GO],
)
def gang_is_head_alone(cluster: Cluster) -> Findings:
    for workload, shape in (each for each in ray_workloads(cluster) if each[0] in pod_groups(cluster)):
        spec = pod_groups(cluster)[workload].spec
        asked = spec["networkTopology"]
        on_volcano = asked["mode"].text == "hard" and (asked["highestTierAllowed"] or asked["highestTierName"])
        is_held = on_volcano or spec["topologyConstraint"]["requiredTopologyLevel"]
        if shape.autoscaling and is_held and spec["minMember"].integer(0) == 1:
            for workers in [each for each in shape.workers if each.max_replicas > 0][:1]:
                message = f"{title(workload)} gets a domain that is chosen for its head alone, since minReplicas is 0"
                yield FindingAt(workers.spec["minReplicas"], message, "set minReplicas to the workers that must fit")


@rule(
    "gang-smaller-than-cluster",
    Severity.WARNING,
    summary="On KAI, a fixed-size group has a minReplicas below its replicas.",
    reason="KAI takes any minReplicas above 0 for the size of the gang, with or without autoscaling. "
    "The cluster can start in part, and in a domain that is too small for the rest.",
    sources=[KAI_RAY_GROUPER_GO],
)
def gang_smaller_than_cluster(cluster: Cluster) -> Findings:
    for workload, shape, group in _groups_on_kai(cluster):
        if not shape.autoscaling and 0 < group.min_replicas < (size := min(group.replicas, group.max_replicas)):
            message = f"{title(workload)} starts once {group.min_replicas} of the {size} replicas of {group.name} fit"
            yield FindingAt(group.spec["minReplicas"], message, f"set minReplicas: {size} if they must start together")


@rule(
    "scale-up-can-evict-cluster",
    Severity.WARNING,
    summary="On KAI, an autoscaling group has a minReplicas of 0.",
    reason="KAI then takes replicas for the group's minimum, and follows each change. When a scale-up does not fit, "
    "the running gang is below its minimum and is evicted after the grace period.",
    sources=[KAI_RAY_GROUPER_GO, "kai:pkg/scheduler/actions/stalegangeviction/stalegangeviction.go"],
)
def scale_up_can_evict_cluster(cluster: Cluster) -> Findings:
    for workload, shape, group in _groups_on_kai(cluster):
        is_never_stale = pod_groups(cluster)[workload].spec["stalenessGracePeriod"].text.startswith("-")
        if shape.autoscaling and group.min_replicas == 0 < group.max_replicas and not is_never_stale:
            message = f"{title(workload)} is evicted if a scale-up of {group.name} does not fit, since minReplicas is 0"
            yield FindingAt(group.spec["minReplicas"], message, "set minReplicas to 1 or more")


@rule(
    "group-level-binds-all-replicas",
    Severity.WARNING,
    summary="On KAI, a multi-host group with several replicas has a required level.",
    reason="The constraint holds the whole group to one domain, not each replica to its own.",
    sources=[KAI_RAY_GROUPER_GO],
)
def group_level_binds_all_replicas(cluster: Cluster) -> Findings:
    for workload, shape, group in _groups_on_kai(cluster):
        level = group.template["metadata"]["annotations"][KAI_REQUIRED_LEVEL]
        replicas = group.max_replicas if shape.autoscaling else group.replicas
        if level and group.hosts > 1 and replicas > 1 and cluster.releases["kai"].has("group-topology"):
            message = (
                f"{title(workload)} holds all replicas of {group.name} to one {level.text}, "
                f"not each set of {group.hosts} hosts to its own"
            )
            yield FindingAt(level, message, "give each replica a worker group of its own")
