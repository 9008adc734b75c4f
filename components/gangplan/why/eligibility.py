"""Why a gang would not fit even on empty nodes, and which of its conditions would have to go."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import combinations

from gangplan.analysis.fit.bounds import Bounds
from gangplan.analysis.fit.gangs import Gang
from gangplan.analysis.fit.node_index import Mask, union
from gangplan.findings import counted, listing
from gangplan.why.hindrances import Hindrance
from gangplan.why.model import Cause
from gangplan.why.relaxations import Relaxation, relaxations
from gangplan.why.requests import Request
from gangplan.why.room import Room, room_in
from gangplan.why.words import amounts_of

_UNPROVED = "has pods for which no places were found, even on empty nodes"


@dataclass(eq=False)
class Eligibility:
    """The gang and its nodes, once as few conditions as possible are given up."""

    gang: Gang
    nodes: Mask
    relaxations: Sequence[Relaxation] = ()
    hindrance: Hindrance | None = None
    can_fit: bool = True


def eligibility(request: Request) -> Eligibility:
    room, gang = room_in(request.job.cluster), request.gang
    nodes = room.open_to(request)
    if not request.members or room.place(room.empty, gang, nodes):
        return Eligibility(gang, nodes)
    options = list(relaxations(room, request))

    def without(chosen: Collection[Relaxation]) -> tuple[Gang, Mask]:
        """A node comes in only if every condition that keeps it out is given up."""
        relaxed = gang
        for each in chosen:
            relaxed = each.gang(relaxed)
        return relaxed, room.index.all & ~union(each.nodes for each in options if each not in chosen)

    sizes = range(1, len(options) + 1) if room.place(room.empty, *without(options)) else ()
    for chosen in (each for size in sizes for each in combinations(options, size)):
        if room.place(room.empty, *without(chosen)):
            message = f"{_as_it_is(room, request, nodes)}: {listing(each.blame for each in chosen)}"
            return Eligibility(*without(chosen), chosen, Hindrance(Cause.NO_ELIGIBLE_NODE, message))
    too_large, _ = without(options)
    found = Bounds(room.empty, request.scheduler.area(request.job)).obstacles(too_large, request.members[0].role.spec)
    message, fix = (found[0].reason, found[0].fix) if found else (_UNPROVED, "make the gang smaller, or add nodes")
    return Eligibility(gang, nodes, (), Hindrance(Cause.NO_ELIGIBLE_NODE, message, fix), can_fit=False)


def _as_it_is(room: Room, request: Request, nodes: Mask) -> str:
    for member in request.members:
        if (most := room.empty.room(member.shape, None, surely=True).among(nodes)) < member.count:
            pods = f"{counted(member.count, 'pod')} of {amounts_of(member.shape.requests) or 'any size'}"
            return f"needs {pods}; " + (f"even if empty, its nodes hold {most}" if most else "no node may take one")
    return "would not fit even on empty nodes"
