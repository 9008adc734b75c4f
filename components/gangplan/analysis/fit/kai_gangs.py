"""The gang that a KAI PodGroup stands for."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from gangplan.analysis.fit.constraints import Constraint, kai_constraint
from gangplan.analysis.fit.gangs import Gang, Part, members_of, shortfall
from gangplan.analysis.fit.words import pods_of
from gangplan.analysis.obstacles import Cause, Note, Obstacle
from gangplan.analysis.pod_groups import PodGroup
from gangplan.analysis.pod_groups.kai import node_pool
from gangplan.kube import keys
from gangplan.kube.field import Field
from gangplan.view.cluster import Cluster
from gangplan.view.shards import shard_for
from gangplan.view.workloads import PodSet, Workload
from gangplan.view.workloads.routing import kai_scheduler_name, skips_pod_grouper


def kai_gang(cluster: Cluster, workload: Workload, group: PodGroup, notes: list[Note]) -> Gang:
    spec, shard = group.spec, shard_for(cluster, node_pool(cluster, workload).text or None)

    def constraint_of(asked: Field) -> Constraint | None:
        is_read = shard is None or shard.has_plugin("topology")
        return kai_constraint(cluster, group, asked["topologyConstraint"], notes) if is_read else None

    whole, sub_groups = constraint_of(spec), list(spec["subGroups"])
    constraints = [constraint_of(each) for each in sub_groups]
    joined = [each for each in workload.pods if _joins(workload, each)]
    strangers = (each for each in workload.pods if not _joins(workload, each))
    notes += (f"the pods of {each.name} are in another PodGroup" for each in strangers)
    if not sub_groups:
        size = spec["minMember"].integer(1)
        notes += shortfall(workload, group, joined, size)
        return Gang(members_of(workload, dict.fromkeys(joined, 0), size), whole, [])
    if any(each["parent"] for each in sub_groups) or spec["minSubGroup"].integer(len(sub_groups)) < len(sub_groups):
        notes.append("nested and optional subgroups are not worked out")
        return Gang([], whole, [])
    members, parts, by_sub_group = [], [], defaultdict(list)
    for each in joined:
        by_sub_group[_sub_group_of(workload, each)].append(each)
    # Only an operator that sets the name makes sense of templates that all lack one.
    is_left_to_operator = workload.operator is None and not any(each.spec["schedulerName"] for each in workload.pods)
    for sub_group, constraint in zip(sub_groups, constraints, strict=True):
        name, size = sub_group["name"].text, sub_group["minMember"].integer(0)
        pods = by_sub_group[name]
        if workload.ray and not workload.joins:
            notes += _ray_group_faults(cluster, workload, pods, size, is_left_to_operator)
        elif sum(each.count for each in pods) < size:
            notes.append(f"the input lacks pods of subgroup {name}")
        own = members_of(workload, dict.fromkeys(pods, 0), size)
        members += own
        parts += [Part(name, own, constraint)] if constraint else []
    return Gang(members, whole, parts)


def _joins(workload: Workload, pods: PodSet) -> bool:
    return not workload.joins or pods.annotations[keys.KAI_POD_GROUP].text == workload.joins


def _sub_group_of(workload: Workload, pods: PodSet) -> str:
    return pods.labels[keys.KAI_SUB_GROUP].text if workload.joins else pods.name


def _ray_group_faults(
    cluster: Cluster, workload: Workload, pods: Sequence[PodSet], size: int, is_left_to_operator: bool
) -> Iterator[Note]:
    assert workload.ray
    if len(pods) != 1:
        yield "its groups cannot be told apart by name"
        return
    [own], scheduler = pods, kai_scheduler_name(cluster)
    group = workload.ray.groups[workload.pods.index(own)]
    waits = f"waits for {pods_of(size, [own.name])}"
    if group.suspended:
        fix = "set replicas and minReplicas to 0 instead; KAI does not read suspend"
        yield Obstacle(Cause.PODS_MISSING, group.spec["suspend"], f"{waits}, which is suspended", fix)
    elif own.count < size:
        reason = f"{waits}, but maxReplicas {group.max_replicas} lets KubeRay create only {own.count}"
        yield Obstacle(Cause.PODS_MISSING, group.spec["maxReplicas"], reason, "lower replicas, or raise maxReplicas")
    if size and skips_pod_grouper(cluster, workload.resource, own):
        fix = "skip the pod-grouper for every template, or for none"
        at = own.annotations[keys.KAI_SKIP_GROUPER]
        yield Obstacle(Cause.PODS_MISSING, at, f"{waits}, which the pod-grouper skips", fix)
    asked = own.spec["schedulerName"]
    if workload.operator in (None, "none") and asked.text != scheduler and not is_left_to_operator:
        reason = f"{waits}, whose template does not ask for {scheduler}"
        if workload.operator is None:
            reason += ", unless the operator's batch scheduler sends them there"
        fix = f"set schedulerName: {scheduler} on every template"
        yield Obstacle(Cause.PODS_BYPASS_SCHEDULER, asked, reason, fix, is_certain=workload.operator == "none")
