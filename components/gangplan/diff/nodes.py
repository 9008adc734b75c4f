"""The nodes and their network, in summary. No input applies a Node, but much follows from them."""

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal

from gangplan.diff.model import Action, Change, Changes, topic
from gangplan.findings import listing
from gangplan.kube.nodes import Node
from gangplan.kube.quantity import format_quantity
from gangplan.reporting.words import counted
from gangplan.view.cluster import Cluster
from gangplan.view.node_sets import NodeSet, all_nodes
from gangplan.view.topologies import discovered_topologies, hypernodes


def add_nodes(changes: Changes, old: Cluster, new: Cluster) -> None:
    if details := list(_node_details(all_nodes(old), all_nodes(new))):
        changes[topic("Nodes")] = Change(topic("Nodes"), Action.CHANGED, details)


def add_tiers(changes: Changes, old: Cluster, new: Cluster) -> None:
    """Workloads name a tier by its number, so a level that moves changes what each of them asks for."""
    before, after = _tiers(old), _tiers(new)
    kept = sorted(before.keys() & after.keys(), key=lambda level: (after[level], level))
    if moved := [f"{level} {before[level]} → {after[level]}" for level in kept if before[level] != after[level]]:
        changes.of(topic("Network")).say(f"tiers are renumbered: {listing(moved)}", disruptive=True)


def _tiers(cluster: Cluster) -> dict[str, int]:
    """By the level's name, or the label that discovery reads."""
    named = {each.tier_name: each.tier for each in hypernodes(cluster).values() if each.tier_name}
    levels = (enumerate(reversed(topology.labels), start=1) for topology in discovered_topologies(cluster))
    return named | {label: tier for topology in levels for tier, label in topology}


def _node_details(old: NodeSet, new: NodeSet) -> Iterator[str]:
    before, after = old.by_name, new.by_name
    for verb, names in (("added", after.keys() - before.keys()), ("removed", before.keys() - after.keys())):
        if names:
            yield f"{counted(len(names), 'node')} {verb} ({listing(sorted(names), most=4)})"
    edits = Counter(edit for node in old if node.name in after for edit in _node_edits(node, after[node.name]))
    if edits:
        yield listing(f"{edit} changed on {counted(count, 'node')}" for edit, count in sorted(edits.items()))
    for resource in sorted(old.capacity.keys() | new.capacity.keys()) if old and new else ():
        totals = [format_quantity(resource, nodes.capacity.get(resource, Decimal())) for nodes in (old, new)]
        if totals[0] != totals[1]:
            yield "{} in all {} → {}".format(resource, *totals)


def _node_edits(old: Node, new: Node) -> Iterator[str]:
    if old.labels != new.labels:
        yield from (f"label {key}" for key in {key for key, _ in old.labels.items() ^ new.labels.items()})
    if old.allocatable != new.allocatable:
        yield "allocatable"
    if set(old.taints) != set(new.taints):
        yield "taints"
