"""The proof that a gang can start: a node for each of its pods, on the empty cluster."""

from collections import ChainMap
from collections.abc import Iterator, MutableMapping, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from gangplan.analysis.fit.gangs import Gang, Member, Part
from gangplan.analysis.fit.shapes import PodShape, copies_in
from gangplan.analysis.fit.spaces import Division, Kind, NodeKinds, Slots, Space
from gangplan.analysis.reach import Area
from gangplan.kube.nodes import Node
from gangplan.kube.quantity import Resources
from gangplan.records import record

Free = MutableMapping[Node, Resources]
"""What is left on the nodes that have pods."""

_MOST_ATTEMPTS = 32
_MOST_COPIES = 100_000


class Placement(NamedTuple):
    space: Space
    nodes: Sequence[Node]
    """Those that are used."""
    crowded_out: Member | None
    """Pods that find no room if the gang's others go first. A scheduler takes one pod at a time, and moves none."""


@record
class Placer:
    """First fit, with the pods that have the least choice first. To find nothing proves nothing."""

    kinds: NodeKinds
    area: Area | None
    spreads: bool
    """Whether the scheduler may prefer an empty node to one that it has begun to fill."""

    def place(self, gang: Gang) -> Placement | None:
        """In a domain where the order of the pods does not matter, if there is one."""
        found = None
        for placement in self._placements(gang):
            if not placement.crowded_out:
                return placement
            found = found or placement
        return found

    def _placements(self, gang: Gang) -> Iterator[Placement]:
        in_parts = {member.pods for part in gang.parts for member in part.members}
        loose = [member for member in gang.members if member.pods not in in_parts]
        parts = sorted(gang.parts, key=lambda part: -sum(member.count for member in part.members))
        spaces = self._roomy(gang.members, self.kinds.everything, gang.constraint and gang.constraint.division)
        for space in islice(spaces, _MOST_ATTEMPTS):
            free: Free = {}
            if all(self._place_part(part, space, free) for part in parts) and self._place_all(loose, space, free):
                yield Placement(space, list(free), self._crowded_out(gang.members, space))

    def _crowded_out(self, members: Sequence[Member], space: Space) -> Member | None:
        by_shape: dict[PodShape, list[Member]] = {}
        for member in members:
            if member.count:
                by_shape.setdefault(member.shape, []).append(member)
        for shape, last in by_shape.items() if len(by_shape) > 1 else ():
            wanted = Space(space.name, {kind: space.nodes[kind] for kind in self._kinds_for(last[0], space)})
            free: Free = {}
            for other in members:
                if other.shape != shape:
                    self._place(self._scatter(other, wanted, free) if self.spreads else other, wanted, free)
            if not self._place_all(last, wanted, free):
                return last[0]
        return None

    def _scatter(self, member: Member, space: Space, free: Free) -> Member:
        """Puts one pod on each empty node, and returns those that are left."""
        empty = list(islice((node for node in self._nodes_for(member, space) if node not in free), member.count))
        free.update({node: _less(node.allocatable, member.shape.requests, 1) for node in empty})
        return replace(member, count=member.count - len(empty))

    def _slots(self, member: Member) -> Slots:
        return self.kinds.slots(member.shape, self.area, True)

    def _roomy(self, members: Sequence[Member], space: Space, division: Division | None) -> Iterator[Space]:
        """The domains in which the pods would fit if they were alone."""
        for alike in self.kinds.divide(space, division):
            is_roomy = all(alike[0].room(self._slots(member)) >= member.count for member in members)
            if is_roomy and self._place_all(members, alike[0], {}):
                yield from alike

    def _place_part(self, part: Part, space: Space, free: Free) -> bool:
        left = part.copies if any(member.count for member in part.members) else 0
        if left > _MOST_COPIES:
            return False
        domains = self._roomy(part.members, space, part.constraint.division)
        while left and (domain := next(domains, None)):
            while left and self._place_all(part.members, domain, ChainMap(trial := dict[Node, Resources](), free)):
                free.update(trial)
                left -= 1
        return not left

    def _place_all(self, members: Sequence[Member], space: Space, free: Free) -> bool:
        choosiest_first = sorted(members, key=lambda member: space.room(self._slots(member)))
        return all(self._place(member, space, free) for member in choosiest_first)

    def _place(self, member: Member, space: Space, free: Free) -> bool:
        """Places as many as fit, and says whether that was all."""
        left, requests, nodes = member.count, member.shape.requests, self._nodes_for(member, space)
        while left and (node := next(nodes, None)):
            has = free.get(node, node.allocatable)
            if count := min(copies_in(has, requests), left):
                free[node] = _less(has, requests, count)
                left -= count
        return not left

    def _nodes_for(self, member: Member, space: Space) -> Iterator[Node]:
        return (node for kind in self._kinds_for(member, space) for node in space.nodes[kind])

    def _kinds_for(self, member: Member, space: Space) -> list[Kind]:
        """Those with fewer resources first, which leaves accelerators to the pods that need them."""
        kinds = space.nodes.keys() & self._slots(member).keys()
        return sorted(kinds, key=lambda kind: (len(kind.allocatable), kind.name))


def _less(has: Resources, requests: Resources, count: int) -> Resources:
    taken = {"pods": Decimal(1), **requests}
    return {name: amount - taken.get(name, 0) * count for name, amount in has.items()}
