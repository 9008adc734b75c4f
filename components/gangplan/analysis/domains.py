"""The parts of the network that a gang can be held to, such as racks, with their nodes and capacity."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from gangplan.kube.quantity import Resources
from gangplan.view.node_sets import NodeSet


@dataclass(eq=False)
class Domain:
    name: str
    level: str
    """The tier's name or the level's label. It may have none."""
    tier: int
    """Higher is coarser."""
    own_nodes: NodeSet = field(default_factory=NodeSet, repr=False)
    children: list["Domain"] = field(default_factory=list, repr=False)
    """Hand-written domains can form a cycle."""

    @cached_property
    def nodes(self) -> NodeSet:
        below, seen = [self], {self}
        for domain in below:  # grows as it is walked
            below += [child for child in domain.children if child not in seen]
            seen.update(domain.children)
        return NodeSet.union([domain.own_nodes for domain in below if domain.own_nodes])

    @property
    def capacity(self) -> Resources:
        return self.nodes.capacity


@dataclass(eq=False)
class Level:
    tier: int
    names: tuple[str, ...]
    """What a workload may call it: a tier's name, or a label and then any alias."""
    domains: Sequence[Domain]


@dataclass(eq=False)
class Network:
    levels: Sequence[Level]
    """Coarsest first."""
    is_complete: bool
    """False when the input has no nodes, or lacks a domain that another names. The sizes then prove nothing."""

    def level_named(self, name: str) -> Level | None:
        return next((level for level in self.levels if name in level.names), None)

    def up_to(self, tier: int) -> list[Domain]:
        return [domain for level in self.levels if level.tier <= tier for domain in level.domains]

    @cached_property
    def tops(self) -> Sequence[Domain]:
        domains = [domain for level in self.levels for domain in level.domains]
        children = {child for domain in domains for child in domain.children}
        return [domain for domain in domains if domain not in children]

    @cached_property
    def nodes(self) -> NodeSet:
        return NodeSet.union([each.own_nodes for level in self.levels for each in level.domains if each.own_nodes])
