"""The proof that a gang can start: a node for each of its pods, on the empty cluster."""

from collections import ChainMap
from collections.abc import Iterator, MutableMapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice

from gangplan.analysis.fit.gangs import Gang, Member, Part
from gangplan.analysis.fit.shapes import copies_in
from gangplan.analysis.fit.spaces import Division, NodeKinds, Slots, Space
from gangplan.analysis.reach import Area
from gangplan.kube.nodes import Node
from gangplan.kube.quantity import Resources

Free = MutableMapping[Node, Resources]
"""What is left on the nodes that have pods."""

_MOST_ATTEMPTS = 32
_MOST_COPIES = 100_000


@dataclass(frozen=True)
class Placer:
    """First fit, with the pods that have the least choice first. To find nothing proves nothing."""

    kinds: NodeKinds
    area: Area | None

    def place(self, gang: Gang) -> tuple[Space, Sequence[Node]] | None:
        """The domain, and the nodes that are used in it."""
        in_parts = {member.pods for part in gang.parts for member in part.members}
        loose = [member for member in gang.members if member.pods not in in_parts]
        parts = sorted(gang.parts, key=lambda part: -sum(member.count for member in part.members))
        spaces = self._roomy(gang.members, self.kinds.everything, gang.constraint and gang.constraint.division)
        for space in islice(spaces, _MOST_ATTEMPTS):
            free: Free = {}
            if all(self._place_part(part, space, free) for part in parts) and self._place_all(loose, space, free):
                return space, list(free)
        return None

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
        left, requests, slots = member.count, member.shape.requests, self._slots(member)
        # Nodes with fewer kinds of resources first, which leaves accelerators to the pods that need them.
        kinds = sorted(space.nodes.keys() & slots.keys(), key=lambda kind: (len(kind.allocatable), kind.name))
        nodes = (node for kind in kinds for node in space.nodes[kind])
        taken = {"pods": Decimal(1), **requests}
        while left and (node := next(nodes, None)):
            has = free.get(node, node.allocatable)
            if count := min(copies_in(has, requests), left):
                free[node] = {name: amount - taken.get(name, 0) * count for name, amount in has.items()}
                left -= count
        return not left
