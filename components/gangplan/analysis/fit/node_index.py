"""The nodes by label, taint and size, so that finding a pod's nodes does not take a look at each of them."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cache, cached_property, lru_cache, reduce
from itertools import accumulate
from operator import and_, or_

from gangplan.analysis.eligible_nodes import Area
from gangplan.analysis.fit.shapes import NODE_NAME, PodShape, allocatable, is_lasting
from gangplan.kube.go_values import parse_integer
from gangplan.kube.nodes import Node
from gangplan.kube.quantity import Resources
from gangplan.view.node_sets import Requirement

Mask = int
"""A set of nodes, with one bit for each. Thousands of nodes are intersected or counted in one step."""

_STEP = 32


def union(masks: Iterable[Mask]) -> Mask:
    return reduce(or_, masks, 0)


class NodeIndex:
    def __init__(self, nodes: Iterable[Node]) -> None:
        # Today's come first, and then those with fewer resources, which leaves accelerators to the pods that need them.
        self._nodes = sorted(nodes, key=lambda node: (not node.exists, len(node.allocatable), node.name))
        self._places = {node.name: place for place, node in enumerate(self._nodes)}
        self.all: Mask = (1 << len(self._nodes)) - 1
        self.today: Mask = (1 << sum(node.exists for node in self._nodes)) - 1
        self.ranking = cache(lambda resource: Ranking(self, resource))
        self._part = cache(self.mask)
        self._meeting = cache(self._find_meeting)

    def mask(self, nodes: Iterable[Node]) -> Mask:
        return union(1 << self._places[node.name] for node in nodes)

    def first(self, mask: Mask) -> Node:
        return self._nodes[(mask & -mask).bit_length() - 1]

    def nodes(self, mask: Mask) -> Iterator[Node]:
        while mask:
            yield self.first(mask)
            mask &= mask - 1

    def in_area(self, area: Area | None) -> Mask:
        return self.all if area is None else union(map(self._part, area.parts))

    def selected_by(self, shape: PodShape) -> Mask:
        return union(reduce(and_, map(self._meeting, term), self.all) for term in shape.terms)

    def tolerated_by(self, shape: PodShape, *, surely: bool) -> Mask:
        """The nodes whose taints surely let the pod on, or else all whose taints might."""
        is_repelled = shape.repelled_by if surely else shape.is_kept_off
        named = {each.key for each in shape.tolerations}
        keys = self._by_taint if "" in named else {"", *named, *shape.requests}
        return union(mask for key in keys for mask in self._by_taint.get(key, ()) if not is_repelled(self.first(mask)))

    def repelling_taints(self, shape: PodShape, among: Mask) -> set[str]:
        tainted = (self.first(mask) for masks in self._by_taint.values() for mask in masks if mask & among)
        return {taint.key for node in tainted for taint in shape.repelled_by(node)}

    def holding(self, requests: Resources, count: int) -> Mask:
        """The nodes with room for so many such pods."""
        amounts = {"pods": Decimal(1), **requests}.items()
        return reduce(and_, (self.ranking(name).at_least(amount * count) for name, amount in amounts))

    def _find_meeting(self, requirement: Requirement) -> Mask:
        key, operator, values = requirement
        by_value = self._by_label.get(key, {})
        if operator in ("Gt", "Lt"):
            named = [value for value in by_value if _is_beyond(value, operator, min(values, default=""))]
        elif requirement.is_valid:
            named = [value for value in values or by_value if value in by_value]
        else:
            return 0
        mask = self.mask(node for value in named for node in by_value[value])
        return self.all & ~mask if operator in ("NotIn", "DoesNotExist") else mask

    @cached_property
    def _by_label(self) -> Mapping[str, Mapping[str, Sequence[Node]]]:
        index: dict[str, dict[str, list[Node]]] = defaultdict(lambda: defaultdict(list))
        for node in self._nodes:
            for key, value in {**node.labels, NODE_NAME: node.name}.items():
                index[key][value].append(node)
        return index

    @cached_property
    def _by_taint(self) -> Mapping[str, Sequence[Mask]]:
        """Nodes with the same taints, under the rarest key that a pod must tolerate, or else under the empty key."""
        alike, index = defaultdict(list), defaultdict(list)
        for node in self._nodes:
            alike[node.taints].append(node)
        uses = Counter(taint.key for taints in alike for taint in taints)
        for taints, nodes in alike.items():
            keys = (taint.key for taint in taints if is_lasting(taint))
            index[min(keys, key=uses.__getitem__, default="")].append(self.mask(nodes))
        return index


class Ranking:
    """The nodes by how much they have of one resource."""

    def __init__(self, index: NodeIndex, resource: str) -> None:
        by_amount = defaultdict(list)
        for node in index.nodes(index.all):
            by_amount[allocatable(node, resource)].append(node)
        self._index, self._resource, self._amounts = index, resource, sorted(by_amount)
        self._exactly = lru_cache(maxsize=256)(lambda amount: index.mask(by_amount[amount]))
        # Real nodes all differ in memory, and a mask for each amount would be as many masks as nodes.
        steps = (self._between(rank, rank + _STEP) for rank in range(0, len(self._amounts), _STEP))
        self._below_step = list(accumulate(steps, or_, initial=0))

    def at_least(self, amount: Decimal) -> Mask:
        rank = bisect_left(self._amounts, amount)
        below = self._below_step[rank // _STEP] | self._between(rank - rank % _STEP, rank)
        return self._index.all & ~below

    def largest(self, among: Mask) -> Decimal:
        end = bisect_right(self._amounts, False, key=lambda amount: not self.at_least(amount) & among)
        return self._amounts[end - 1] if end else Decimal(0)

    def total(self, among: Mask) -> Decimal:
        total = Decimal(0)
        while among:
            amount = allocatable(self._index.first(among), self._resource)
            alike = self._exactly(amount) & among
            total += amount * alike.bit_count()
            among ^= alike
        return total

    def _between(self, start: int, end: int) -> Mask:
        return union(map(self._exactly, self._amounts[start:end]))


def _is_beyond(label: str, operator: str, written_bound: str) -> bool:
    value, bound = parse_integer(label), parse_integer(written_bound)
    if value is None or bound is None:
        return False
    return value > bound if operator == "Gt" else value < bound
