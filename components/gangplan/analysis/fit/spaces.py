"""Nodes sorted into kinds that no workload can tell apart, so that a large cluster costs no more than a small one."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache

from gangplan.analysis.fit.shapes import NODE_NAME, PodShape, copies_in
from gangplan.analysis.reach import Area
from gangplan.kube.nodes import Node
from gangplan.records import record
from gangplan.view.node_sets import NodeSet

Kind = Node
"""A kind is known by its first node."""

Slots = Mapping[Kind, int]
"""How many pods of some shape one empty node of each kind holds. Kinds that hold none are left out."""


@record
class Space:
    """Some nodes, such as those of a rack."""

    name: str
    nodes: Mapping[Kind, Sequence[Node]]

    def room(self, slots: Slots) -> int:
        return sum(slots[kind] * len(self.nodes[kind]) for kind in self.nodes.keys() & slots.keys())


@record
class Division:
    """Domains, of which a gang must pick one."""

    word: str
    """What one of them is called, such as `rack`."""
    domains: Sequence[tuple[str, NodeSet]]


class NodeKinds:
    def __init__(self, nodes: NodeSet, shapes: Iterable[PodShape], areas: Collection[Area]) -> None:
        self._kind_of = _sort_into_kinds(nodes, shapes, areas)
        self.everything = self._space("", nodes)
        self.in_area = cache(self._in_area)
        self.slots = cache(self._slots)
        self.divide = cache(self._divide)
        self._kinds_among = cache(lambda part: {self._kind_of[node] for node in part})
        self._domains_by_node = cache(_domains_by_node)

    def _in_area(self, area: Area | None) -> Sequence[Kind]:
        if area is None:
            return list(self.everything.nodes)
        return sorted({kind for part in area.parts for kind in self._kinds_among(part)}, key=lambda kind: kind.name)

    def _slots(self, shape: PodShape, area: Area | None, surely: bool) -> Slots:
        """On the nodes that the pod can surely use, or else on all that it might."""
        is_repelled = shape.repelled_by if surely else shape.is_kept_off
        usable = (kind for kind in self.in_area(area) if shape.selects(kind) and not is_repelled(kind))
        return {kind: count for kind in usable if (count := copies_in(kind.allocatable, shape.requests))}

    def _divide(self, space: Space, division: Division | None) -> Sequence[Sequence[Space]]:
        """The part of the space in each domain. Parts with as many nodes of each kind are listed together."""
        if division is None:
            return [[space]]
        domains, members = self._domains_by_node(division), defaultdict(list)
        for nodes in space.nodes.values():
            for node in nodes:
                for index in domains.get(node, ()):
                    members[index].append(node)
        alike = defaultdict(list)
        for index in sorted(members):
            part = self._space(division.domains[index][0], members[index])
            alike[frozenset((kind, len(nodes)) for kind, nodes in part.nodes.items())].append(part)
        return list(alike.values())

    def _space(self, name: str, nodes: Iterable[Node]) -> Space:
        by_kind = defaultdict(list)
        for node in nodes:
            by_kind[self._kind_of[node]].append(node)
        return Space(name, dict(by_kind))


def _domains_by_node(division: Division) -> Mapping[Node, list[int]]:
    domains = defaultdict(list)
    for index, (_, nodes) in enumerate(division.domains):
        for node in nodes:
            domains[node].append(index)
    return domains


def _sort_into_kinds(nodes: NodeSet, shapes: Iterable[PodShape], areas: Collection[Area]) -> dict[Node, Kind]:
    """The values of a label that no selector names are all the same to the pods."""
    named: dict[str, set[str]] = defaultdict(set)
    compared = {area.label for area in areas if area.values is not None}
    for requirement in {each for shape in shapes for term in shape.terms for each in term}:
        named[requirement.key] |= requirement.values
        if requirement.operator in ("Gt", "Lt"):
            compared.add(requirement.key)
    views = [set(among) for among in {area.among for area in areas} if among is not nodes]

    def label(node: Node, key: str) -> str | bool:
        value = node.name if key == NODE_NAME else node.labels.get(key)
        return value is not None and (value if key in compared or value in named[key] else True)

    keys = [*compared, *named]
    firsts: dict[object, Kind] = {}
    return {
        node: firsts.setdefault(
            (
                frozenset(node.allocatable.items()),
                node.taints,
                *(label(node, key) for key in keys),
                *(node in view for view in views),
            ),
            node,
        )
        for node in nodes
    }
