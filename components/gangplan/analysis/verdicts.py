"""Whether each workload can ever start, if it had the cluster to itself."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from gangplan.analysis.domains import Level
from gangplan.analysis.eligible_nodes import Area
from gangplan.analysis.fit.bounds import Bounds
from gangplan.analysis.fit.devices import slice_reasons, unseen_devices
from gangplan.analysis.fit.gangs import Gang
from gangplan.analysis.fit.placement import Placement, Placer
from gangplan.analysis.fit.shapes import ANY_TAINT, PodShape
from gangplan.analysis.fit.spaces import Division, Spaces
from gangplan.analysis.fit.unknowns import node_unknowns, pod_unknowns
from gangplan.analysis.fit.unsettled import unsettled
from gangplan.analysis.lacking import lacking
from gangplan.analysis.namespaces import refused_namespace
from gangplan.analysis.scheduler import SchedulerAnalysis
from gangplan.catalogue import product
from gangplan.findings import counted, listing
from gangplan.kube.quantity import Resources
from gangplan.registry import SCHEDULERS
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.node_sets import all_nodes
from gangplan.view.obstacles import Obstacle, Reason
from gangplan.view.pod_group import PodGroup
from gangplan.view.workload import Workload
from gangplan.view.workload_kind import integration_of
from gangplan.view.workloads import pod_groups, rejections, workloads

_ROOM = "there is room"


class Answer(StrEnum):
    POSSIBLE = "possible"
    NEVER = "never"
    UNKNOWN = "unknown"


@dataclass(eq=False)
class Verdict:
    answer: Answer
    reasons: tuple[str, ...]
    obstacles: tuple[Obstacle, ...] = ()


@per_cluster
def verdicts(cluster: Cluster) -> Mapping[Workload, Verdict]:
    """`never` is proved by a bound and `possible` by a placement. The nodes in the input are taken to be all."""
    return {workload: _verdict(cluster, workload) for workload in workloads(cluster)}


def object_verdict(cluster: Cluster, gangs: Sequence[Workload]) -> Verdict:
    """The worst verdict of an object's PodGroups. Each is judged alone, since the scheduler starts each alone."""
    own = {gang: verdicts(cluster)[gang] for gang in gangs}
    if len(gangs) == 1 and gangs[0].copies == 1:
        return own[gangs[0]]
    answer = min((each.answer for each in own.values()), key=(Answer.NEVER, Answer.UNKNOWN, Answer.POSSIBLE).index)
    whose: dict[str, list[str]] = defaultdict(list)
    for gang in (gang for gang in gangs if own[gang].answer is answer):
        for reason in own[gang].reasons:
            whose[reason] += (role.name for role in gang.roles)
    return Verdict(answer, tuple(f"a PodGroup of {listing(names)}: {reason}" for reason, names in whose.items()))


def of_empty_cluster(reason: str) -> str:
    """For a reader who has a busy cluster in mind."""
    return reason.replace(f"{_ROOM} for", "if the cluster were empty, it would hold")


def largest_gangs(cluster: Cluster, requests: Iterable[Resources], level: Level) -> list[int]:
    """For each kind of pod, the most that one domain's empty nodes hold, whatever their labels and taints."""
    spaces = empty_spaces(cluster)
    domains = spaces.divided(Division("", [(domain.name, domain.nodes) for domain in level.domains]))
    shapes = (PodShape(tuple(each.items()), tolerations=(ANY_TAINT,)) for each in requests)
    return [int(spaces.room(shape, None, surely=True).most_in_a_domain(domains)) for shape in shapes]


def _verdict(cluster: Cluster, workload: Workload) -> Verdict:
    reasons: list[Reason] = [*lacking(cluster, workload), *rejections(cluster, workload)]
    placed = None if reasons else _examine(cluster, workload, reasons)
    reasons += refused_namespace(cluster, workload)
    obstacles = tuple(each for each in reasons if isinstance(each, Obstacle))
    if open_values := unsettled(cluster, workload):
        return Verdict(Answer.UNKNOWN, open_values, obstacles)
    if certain := [each.reason for each in obstacles if each.is_certain]:
        return Verdict(Answer.NEVER, tuple(dict.fromkeys(certain)), obstacles)
    if placed and not reasons:
        return Verdict(Answer.POSSIBLE, (placed,))
    words = dict.fromkeys(each.reason if isinstance(each, Obstacle) else each for each in reasons)
    return Verdict(Answer.UNKNOWN, tuple(words), obstacles)


