"""Whether each workload can ever start, if it had the cluster to itself."""

from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum

from gangplan.analysis.domains import Level
from gangplan.analysis.fit.bounds import Bounds
from gangplan.analysis.fit.devices import slice_notes, unseen_devices
from gangplan.analysis.fit.doubts import conf_doubts, node_doubts, pod_doubts
from gangplan.analysis.fit.gangs import Gang
from gangplan.analysis.fit.kai_gangs import kai_gang
from gangplan.analysis.fit.kai_queues import is_preemptible, kai_admission
from gangplan.analysis.fit.placement import Placer
from gangplan.analysis.fit.routes import escapes_node_groups, misrouted, ungrouped
from gangplan.analysis.fit.shapes import ANY_TAINT, PodShape
from gangplan.analysis.fit.spaces import Division, Spaces
from gangplan.analysis.fit.unsettled import unsettled
from gangplan.analysis.fit.volcano_gangs import volcano_gang
from gangplan.analysis.fit.volcano_queues import volcano_admission, volcano_conf
from gangplan.analysis.obstacles import Cause, Note, Obstacle
from gangplan.analysis.pod_groups import pod_groups
from gangplan.analysis.pod_groups.refusals import refusals
from gangplan.analysis.reach import Area, Reach, kai_reach, volcano_reach
from gangplan.findings import counted
from gangplan.kube import keys
from gangplan.kube.quantity import Resources
from gangplan.kube.schedulers import BASE_SCHEDULER
from gangplan.records import record
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.node_sets import all_nodes
from gangplan.view.queues import volcano_queues
from gangplan.view.schedulers import schedulers
from gangplan.view.workloads import Workload, workloads

__all__ = ["Answer", "Verdict", "is_preemptible", "largest_gangs", "verdicts"]


class Answer(StrEnum):
    POSSIBLE = "possible"
    NEVER = "never"
    UNKNOWN = "unknown"


@record
class Verdict:
    answer: Answer
    reasons: tuple[str, ...]
    obstacles: tuple[Obstacle, ...] = ()


@per_cluster
def verdicts(cluster: Cluster) -> Mapping[Workload, Verdict]:
    """`never` is proved by a bound and `possible` by a placement. The nodes in the input are taken to be all."""
    return {workload: _verdict(cluster, workload) for workload in workloads(cluster)}


def largest_gangs(cluster: Cluster, requests: Iterable[Resources], level: Level) -> list[int]:
    """For each kind of pod, the most that one domain's empty nodes hold, whatever their labels and taints."""
    spaces = _spaces(cluster)
    domains = spaces.divided(Division("", [(domain.name, domain.nodes) for domain in level.domains]))
    shapes = (PodShape(tuple(each.items()), tolerations=(ANY_TAINT,)) for each in requests)
    return [int(spaces.room(shape, None, surely=True).most_in_a_domain(domains)) for shape in shapes]


def _verdict(cluster: Cluster, workload: Workload) -> Verdict:
    notes: list[Note] = [*refusals(cluster, workload)]
    placed = None if notes else _examine(cluster, workload, notes)
    obstacles = tuple(note for note in notes if isinstance(note, Obstacle))
    if open_values := unsettled(cluster, workload):
        return Verdict(Answer.UNKNOWN, open_values, obstacles)
    if certain := [each.reason for each in obstacles if each.is_certain]:
        return Verdict(Answer.NEVER, tuple(certain), obstacles)
    if placed and not notes:
        return Verdict(Answer.POSSIBLE, (placed,))
    reasons = dict.fromkeys(note.reason if isinstance(note, Obstacle) else note for note in notes)
    return Verdict(Answer.UNKNOWN, tuple(reasons), obstacles)


def _examine(cluster: Cluster, workload: Workload, notes: list[Note]) -> str | None:
    """Adds what stands in the way to `notes`, and says where the gang fits if it does."""
    if (group := pod_groups(cluster).get(workload)) is None:
        notes.append(_why_no_pod_group(workload))
        return None
    if workload.scheduler == "kai":
        gang = kai_gang(cluster, workload, group, notes)
        notes += kai_admission(cluster, workload, gang.members)
    else:
        gang = volcano_gang(cluster, volcano_conf(cluster, workload), workload, group, notes)
        notes += volcano_admission(cluster, workload, group, gang.members)
        notes += ungrouped(cluster, workload)
        notes += _volcano_doubts(cluster, workload, gang)
    reach = _reach(cluster, workload)
    if reach and (reach.is_nowhere or reach.count == 0):
        notes.append(_unreachable(cluster, workload, reach))
    elif not any(member.count for member in gang.members):
        notes.append("the input has none of its pods")
    elif not cluster.nodes:
        notes.append("the input has no nodes")
    else:
        return _place(cluster, workload, gang, reach.area if reach else None, notes)
    return None


