"""The proof that a gang can start: a node for each of its pods, on the empty cluster."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from gangplan.analysis.eligible_nodes import Area
from gangplan.analysis.fit.free import Free
from gangplan.analysis.fit.gangs import Gang, Member, Part
from gangplan.analysis.fit.node_index import Mask
from gangplan.analysis.fit.shapes import PodShape
from gangplan.analysis.fit.spaces import Need, Space, Spaces, Supply, domains_with
from gangplan.kube.nodes import Node
from gangplan.kube.quantity import times, total

_MOST_ATTEMPTS = 32
_MOST_COPIES = 100_000


class Placement(NamedTuple):
    space: Space
    nodes: Sequence[Node]
    """Those that are used."""
    crowded_out: Member | None
    """Pods that find no room if the gang's others go first. A scheduler takes one pod at a time, and moves none."""

    @property
    def new_nodes(self) -> Sequence[Node]:
        """Those that an autoscaler must add first."""
        return [node for node in self.nodes if not node.exists]


@dataclass(eq=False)
class Placer:
    """First fit, with the pods that have the least choice first. To find nothing proves nothing."""

    spaces: Spaces
    area: Area | None
    spreads: bool
    """Whether the scheduler may prefer an empty node to one that it has begun to fill."""

    def place(self, gang: Gang) -> Placement | None:
        """On today's nodes if that is safe, or else on as few more as were found to do."""
        index = self.spaces.index
        today = self._place_within(gang, index.today)
        if index.today == index.all or (today and not today.crowded_out):
            return today
        grown = self._placements(gang, index.all)
        return min(grown, key=lambda each: (bool(each.crowded_out), len(each.new_nodes)), default=today)

    def _place_within(self, gang: Gang, within: Mask) -> Placement | None:
        """In a domain where the order of the pods does not matter, if there is one."""
        found = None
        for placement in self._placements(gang, within):
            if not placement.crowded_out:
                return placement
            found = found or placement
        return found

    def _placements(self, gang: Gang, within: Mask) -> Iterator[Placement]:
        members = [member for member in gang.members if member.count]
        for space in self._candidates(gang, within):
            free = Free(self.spaces.index)
            if self._place_whole(members, gang.parts, space.nodes, free):
                nodes = list(self.spaces.index.nodes(free.used))
                yield Placement(space, nodes, self._crowded_out(members, space))

    def _candidates(self, gang: Gang, within: Mask) -> Iterator[Space]:
        """The first domains that are large enough. If none of them will do, nor will more of the same size."""
        needs = self._needs(gang.members)
        division = gang.constraint and gang.constraint.division
        domains = domains_with(needs, self.spaces.divided(division), within)
        yield from islice(domains, _MOST_ATTEMPTS)
        if division and next(domains, None):
            yield from islice(domains_with(needs, self.spaces.unlike(division), within), _MOST_ATTEMPTS)

    def _needs(self, members: Sequence[Member]) -> list[Need]:
        needs = [Need(self._room(member), member.count) for member in members if member.count]
        together = total(times(each.shape.requests, each.count) for each in members) if len(needs) > 1 else {}
        return needs + [Need(self.spaces.resource(name, self.spaces.index.all), together[name]) for name in together]

    def _room(self, member: Member) -> Supply:
        return self.spaces.room(member.shape, self.area, surely=True)

    def _place_whole(self, members: Sequence[Member], parts: Sequence[Part], nodes: Mask, free: Free) -> bool:
        """The largest parts first and the members in no part last, or else none."""
        take_back, in_parts = free.checkpoint(), {member.role for part in parts for member in part.members}
        loose = [member for member in members if member.role not in in_parts]
        ordered = sorted(parts, key=lambda part: -sum(member.count for member in part.members))
        if all(self._place_part(part, nodes, free) for part in ordered) and self._place_all(loose, nodes, free):
            return True
        take_back()
        return False

    def _place_part(self, part: Part, nodes: Mask, free: Free) -> bool:
        if not (members := [member for member in part.members if member.count]):
            return True
        if (left := part.copies) > _MOST_COPIES:
            return False
        too_full = self.spaces.index.all
        for member in members:
            too_full &= free.too_full_for(member.shape.requests)
        division = self.spaces.divided(part.constraint.division)
        domains = domains_with(self._needs(members), division, nodes & ~too_full)
        while left and (domain := next(domains, None)):
            while left and self._place_whole(members, part.parts, domain.nodes, free):
                left -= 1
        return not left

    def _place_all(self, members: Sequence[Member], nodes: Mask, free: Free) -> bool:
        """All of them, or none."""
        take_back = free.checkpoint()
        for member in sorted(members, key=lambda member: self._room(member).among(nodes)):
            if free.fill(self._room(member).nodes & nodes, member.shape.requests, member.count):
                take_back()
                return False
        return True

    def _crowded_out(self, members: Sequence[Member], space: Space) -> Member | None:
        size = sum(member.count for member in members)
        usable = {member: self._room(member).nodes & space.nodes for member in members}
        shapes_by_nodes: dict[Mask, dict[PodShape, None]] = defaultdict(dict)
        for member, nodes in usable.items():
            if nodes.bit_count() < size:  # or else there is an empty node for each pod
                shapes_by_nodes[nodes][member.shape] = None
        for nodes, shapes in shapes_by_nodes.items():
            rivals = [member for member, theirs in usable.items() if theirs & nodes]
            if loser := self._loser(list(shapes), rivals, nodes, Free(self.spaces.index)):
                return loser
        return None

    def _loser(self, last: Sequence[PodShape], members: Sequence[Member], nodes: Mask, free: Free) -> Member | None:
        """Lets each of these shapes go last. Halving them lets most of the others be placed once for many."""
        shapes, take_back = set(last), free.checkpoint()
        waiting = [member for member in members if member.shape in shapes]
        for other in (member for member in members if member.shape not in shapes):
            theirs, requests = self._room(other).nodes & nodes, other.shape.requests
            free.fill(theirs, requests, free.scatter(theirs, requests, other.count) if self.spreads else other.count)
        if half := len(last) // 2:
            loser = self._loser(last[:half], waiting, nodes, free) or self._loser(last[half:], waiting, nodes, free)
        else:
            loser = None if self._place_all(waiting, nodes, free) else waiting[0]
        take_back()
        return loser
