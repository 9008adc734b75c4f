"""Why a gang would not fit even on empty nodes, and which of its conditions would have to go."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import combinations

from gangplan.analysis.fit.bounds import Bounds
from gangplan.analysis.fit.gangs import Gang
from gangplan.analysis.fit.node_index import Mask, union
from gangplan.analysis.fit.spaces import Spaces
from gangplan.findings import counted, listing
from gangplan.why.hindrances import Hindrance
from gangplan.why.model import Cause
from gangplan.why.relaxations import Relaxation, relaxations
from gangplan.why.requests import Request
from gangplan.why.room import Room, room_in
from gangplan.why.words import amounts_of, names_of

_UNPROVED = "has pods for which no places were found, even on empty nodes"
_SHRINK = "make the gang smaller, or add nodes"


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
    nodes, best = room.open_to(request), room.at_best(request)
    if not request.members or room.place(best, gang, nodes):
        return Eligibility(gang, nodes)
    options = list(relaxations(room, request))

    def without(chosen: Collection[Relaxation]) -> tuple[Gang, Mask]:
        """A node comes in only if every condition that keeps it out is given up."""
        relaxed = gang
        for each in chosen:
            relaxed = each.gang(relaxed)
        return relaxed, room.index.all & ~union(each.nodes for each in options if each not in chosen)

    sizes = range(1, len(options) + 1) if room.place(best, *without(options)) else ()
    for chosen in (each for size in sizes for each in combinations(options, size)):
        if room.place(best, *without(chosen)):
            spaces, remark = _to_blame(room, request, best, gang, nodes)
            message = f"{_as_it_is(spaces, request, nodes)}: {listing(each.blame for each in chosen)}{remark}"
            return Eligibility(*without(chosen), chosen, Hindrance(Cause.NO_ELIGIBLE_NODE, message))
    too_large, anywhere = without(options)
    if request.own_pods and room.place(room.beside_daemon_sets, too_large, anywhere):
        bound, rest = len(request.own_pods), sum(each.count for each in request.members)
        message = f"would not fit whole even on empty nodes: the {counted(bound, 'pod')} that it has on nodes"
        message += f" {'leaves' if bound == 1 else 'leave'} no room for the other {rest}"
        return Eligibility(gang, nodes, (), Hindrance(Cause.NO_ELIGIBLE_NODE, message, _SHRINK), can_fit=False)
    spaces, remark = _to_blame(room, request, best, too_large, anywhere)
    found = Bounds(spaces, request.scheduler.area(request.job)).obstacles(too_large, request.members[0].role.spec)
    message, fix = (found[0].reason, found[0].fix) if found else (_UNPROVED, _SHRINK)
    if absent := names_of(_offered_nowhere(room, request)):
        remark += f". No node offers {absent}"
        fix = f"check the name of {absent} and that its device plugin runs (or add nodes that have it)"
    return Eligibility(gang, nodes, (), Hindrance(Cause.NO_ELIGIBLE_NODE, message + remark, fix), can_fit=False)


def _offered_nowhere(room: Room, request: Request) -> list[str]:
    """Of these devices, asking for less would not help."""
    asked = (name for member in request.members for name in member.shape.requests)
    return [name for name in asked if "/" in name and not room.nodes.capacity.get(name)]


def _to_blame(room: Room, request: Request, best: Spaces, gang: Gang, nodes: Mask) -> tuple[Spaces, str]:
    """The nodes to take figures from, and a remark if it is the pods that stay that keep the gang out."""
    if best is room.empty or not room.place(room.empty, gang, nodes):
        return room.empty, ""
    if room.place(room.beside_daemon_sets, gang, nodes):
        return best, f". That is beside its own {counted(len(request.own_pods), 'bound pod')}"
    names = room.name_set(room.usable_by(gang, nodes))
    there = (job.name for job in room.daemon_sets if any(pod.node in names for pod in job.bound))
    return room.beside_daemon_sets, f". That is what DaemonSets leave ({names_of(there, 3)}), and they never end"


def _as_it_is(spaces: Spaces, request: Request, nodes: Mask) -> str:
    for member in request.members:
        if (most := spaces.room(member.shape, None, surely=True).among(nodes)) < member.count:
            pods = f"{counted(member.count, 'pod')} of {amounts_of(member.shape.requests) or 'any size'}"
            return f"needs {pods}; " + (f"even if empty, its nodes hold {most}" if most else "no node may take one")
    return "would not fit even on empty nodes"
