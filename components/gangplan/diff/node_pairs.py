"""Which node of one side is which node of the other."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from gangplan.diff.sides import Side
from gangplan.diff.vocabulary import listed
from gangplan.kube import keys
from gangplan.kube.nodes import Node
from gangplan.view.node_sets import NodeSet, all_nodes

Value = TypeVar("Value")


@dataclass(eq=False)
class NodePairs:
    old: NodeSet
    new: NodeSet
    named: frozenset[str] | None
    """The labels and resources that count. A spec names only a few of a real node's. None for all."""

    @classmethod
    def of(cls, old: Side, new: Side) -> "NodePairs":
        specs = [all_nodes(side.cluster) for side in (old, new) if side.plan]
        named = specs[0].label_keys | {*listed("node_labels"), *specs[0].capacity} if len(specs) == 1 else None
        return cls(all_nodes(old.cluster), all_nodes(new.cluster), named)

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
