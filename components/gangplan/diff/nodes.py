"""The nodes, in summary. No input applies a Node, but much follows from them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from gangplan.analysis.shares import NOTHING
from gangplan.diff.model import Action, Change, Changes, topic
from gangplan.diff.sides import Side
from gangplan.diff.vocabulary import listed, without_bookkeeping
from gangplan.findings import counted, listing
from gangplan.kube import keys, kinds
from gangplan.kube.field import Resource
from gangplan.kube.nodes import Node, is_same_size
from gangplan.kube.quantity import Resources, format_quantity
from gangplan.view.node_sets import NodeSet, all_nodes

Value = TypeVar("Value")


@dataclass(eq=False)
class NodePairs:
    """Which node of one side is which node of the other."""

    old: NodeSet
    new: NodeSet
    named: frozenset[str] | None
    """The labels and resources that count. A spec names only a few of a real node's. None for all."""
    at_max: "NodePairs | None"
    """For two specs with pools that may grow."""

    @classmethod
    def of(cls, old: Side, new: Side) -> "NodePairs":
        specs = [all_nodes(side.cluster) for side in (old, new) if side.plan]
        named = specs[0].label_keys | {*listed("node_labels"), *specs[0].capacity} if len(specs) == 1 else None
        before, after = all_nodes(old.cluster), all_nodes(new.cluster)
        may_grow = len(specs) == 2 and any(nodes.today is not nodes for nodes in specs)
        return cls(before.today, after.today, named, cls(before, after, named, None) if may_grow else None)

    @cached_property
    def successors(self) -> Mapping[Node, Node]:
        """By name, or else by labels: the names in a pool are made up, and real nodes come and go."""
        pairs = {node: self.new.by_name[node.name] for node in self.old if node.name in self.new.by_name}
        unpaired = defaultdict(list)
        for node in self.new:
            if node.name not in self.old.by_name:
                unpaired[self.labels(node)].append(node)
        for node in self.old:
            if node not in pairs and (alike := unpaired.get(self.labels(node))):
                pairs[node] = alike.pop()
        return pairs

    def labels(self, node: Node) -> frozenset[tuple[str, str]]:
        return frozenset(entry for entry in self.counted(node.labels).items() if entry[0] != keys.HOSTNAME)

    def counted(self, entries: Mapping[str, Value]) -> Mapping[str, Value]:
        return entries if self.named is None else {key: value for key, value in entries.items() if key in self.named}

    def resized(self, old: Resources, new: Resources) -> list[str]:
        """The resources that differ. A spec gives one size to real nodes that are not quite equal."""
        amounts = {name: (old.get(name, NOTHING), new.get(name, NOTHING)) for name in self.counted({**old, **new})}
        changed = sorted(name for name, (before, after) in amounts.items() if before != after)
        return changed if self.named is None else [name for name in changed if not is_same_size(name, *amounts[name])]


def add_nodes(changes: Changes, pairs: NodePairs) -> None:
    details = list(_node_details(pairs))
    if pairs.at_max:
        details += [f"at max, {each}" for each in _node_details(pairs.at_max) if each not in details]
    if details:
        changes[topic("Nodes")] = Change(topic("Nodes"), Action.CHANGED, details)


def _node_details(pairs: NodePairs) -> Iterator[str]:
    kept = {*pairs.successors, *pairs.successors.values()}
    for verb, nodes in (("added", pairs.new), ("removed", pairs.old)):
        if names := [node.name for node in nodes if node not in kept]:
            yield f"{counted(len(names), 'node')} {verb} ({listing(names, most=4)})"
    edits = Counter(edit for old, new in pairs.successors.items() for edit in _node_edits(pairs, old, new))
    if edits:
        yield listing(f"{edit} changed on {counted(count, 'node')}" for edit, count in sorted(edits.items()))
    totals = pairs.old.capacity, pairs.new.capacity
    for resource in pairs.resized(*totals) if pairs.old and pairs.new else ():
        before, after = (format_quantity(resource, total.get(resource, NOTHING)) for total in totals)
        if before != after:
            yield f"total {resource} {before} → {after}"


def _node_edits(pairs: NodePairs, old: Node, new: Node) -> Iterator[str]:
    if old.labels != new.labels:
        yield from {f"label {key}" for key, _ in pairs.labels(old) ^ pairs.labels(new)}
    if old.allocatable != new.allocatable and pairs.resized(old.allocatable, new.allocatable):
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