def _examine(cluster: Cluster, workload: Workload, reasons: list[Reason]) -> str | None:
    """Adds what stands in the way to `reasons`, and says where the gang fits if it does."""
    if (group := pod_groups(cluster).get(workload)) is None:
        reasons.append(_why_no_pod_group(workload))
        return None
    reasons += workload.kind.obstacles(cluster, workload, group)
    if working := integration_of(cluster, workload).working_gang(group):
        return _examine_gang(cluster, replace(workload, roles=working[0]), working[1], reasons)
    roles = [role for role in workload.roles if role.count]
    if not (workload.kind.needs_every_role and len(roles) > 1 and group.spec["minMember"].integer(1) <= 1):
        return _examine_gang(cluster, workload, group, reasons)
    placed = [_examine_gang(cluster, replace(workload, roles=(role,)), group, reasons) for role in roles]
    return f"{_ROOM} for one pod at a time of {listing(role.name for role in roles)}" if all(placed) else None


def _examine_gang(cluster: Cluster, workload: Workload, group: PodGroup, reasons: list[Reason]) -> str | None:
    scheduler = SchedulerAnalysis.registered()[str(workload.scheduler)]
    gang, eligible = scheduler.gang(cluster, workload, group, reasons), scheduler.eligible_nodes_for(cluster, workload)
    if eligible and (eligible.is_nowhere or eligible.count == 0):
        none = "" if eligible.is_nowhere else ", and there are none"
        reason = f"is in queue {workload.queue.text}, which may use {eligible.area}{none}"
        reasons.append(scheduler.no_eligible_node(cluster, workload, reason))
    elif not any(member.count for member in gang.members):
        reasons.append("the input has none of its pods")
    elif not cluster.nodes:
        reasons.append("the input has no nodes")
    else:
        return _place(cluster, workload, gang, eligible.area if eligible else None, reasons)
    return None


def _place(cluster: Cluster, workload: Workload, gang: Gang, area: Area | None, reasons: list[Reason]) -> str | None:
    members = [member for member in gang.members if member.count]
    reasons += (unknown for member in members for unknown in pod_unknowns(member.role))
    spreads = SchedulerAnalysis.registered()[str(workload.scheduler)].may_spread(cluster, workload)
    if not (placed := Placer(empty_spaces(cluster), area, spreads).place(gang)):
        obstacles = Bounds(empty_spaces(cluster), area).obstacles(gang, workload.resource.metadata["name"])
        unsettled = ["no way to place all its pods was found, but none is ruled out"]
        reasons += unseen_devices(cluster, workload, members) or obstacles or unsettled
        return None
    space, nodes, crowded_out = placed
    if crowded_out:
        reasons.append(
            f"its pods fit, but the scheduler places one at a time and may leave no room for {crowded_out.role.name}"
        )
    reasons += node_unknowns(nodes, members)
    reasons += slice_reasons(cluster, workload, members, nodes)
    size = sum(member.count for member in members)
    where = f" in {space.name}" if space.name else ""
    return f"{_ROOM} for its {counted(size, 'pod')} on {counted(len(nodes), 'node')}{where}{_growth(placed)}"


def _growth(placed: Placement) -> str:
    pools = Counter(node.written.resource.name for node in placed.new_nodes)
    sizes = (f"{counted(count, 'more node')} in pool {pool}" for pool, count in sorted(pools.items()))
    return f", but it needs {listing(sizes)}" if pools else ""


def _why_no_pod_group(workload: Workload) -> str:
    if workload.joins:
        return f"PodGroup {workload.joins} is not in the input"
    return f"nothing in the input sends it to {' or '.join(product(name).name for name in SCHEDULERS)}"


@per_cluster
def empty_spaces(cluster: Cluster) -> Spaces:
    return Spaces(all_nodes(cluster))
