"""The nodes, in summary. No input applies a Node, but much follows from them."""

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal

from gangplan.diff.bookkeeping import without_bookkeeping
from gangplan.diff.model import Action, Change, Changes, topic
from gangplan.diff.node_pairs import NodePairs
from gangplan.findings import counted, listing
from gangplan.kube import keys, kinds
from gangplan.kube.field import Resource
from gangplan.kube.nodes import Node
from gangplan.kube.quantity import format_quantity


def add_nodes(changes: Changes, pairs: NodePairs) -> None:
    if details := list(_node_details(pairs)):
        changes[topic("Nodes")] = Change(topic("Nodes"), Action.CHANGED, details)


def _node_details(pairs: NodePairs) -> Iterator[str]:
    kept = {*pairs.successors, *pairs.successors.values()}
    for verb, nodes in (("added", pairs.new), ("removed", pairs.old)):
        if names := [node.name for node in nodes if node not in kept]:
            yield f"{counted(len(names), 'node')} {verb} ({listing(names, most=4)})"
    edits = Counter(edit for old, new in pairs.successors.items() for edit in _node_edits(pairs, old, new))
    if edits:
        yield listing(f"{edit} changed on {counted(count, 'node')}" for edit, count in sorted(edits.items()))
    totals = [pairs.counted(nodes.capacity) for nodes in (pairs.old, pairs.new)]
    for resource in sorted({*totals[0], *totals[1]}) if pairs.old and pairs.new else ():
        before, after = (format_quantity(resource, total.get(resource, Decimal())) for total in totals)
        if before != after:
            yield f"total {resource} {before} → {after}"


def _node_edits(pairs: NodePairs, old: Node, new: Node) -> Iterator[str]:
    if old.labels != new.labels:
        yield from {f"label {key}" for key, _ in pairs.labels(old) ^ pairs.labels(new)}
    if pairs.counted(old.allocatable) != pairs.counted(new.allocatable):
        yield "allocatable"
    if set(old.taints) != set(new.taints):
        yield "taints"
    before, after = old.written.resource, new.written.resource
    if before.id.group_kind == after.id.group_kind == kinds.NODE and before is not after:
        states = _state_of(before), _state_of(after)
        yield from (what for what in states[0] if states[0][what] != states[1][what])


def _state_of(node: Resource) -> dict[str, object]:
    """What a real node has and a pool does not."""
    ready = (each["status"].text for each in node["status"]["conditions"] if each["type"].text == "Ready")
    return {
        "name": (node.name, node.labels[keys.HOSTNAME].text or node.name),
        "annotations": without_bookkeeping(node.annotations.text_map),
        "cordon": node["spec"]["unschedulable"].boolean(False),
        "readiness": next(ready, "True").lower(),
    }
