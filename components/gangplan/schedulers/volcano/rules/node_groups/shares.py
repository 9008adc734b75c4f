"""Shares that the nodes of their queues cannot give."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import chain

from gangplan.findings import Severity, counted, listing
from gangplan.kube.nodes import Node
from gangplan.kube.quantity import Resources, total
from gangplan.rules.amounts import beyond_where_set, in_words
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.schedulers.volcano.analysis.eligible_nodes import conf_of
from gangplan.schedulers.volcano.analysis.shares import queue_plugin
from gangplan.schedulers.volcano.names import NODE_GROUP
from gangplan.schedulers.volcano.rules.queues.amounts import SUMMED
from gangplan.schedulers.volcano.rules.scope import leaf_eligible_nodes
from gangplan.schedulers.volcano.rules.sources import CAPACITY_GO, NODEGROUP_GO
from gangplan.schedulers.volcano.rules.wording import names_of
from gangplan.schedulers.volcano.view.queues import ROOT, VolcanoQueue, volcano_queues
from gangplan.view.cluster import Cluster
from gangplan.view.node_sets import NodeSet, all_nodes, may_grow

_Blocks = frozenset[NodeSet]
"""Some nodes, in blocks that any queue may use whole or not at all."""


@rule(
    "shares-above-node-groups",
    Severity.WARNING,
    summary="Volcano queues are guaranteed, or deserve, more than the nodes that they may use have.",
    reason="Shares are worked out from the whole cluster, whatever node groups or node selector confine a queue. "
    "For a capability, or where an autoscaler may add nodes, this is information.",
    sources=[NODEGROUP_GO, CAPACITY_GO],
)
def shares_above_node_groups(cluster: Cluster) -> Findings:
    usable = _usable_nodes(cluster)
    shares = {key: _shares(cluster, key) for key in SUMMED} if usable else {}
    reported: set[VolcanoQueue] = set()
    for blocks, confined in _confined(usable):
        size, names = _size(cluster, blocks), {queue.name for queue in confined}
        tops = [queue for queue in confined if queue.parent not in names]
        if reported.isdisjoint(confined):  # otherwise these nodes would only echo some of them
            findings: dict[str, FindingAt] = {}
            for key, amounts in shares.items():
                summed = total(amounts[queue] for queue in tops)
                if above := beyond_where_set(summed, size):
                    givers = {queue: amounts[queue][above[0]] for queue in tops if amounts[queue].get(above[0])}
                    finding = _above_nodes(cluster, key, givers, in_words(summed, above), blocks, above)
                    findings.setdefault(in_words(summed, above), finding)
            reported.update(confined if findings else ())
            yield from findings.values()
        for queue in (each for each in confined if usable[each] == blocks and each not in reported):
            if above := beyond_where_set(queue.limits, size):
                has = f"a {cluster.word('capability')} of {in_words(queue.limits, above)}"
                message = f"queue {queue.name} has {has}, and {_its_nodes(blocks, 'it')} {in_words(size, above)}"
                yield FindingAt(queue.written("capability")[above[0]], message, "lower it, or add nodes", Severity.INFO)


def _above_nodes(
    cluster: Cluster, key: str, givers: Mapping[VolcanoQueue, Decimal], asked: str, blocks: _Blocks, names: list[str]
) -> FindingAt:
    nodes = _its_nodes(blocks, "they" if len(givers) > 1 else "it")
    has = in_words(_size(cluster, blocks), names)
    message = f"the {key} amounts of {names_of(givers)} come to {asked}, and {nodes} {has}"
    at = max(givers, key=givers.__getitem__).written(key)[names[0]]
    return FindingAt(at, message, "lower them, or allow more nodes", Severity.INFO if may_grow(cluster) else None)


def _its_nodes(blocks: _Blocks, who: str) -> str:
    count = sum(map(len, blocks))
    groups = sorted({group or "no group" for block in blocks for group in block.by_label(NODE_GROUP)})
    return f"the {counted(count, 'node')} that {who} may use ({listing(groups)}) {'has' if count == 1 else 'have'}"


def _usable_nodes(cluster: Cluster) -> dict[VolcanoQueue, _Blocks]:
    """For the queues that may use some of the nodes but not all. A parent has those of its children."""
    eligible_nodes, tree = leaf_eligible_nodes(cluster), volcano_queues(cluster)
    areas = dict.fromkeys(eligible.area for eligible in eligible_nodes.values())
    blocks_of = _into_blocks(list(dict.fromkeys(part for area in areas for part in area.parts)))
    by_area = {area: frozenset(chain.from_iterable(map(blocks_of.__getitem__, area.parts))) for area in areas}
    usable = {queue: by_area[eligible.area] for queue, eligible in eligible_nodes.items()}
    for queue in reversed(tree.top_down):
        if queue.name != ROOT and (children := tree.children(queue.name)) and all(map(usable.__contains__, children)):
            usable[queue] = frozenset(chain.from_iterable(usable[child] for child in children))
    return {queue: blocks for queue, blocks in usable.items() if 0 < sum(map(len, blocks)) < len(all_nodes(cluster))}


def _into_blocks(parts: Sequence[NodeSet]) -> Mapping[NodeSet, list[NodeSet]]:
    """Those of different schedulers may overlap."""
    holders: dict[Node, list[NodeSet]] = defaultdict(list)
    for part in parts:
        for node in part:
            holders[node].append(part)
    alike = defaultdict(list)
    for node, its_parts in holders.items():
        alike[tuple(its_parts)].append(node)
    blocks = defaultdict(list)
    for shared_by, nodes in alike.items():
        block = NodeSet(nodes)
        for part in shared_by:
            blocks[part].append(block)
    return blocks


def _confined(usable: Mapping[VolcanoQueue, _Blocks]) -> Iterator[tuple[_Blocks, list[VolcanoQueue]]]:
    """The nodes of each queue, the fewest first, with all the queues that may use no others."""
    users, by_a_block = defaultdict(list), defaultdict(list)
    for queue, blocks in usable.items():
        users[blocks].append(queue)
    for blocks in users:
        by_a_block[next(iter(blocks))].append(blocks)
    for blocks in sorted(users, key=len):
        inside = (each for block in blocks for each in by_a_block[block] if each <= blocks)
        yield blocks, sorted((queue for each in inside for queue in users[each]), key=lambda queue: queue.name)


def _shares(cluster: Cluster, key: str) -> Mapping[VolcanoQueue, Resources]:
    """Where a parent names no amount, it has those of its children."""
    tree = volcano_queues(cluster)
    shares: dict[VolcanoQueue, Resources] = defaultdict(dict)
    for queue in reversed(tree.top_down):
        conf = conf_of(cluster, queue)
        is_read = key == "guarantee" or conf is None or queue_plugin(conf) == "capacity"
        below = total(shares[child] for child in tree.children(queue.name))
        shares[queue] = {**below, **queue.counted(key)} if is_read else below
    return shares


def _size(cluster: Cluster, blocks: _Blocks) -> Resources:
    """A node that lists no devices has none, but one that lists no CPU, or nothing at all, is of unknown size."""
    summed, maps = total(block.capacity for block in blocks), [node.allocatable for block in blocks for node in block]
    names = all_nodes(cluster).capacity
    known = (name for name in names if all(each and ("/" in name or name in each) for each in maps))
    return {name: summed.get(name, Decimal(0)) for name in known}