def _place(cluster: Cluster, workload: Workload, gang: Gang, area: Area | None, notes: list[Note]) -> str | None:
    members = [member for member in gang.members if member.count]
    notes += (doubt for member in members for doubt in pod_doubts(member.pods))
    if not (placed := Placer(_spaces(cluster), area, _may_spread(cluster, workload)).place(gang)):
        obstacles = Bounds(_spaces(cluster), area).obstacles(gang, workload.resource.metadata["name"])
        unsettled = ["no way to place all its pods was found, but none is ruled out"]
        notes += unseen_devices(cluster, workload, members) or obstacles or unsettled
        return None
    space, nodes, crowded_out = placed
    if crowded_out:
        notes.append(
            f"its pods fit, but the scheduler places one at a time and may leave no room for {crowded_out.pods.name}"
        )
    notes += node_doubts(nodes, members)
    notes += slice_notes(cluster, workload, members, nodes)
    size = sum(member.count for member in members)
    where = f" in {space.name}" if space.name else ""
    return f"there is room for its {counted(size, 'pod')} on {counted(len(nodes), 'node')}{where}"


def _may_spread(cluster: Cluster, workload: Workload) -> bool:
    """KAI packs by default, and Volcano's chart spreads."""
    if workload.scheduler == "kai":
        return False
    conf = volcano_conf(cluster, workload)
    if conf is None or any(pods.annotations[keys.SCORING_TYPE].text == "LeastAllocated" for pods in workload.pods):
        return True
    return conf.provides("nodeorder", "NodeOrder") and conf.plugins["nodeorder"].argument("leastrequested.weight") > 0


def _why_no_pod_group(workload: Workload) -> str:
    if workload.joins:
        return f"PodGroup {workload.joins} is not in the input"
    if workload.ray and not workload.ray.spec:
        return "it has no cluster of its own"
    return "nothing in the input sends it to Volcano or KAI"


def _volcano_doubts(cluster: Cluster, workload: Workload, gang: Gang) -> Iterator[str]:
    tree, name = volcano_queues(cluster), workload.queue.text
    if conf := volcano_conf(cluster, workload):
        yield from conf_doubts(conf, [member for member in gang.members if member.count])
    elif any(each.conf and BASE_SCHEDULER in each.names for each in schedulers(cluster)):
        yield "the input does not settle which configuration its scheduler runs"
    if name in tree.queues and not volcano_reach(cluster, name):
        is_confined = any(queue.affinity or queue.policy for queue in (tree.queues[name], *tree.ancestors(name)))
        if conf or is_confined:
            yield f"the input does not say which nodes queue {name} may use"
    for asked, wanted in misrouted(cluster, workload):
        yield f"its pods ask for {asked.text or 'the default scheduler'}, and its queue is served by {wanted}"
    if workload.is_volcano_job:
        tasks = zip(workload.pods, workload.resource["spec"]["tasks"], strict=True)
        at_first = sum(pods.count for pods, task in tasks if not task["dependsOn"]["name"].texts)
        if at_first < sum(member.count for member in gang.members):
            yield "its gang counts pods that dependsOn holds back until the others run"


def _reach(cluster: Cluster, workload: Workload) -> Reach | None:
    if workload.scheduler == "kai":
        return kai_reach(cluster, workload.queue.text)
    return None if escapes_node_groups(cluster, workload) else volcano_reach(cluster, workload.queue.text)


def _unreachable(cluster: Cluster, workload: Workload, reach: Reach) -> Obstacle:
    name = workload.queue.text
    is_in_input = workload.scheduler == "kai" or name in volcano_queues(cluster).queues
    reason = f"is in queue {name}, which may use {reach.area}{'' if reach.is_nowhere else ', and there are none'}"
    fix = "use a queue with a node group, or set the nodegroup argument strict: false and keep some nodes unlabelled"
    return Obstacle(Cause.ELSEWHERE if is_in_input else Cause.NO_NODE, workload.queue, reason, fix)


@per_cluster
def _spaces(cluster: Cluster) -> Spaces:
    return Spaces(all_nodes(cluster))
