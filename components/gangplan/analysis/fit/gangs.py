"""The pods that must start together, and the domains that they are held to."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from gangplan.analysis.fit.constraints import Constraint, kai_constraint, volcano_constraint
from gangplan.analysis.fit.shapes import PodShape
from gangplan.analysis.fit.words import pods_of
from gangplan.analysis.obstacles import Cause, Note, Obstacle
from gangplan.analysis.pod_groups import PodGroup
from gangplan.analysis.pod_groups.kai import node_pool
from gangplan.kube import keys, workload_keys
from gangplan.kube.field import Field
from gangplan.view.cluster import Cluster
from gangplan.view.node_sets import requirements_of
from gangplan.view.scheduler_conf import SchedulerConf
from gangplan.view.shards import shard_for
from gangplan.view.workloads import PodSet, Workload
from gangplan.view.workloads.routing import kai_scheduler_name


@dataclass(frozen=True)
class Member:
    """A gang with pods to spare can start in several ways. Every way has `least` of these, and one has `count`."""

    pods: PodSet
    shape: PodShape
    least: int
    count: int


class Part(NamedTuple):
    """Pods with a constraint of their own. Each of the copies picks its own domain."""

    name: str
    members: Sequence[Member]
    constraint: Constraint
    copies: int = 1


@dataclass(frozen=True)
class Gang:
    members: Sequence[Member]
    """All of them, those in parts too."""
    constraint: Constraint | None
    parts: Sequence[Part]


def volcano_gang(
    cluster: Cluster, conf: SchedulerConf | None, workload: Workload, group: PodGroup, notes: list[Note]
) -> Gang:
    spec = group.spec
    pods = [each for each in workload.pods if _joins(workload, each)]
    size = spec["minMember"].integer(0)
    by_task = {each: spec["minTaskMember"][each.name].integer(0) for each in pods}
    floors = by_task if sum(by_task.values()) <= size else dict.fromkeys(pods, 0)
    policies = list(spec["subGroupPolicy"]) if cluster.volcano.has("sub-groups") else []
    selected = [(policy, each) for policy in policies if (each := _selected_by(policy, pods, group, notes))]
    for policy, each in selected:
        floors[each] = max(floors[each], policy["minSubGroups"].integer(0) * policy["subGroupSize"].integer(1))
    notes += _shortfall(workload, group, pods, size)
    members = {each.pods: each for each in _members(workload, floors, size, conf)}
    parts = [
        _volcano_part(policy, members[each], constraint)
        for policy, each in selected
        if (constraint := volcano_constraint(cluster, conf, group, policy["networkTopology"], notes))
    ]
    return Gang(list(members.values()), volcano_constraint(cluster, conf, group, spec["networkTopology"], notes), parts)


def _joins(workload: Workload, pods: PodSet) -> bool:
    return not workload.joins or pods.annotations[keys.POD_GROUP].text == workload.joins


def _selected_by(policy: Field, pods: Sequence[PodSet], group: PodGroup, notes: list[Note]) -> PodSet | None:
    name = policy["name"].text
    if not policy["matchLabelKeys"].texts:
        if policy["minSubGroups"].integer(0) > 0:
            reason = f"waits for subgroup {name}, which matches no pod since it has no matchLabelKeys"
            fix = "add matchLabelKeys, with the labels whose values tell one subgroup from the next"
            notes.append(Obstacle(Cause.SUB_GROUP_KEYS, group.source(policy["labelSelector"]), reason, fix))
        return None
    requirements = requirements_of(policy["labelSelector"])
    matches = [each for each in pods if all(requirement.holds(each.all_labels) for requirement in requirements)]
    if len(matches) == 1:
        if not {*policy["matchLabelKeys"].texts} <= {*matches[0].all_labels, workload_keys.VOLCANO_PARTITION}:
            notes.append(f"subgroup {name} is split by labels that the pod template does not show")
        return matches[0]
    notes.append(f"the input does not show which pods make up subgroup {name}")
    return None


def _volcano_part(policy: Field, member: Member, constraint: Constraint) -> Part:
    name, size = policy["name"].text, max(policy["subGroupSize"].integer(1), 1)
    if all(key in member.pods.all_labels for key in policy["matchLabelKeys"].texts):
        return Part(name, [member], constraint)
    copies = -(-member.count // size)
    is_certain = member.least > (copies - 1) * size
    return Part(name, [replace(member, least=size if is_certain else 0, count=size)], constraint, copies)


def kai_gang(cluster: Cluster, workload: Workload, group: PodGroup, notes: list[Note]) -> Gang:
    spec, shard = group.spec, shard_for(cluster, node_pool(cluster, workload).text or None)

    def constraint_of(asked: Field) -> Constraint | None:
        is_read = shard is None or shard.has_plugin("topology")
        return kai_constraint(cluster, group, asked["topologyConstraint"], notes) if is_read else None

    whole, sub_groups = constraint_of(spec), list(spec["subGroups"])
    constraints = [constraint_of(each) for each in sub_groups]
    if not sub_groups:
        size = spec["minMember"].integer(1)
        notes += _shortfall(workload, group, workload.pods, size)
        return Gang(_members(workload, dict.fromkeys(workload.pods, 0), size), whole, [])
    if any(each["parent"] for each in sub_groups) or spec["minSubGroup"].integer(len(sub_groups)) < len(sub_groups):
        notes.append("nested and optional subgroups are not worked out")
        return Gang([], whole, [])
    members, parts = [], []
    for sub_group, constraint in zip(sub_groups, constraints, strict=True):
        name, size = sub_group["name"].text, sub_group["minMember"].integer(0)
        pods = [each for each in workload.pods if _sub_group_of(workload, each) == name]
        if workload.ray and not workload.joins:
            notes += _ray_group_faults(cluster, workload, pods, size)
        elif sum(each.count for each in pods) < size:
            notes.append(f"the input lacks pods of subgroup {name}")
        own = _members(workload, dict.fromkeys(pods, 0), size)
        members += own
        parts += [Part(name, own, constraint)] if constraint else []
    return Gang(members, whole, parts)


def _sub_group_of(workload: Workload, pods: PodSet) -> str:
    return pods.labels[workload_keys.KAI_SUB_GROUP].text if workload.joins else pods.name


def _ray_group_faults(cluster: Cluster, workload: Workload, pods: Sequence[PodSet], size: int) -> Iterator[Note]:
    assert workload.ray
    if len(pods) != 1:
        yield "one of its worker groups has no name"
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
    if workload.operator in (None, "none") and (asked := own.spec["schedulerName"]).text != scheduler:
        if workload.operator is None and not any(each.spec["schedulerName"] for each in workload.pods):
            return  # only an operator that sets the name makes sense of this
        reason = f"{waits}, whose template does not ask for {scheduler}"
        if workload.operator is None:
            reason += ", unless the operator's batch scheduler sends them there"
        fix = f"set schedulerName: {scheduler} on every template"
        yield Obstacle(Cause.PODS_BYPASS_SCHEDULER, asked, reason, fix, is_certain=workload.operator == "none")


def _shortfall(workload: Workload, group: PodGroup, pods: Sequence[PodSet], size: int) -> Iterator[Note]:
    created = sum(each.count for each in pods)
    if created >= size or not (workload.pods and created):
        return
    reason = f"waits for {size} pods, but only {created} are created for its PodGroup"
    if workload.joins and not workload.ray:
        yield f"it needs {size} pods, and the input has {created}"
    elif outside := [each for each in workload.pods if each not in pods]:
        fix = f"add the annotation {keys.POD_GROUP}: {workload.joins} to every template"
        yield Obstacle(Cause.PODS_MISSING, outside[0].annotations[keys.POD_GROUP], reason, fix)
    else:
        yield Obstacle(Cause.PODS_MISSING, group.source(group.spec["minMember"]), reason, f"ask for at most {created}")


def _members(
    workload: Workload, floors: Mapping[PodSet, int], size: int, conf: SchedulerConf | None = None
) -> list[Member]:
    """Any pods may make up `size`, so a template is sure to be needed only as far as the others fall short."""
    created = sum(each.count for each in floors)
    least = {each: min(max(floor, size - (created - each.count), 0), each.count) for each, floor in floors.items()}
    counts = dict(least)
    if ray := workload.ray:  # the way that its author has in mind
        meant = {
            pods: group.starting_pods(ray.autoscaling) for pods, group in zip(workload.pods, ray.groups, strict=False)
        }
        _fill(counts, meant, size)
    _fill(counts, {each: each.count for each in floors}, max(size, 1))
    return [Member(each, PodShape.of(each, conf), least[each], count) for each, count in counts.items()]


def _fill(counts: dict[PodSet, int], most: Mapping[PodSet, int], size: int) -> None:
    missing = size - sum(counts.values())
    for pods, count in counts.items():
        extra = max(min(most.get(pods, 0) - count, pods.count - count, missing), 0)
        counts[pods], missing = count + extra, missing - extra
