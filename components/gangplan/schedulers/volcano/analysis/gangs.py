"""The gang that a Volcano PodGroup stands for."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from gangplan.analysis.fit.constraints import Constraint
from gangplan.analysis.fit.gangs import Gang, Member, Part, joined_roles, members_of, shortfall
from gangplan.analysis.fit.shapes import ANY_TAINT, PodShape
from gangplan.kube.field import Field
from gangplan.schedulers.volcano.analysis.network import volcano_constraint
from gangplan.schedulers.volcano.names import VOLCANO_PARTITION
from gangplan.schedulers.volcano.view.integration import on_volcano
from gangplan.schedulers.volcano.view.scheduler_conf import SchedulerConf
from gangplan.view.cluster import Cluster
from gangplan.view.node_sets import requirements_of
from gangplan.view.obstacles import Cause, Obstacle, Reason
from gangplan.view.pod_group import PodGroup
from gangplan.view.words import pods_of
from gangplan.view.workload import Role, Workload


def volcano_gang(
    cluster: Cluster, conf: SchedulerConf | None, workload: Workload, group: PodGroup, reasons: list[Reason]
) -> Gang:
    spec = group.spec
    roles = joined_roles(workload)
    size = spec["minMember"].integer(0)
    by_task = {each: spec["minTaskMember"][each.name].integer(0) for each in roles}
    floors = by_task if sum(by_task.values()) <= size else dict.fromkeys(roles, 0)
    policies = list(spec["subGroupPolicy"]) if cluster.releases["volcano"].has("sub-groups") else []
    integration = on_volcano(cluster, workload)
    known = {policy: pods for policy in policies if (pods := integration.sub_group_pods(policy))}
    copies = {
        policy: integration.sub_group_copies(policy) or _copies_needed(policy, pods, roles, size)
        for policy, pods in known.items()
    }
    for policy, pods in known.items():
        floors |= {each: count * copies[policy] for each, count in pods.items()}
    policies = [each for each in policies if each not in known]
    select = _selector(roles if policies else ())
    selected = [(policy, each) for policy in policies if (each := _selected_by(policy, select, group, reasons))]
    for policy, each in selected:
        floors[each] = max(floors[each], policy["minSubGroups"].integer(0) * policy["subGroupSize"].integer(1))
    reasons += list(shortfall(workload, group, roles, size)) or _short_templates(workload, group, floors)
    members = {each.role: each for each in members_of(floors, size, partial(shape_under, conf))}
    parts = [
        _volcano_part(policy, members[each], constraint)
        for policy, each in selected
        if (constraint := volcano_constraint(cluster, conf, group, policy["networkTopology"], reasons))
    ]
    for policy, pods in known.items():
        if constraint := volcano_constraint(cluster, conf, group, policy["networkTopology"], reasons):
            one = [replace(members[each], least=count, count=count) for each, count in pods.items()]
            parts.append(Part(policy["name"].text, one, constraint, copies[policy]))
    return Gang(
        list(members.values()), volcano_constraint(cluster, conf, group, spec["networkTopology"], reasons), parts
    )


def _copies_needed(policy: Field, pods: Mapping[Role, int], roles: Sequence[Role], size: int) -> int:
    lacking = size - sum(each.count for each in roles if each not in pods)
    return max(policy["minSubGroups"].integer(0), -(-lacking // sum(pods.values())), 1)


def _selector(roles: Sequence[Role]) -> Callable[[Field], list[Role]]:
    """A job may have as many subgroups as templates, so each looks only at those with one of its labels."""
    by_label = defaultdict(list)
    for each in roles:
        for label in each.all_labels.items():
            by_label[label].append(each)

    def select(selector: Field) -> list[Role]:
        narrowed: list[Sequence[Role]] = [by_label[label] for label in selector["matchLabels"].text_map.items()]
        requirements, fewest = requirements_of(selector), min(narrowed, key=len, default=roles)
        return [each for each in fewest if all(requirement.holds(each.all_labels) for requirement in requirements)]

    return select


def _selected_by(
    policy: Field, select: Callable[[Field], list[Role]], group: PodGroup, reasons: list[Reason]
) -> Role | None:
    name = policy["name"].text
    if not policy["matchLabelKeys"].texts:
        if policy["minSubGroups"].integer(0) > 0:
            reason = f"waits for subgroup {name}, which matches no pod since it has no matchLabelKeys"
            fix = "add matchLabelKeys, with the labels whose values tell one subgroup from the next"
            reasons.append(Obstacle(Cause.SUB_GROUP_KEYS, group.source(policy["labelSelector"]), reason, fix))
        return None
    matches = select(policy["labelSelector"])
    if len(matches) == 1:
        splitting = {*policy["matchLabelKeys"].texts}.difference(matches[0].all_labels)
        if splitting - {VOLCANO_PARTITION} or (not splitting and policy["minSubGroups"].integer(0) > 1):
            reasons.append(f"subgroup {name} is split by labels that the pod template does not show")
        return matches[0]
    reasons.append(f"the input does not show which pods make up subgroup {name}")
    return None


def _volcano_part(policy: Field, member: Member, constraint: Constraint) -> Part:
    name, size = policy["name"].text, max(policy["subGroupSize"].integer(1), 1)
    if all(key in member.role.all_labels for key in policy["matchLabelKeys"].texts):
        return Part(name, [member], constraint)
    copies = -(-member.count // size)
    is_certain = member.least > (copies - 1) * size
    return Part(name, [replace(member, least=size if is_certain else 0, count=size)], constraint, copies)


def _short_templates(workload: Workload, group: PodGroup, floors: Mapping[Role, int]) -> Iterator[Reason]:
    for role, floor in floors.items():
        if floor > role.count:
            reason = f"waits for {pods_of(floor, [role.name])}, which has only {role.count}"
            at = group.source(group.spec["subGroupPolicy"] or group.spec["minTaskMember"])
            is_whole = workload.kind.is_whole_gang or not workload.joins
            yield Obstacle(Cause.PODS_MISSING, at, reason, "add replicas, or ask for fewer") if is_whole else reason


def shape_under(conf: SchedulerConf | None, role: Role) -> PodShape:
    """Volcano looks at selectors and taints only through its predicates plugin."""
    shape = PodShape.of(role)
    if not _enforces(conf, "predicate.NodeAffinityEnable"):
        shape = replace(shape, terms=((),))
    return shape if _enforces(conf, "predicate.TaintTolerationEnable") else replace(shape, tolerations=(ANY_TAINT,))


def _enforces(conf: SchedulerConf | None, argument: str) -> bool:
    return conf is None or (conf.provides("predicates", "Predicate") and conf.plugins["predicates"].argument(argument))
