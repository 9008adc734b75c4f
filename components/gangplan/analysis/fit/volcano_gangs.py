"""The gang that a Volcano PodGroup stands for."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from gangplan.analysis.fit.constraints import Constraint, volcano_constraint
from gangplan.analysis.fit.gangs import Gang, Member, Part, members_of, shortfall
from gangplan.analysis.fit.words import pods_of
from gangplan.analysis.obstacles import Cause, Note, Obstacle
from gangplan.analysis.pod_groups import PodGroup
from gangplan.kube import keys
from gangplan.kube.field import Field
from gangplan.view.cluster import Cluster
from gangplan.view.node_sets import requirements_of
from gangplan.view.scheduler_conf import SchedulerConf
from gangplan.view.workloads import PodSet, Workload


def volcano_gang(
    cluster: Cluster, conf: SchedulerConf | None, workload: Workload, group: PodGroup, notes: list[Note]
) -> Gang:
    spec = group.spec
    pods = [each for each in workload.pods if _joins(workload, each)]
    size = spec["minMember"].integer(0)
    by_task = {each: spec["minTaskMember"][each.name].integer(0) for each in pods}
    floors = by_task if sum(by_task.values()) <= size else dict.fromkeys(pods, 0)
    policies = list(spec["subGroupPolicy"]) if cluster.volcano.has("sub-groups") else []
    select = _selector(pods if policies else ())
    selected = [(policy, each) for policy in policies if (each := _selected_by(policy, select, group, notes))]
    for policy, each in selected:
        floors[each] = max(floors[each], policy["minSubGroups"].integer(0) * policy["subGroupSize"].integer(1))
    notes += list(shortfall(workload, group, pods, size)) or _short_templates(workload, group, floors)
    members = {each.pods: each for each in members_of(workload, floors, size, conf)}
    parts = [
        _volcano_part(policy, members[each], constraint)
        for policy, each in selected
        if (constraint := volcano_constraint(cluster, conf, group, policy["networkTopology"], notes))
    ]
    return Gang(list(members.values()), volcano_constraint(cluster, conf, group, spec["networkTopology"], notes), parts)


def _joins(workload: Workload, pods: PodSet) -> bool:
    return not workload.joins or pods.annotations[keys.POD_GROUP].text == workload.joins


def _selector(pods: Sequence[PodSet]) -> Callable[[Field], list[PodSet]]:
    """A job may have as many subgroups as templates, so each looks only at those with one of its labels."""
    by_label = defaultdict(list)
    for each in pods:
        for label in each.all_labels.items():
            by_label[label].append(each)

    def select(selector: Field) -> list[PodSet]:
        narrowed: list[Sequence[PodSet]] = [by_label[label] for label in selector["matchLabels"].text_map.items()]
        requirements, fewest = requirements_of(selector), min(narrowed, key=len, default=pods)
        return [each for each in fewest if all(requirement.holds(each.all_labels) for requirement in requirements)]

    return select


def _selected_by(
    policy: Field, select: Callable[[Field], list[PodSet]], group: PodGroup, notes: list[Note]
) -> PodSet | None:
    name = policy["name"].text
    if not policy["matchLabelKeys"].texts:
        if policy["minSubGroups"].integer(0) > 0:
            reason = f"waits for subgroup {name}, which matches no pod since it has no matchLabelKeys"
            fix = "add matchLabelKeys, with the labels whose values tell one subgroup from the next"
            notes.append(Obstacle(Cause.SUB_GROUP_KEYS, group.source(policy["labelSelector"]), reason, fix))
        return None
    matches = select(policy["labelSelector"])
    if len(matches) == 1:
        splitting = {*policy["matchLabelKeys"].texts}.difference(matches[0].all_labels)
        if splitting - {keys.VOLCANO_PARTITION} or (not splitting and policy["minSubGroups"].integer(0) > 1):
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


def _short_templates(workload: Workload, group: PodGroup, floors: Mapping[PodSet, int]) -> Iterator[Note]:
    for pods, floor in floors.items():
        if floor > pods.count:
            reason = f"waits for {pods_of(floor, [pods.name])}, which has only {pods.count}"
            at = group.source(group.spec["subGroupPolicy"] or group.spec["minTaskMember"])
            is_whole = bool(workload.ray) or not workload.joins
            yield Obstacle(Cause.PODS_MISSING, at, reason, "add replicas, or ask for fewer") if is_whole else reason
