"""What nodes and domains have to give, worked out once for all the pods that would get the same answer."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from gangplan.analysis.eligible_nodes import Area
from gangplan.analysis.fit.node_index import Mask, NodeIndex, union
from gangplan.analysis.fit.shapes import UNLIMITED, PodShape, copies_in
from gangplan.kube.nodes import Node
from gangplan.view.node_sets import NodeSet

Amount = Decimal | int


@dataclass(eq=False)
class Division:
    """Domains, of which a gang must pick one."""

    word: str
    """What one of them is called, such as `rack`."""
    domains: Sequence[tuple[str, NodeSet]]


@dataclass(eq=False)
class Space:
    """The nodes of one domain, such as a rack, or of several, so that a search can rule them out together."""

    name: str
    nodes: Mask
    widest: int
    """The most nodes in one of its domains."""
    halves: Sequence["Space"] = ()


@dataclass(eq=False)
class Supply:
    """Something that nodes have: a resource, or room for pods of one shape."""

    nodes: Mask
    most_on_a_node: Amount
    among: Callable[[Mask], Amount]
    _most: dict[Space, Amount] = field(default_factory=dict)

    def most_in_a_domain(self, space: Space) -> Amount:
        if space not in self._most:
            self._most[space] = self._find_most(space) if space.nodes & self.nodes else 0
        return self._most[space]

    def _find_most(self, space: Space) -> Amount:
        if not space.halves:
            return self.among(space.nodes)
        first, second = space.halves
        most = self.most_in_a_domain(first)
        return most if most >= self.most_on_a_node * max(second.widest, 1) else max(most, self.most_in_a_domain(second))


class Need(NamedTuple):
    supply: Supply
    amount: Amount


def domains_with(needs: Sequence[Need], space: Space, within: Mask) -> Iterator[Space]:
    """The domains, in order, that meet each need with those of their nodes that are `within`."""
    nodes = space.nodes & within
    if not nodes or any(supply.most_in_a_domain(space) < amount for supply, amount in needs):
        return
    if not space.halves and all(supply.among(nodes) >= amount for supply, amount in needs):
        yield Space(space.name, nodes, nodes.bit_count())
    for half in space.halves:
        yield from domains_with(needs, half, nodes)


class Spaces:
    def __init__(self, nodes: Iterable[Node]) -> None:
        self.index = NodeIndex(nodes)
        self.room = cache(self._room)
        self.resource = cache(self._resource)
        self.divided = cache(self._divided)
        self.unlike = cache(self._unlike)
        self._room_by_count = cache(_room_by_count)

    def _room(self, shape: PodShape, area: Area | None, *, surely: bool) -> Supply:
        """On the nodes that the pod can surely use, or else on all that it might."""
        index, counts = self.index, []
        left = index.in_area(area) & index.selected_by(shape) & index.tolerated_by(shape, surely=surely)
        left &= index.holding(shape.requests, 1)
        while left:
            count = min(copies_in(index.first(left).allocatable, shape.requests), UNLIMITED)
            roomier = index.holding(shape.requests, count + 1) if count < UNLIMITED else 0
            alike = left & index.holding(shape.requests, count) & ~roomier
            alike |= left & -left  # the first is among them, however a quantity of 40 digits is rounded
            counts.append((count, alike))
            left ^= alike
        return self._room_by_count(tuple(counts))

    def _resource(self, name: str, nodes: Mask) -> Supply:
        ranking = self.index.ranking(name)
        return Supply(nodes, ranking.largest(nodes), cache(lambda among: ranking.total(among & nodes)))

    def _divided(self, division: Division | None) -> Space:
        """Without a division, all nodes are one domain."""
        if division is None:
            return Space("", self.index.all, self.index.all.bit_count())
        domains = [Space(name, self.index.mask(nodes), len(nodes)) for name, nodes in division.domains]
        if self.index.today != self.index.all:  # the one that has the most nodes already needs the fewest more
            domains.sort(key=lambda domain: -(domain.nodes & self.index.today).bit_count())
        return _joined(domains)

    def _unlike(self, division: Division) -> Space:
        """One domain of each size."""
        firsts: dict[object, tuple[str, NodeSet]] = {}
        for name, nodes in division.domains:
            roughly = frozenset((resource, f"{amount:.1e}") for resource, amount in nodes.capacity.items())
            firsts.setdefault((len(nodes), roughly), (name, nodes))
        return self._divided(Division(division.word, list(firsts.values())))


def _room_by_count(counts: Sequence[tuple[int, Mask]]) -> Supply:
    """From the nodes that hold each number of pods."""
    return Supply(
        union(nodes for _, nodes in counts),
        max((count for count, _ in counts), default=0),
        lambda among: sum(count * (nodes & among).bit_count() for count, nodes in counts),
    )


def _joined(domains: Sequence[Space]) -> Space:
    if len(domains) < 2:
        return domains[0] if domains else Space("", 0, 0)
    first, second = _joined(domains[: len(domains) // 2]), _joined(domains[len(domains) // 2 :])
    return Space("", first.nodes | second.nodes, max(first.widest, second.widest), (first, second))
