"""The queues of one scheduler as capacity orders them, in one resource."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from math import inf

from gangplan.analysis.eligible_nodes import Area
from gangplan.schedulers.volcano.analysis.eligible_nodes import volcano_eligible_nodes
from gangplan.schedulers.volcano.analysis.lending import victim_blocker
from gangplan.schedulers.volcano.analysis.overtaking import Branch
from gangplan.schedulers.volcano.analysis.shares import volcano_shares
from gangplan.schedulers.volcano.view.queues import ROOT, VolcanoQueue, volcano_queues
from gangplan.view.cluster import Cluster


def branches(
    cluster: Cluster, leaves: Collection[VolcanoQueue], resource: str, *, is_nested: bool
) -> tuple[Branch, Mapping[str | None, float]]:
    """The top of the tree, and what each node group has. Without nodes, that is just what the shares add up to."""
    tree, shares, top = volcano_queues(cluster), volcano_shares(cluster), Branch(None)
    below: dict[str, list[Branch]] = defaultdict(list)
    sizes: dict[str | None, float] = {}
    for queue in (each for each in reversed(tree.top_down) if each.name != ROOT):
        share, children = shares[queue.name], below[queue.name]
        ceiling = float(share.ceilings[resource].amount) if resource in share.ceilings else inf
        branch = Branch(queue, float(share.share.get(resource, 0)), ceiling, children=children)
        if children:
            branch.groups = frozenset(group for child in children for group in child.groups)
        elif queue in leaves and (eligible := volcano_eligible_nodes(cluster, queue.name)):
            area = eligible.area
            branch.groups = frozenset([None]) if area.values is None else area.values
            branch.priority, branch.lends = queue.spec["priority"].integer(0), not victim_blocker(queue)
            sizes |= _sizes_of(area, resource)
        if branch.groups:
            has_parent = is_nested and queue.parent != ROOT and queue.parent in tree.queues
            (below[queue.parent] if has_parent else top.children).append(branch)
    if not cluster.nodes:
        sizes = _sizes_by_shares(top)
        if not is_nested:
            _keep_guarantees_free(top, resource, sum(sizes.values()))
    return top, sizes


def _sizes_of(area: Area, resource: str) -> dict[str | None, float]:
    if area.values is None:
        return {None: float(area.among.capacity.get(resource, 0))}
    nodes = area.among.by_label(area.label)
    return {group: float(nodes[group].capacity.get(resource, 0)) for group in area.values if group in nodes}


def _keep_guarantees_free(top: Branch, resource: str, size: float) -> None:
    guarantees = {each: float(each.queue.guarantee.get(resource, 0)) for each in top.children if each.queue}
    unreserved = size - sum(guarantees.values())
    for branch, guarantee in guarantees.items():
        branch.ceiling = min(branch.ceiling, unreserved + guarantee)


def _sizes_by_shares(top: Branch) -> dict[str | None, float]:
    sizes: dict[str | None, float] = defaultdict(float)
    for branch in dict.fromkeys(each for path in top.paths() for each in path):
        own = max(branch.share - sum(child.share for child in branch.children), 0)
        for group in branch.groups:
            sizes[group] += own / len(branch.groups)
    return sizes
