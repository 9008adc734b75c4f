"""Why a gang would not fit even on empty nodes, and which of its conditions would have to go."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from gangplan.analysis.fit.bounds import Bounds
from gangplan.analysis.fit.gangs import Gang, Member
from gangplan.analysis.fit.node_index import Mask
from gangplan.analysis.fit.shapes import ANY_TAINT, PodShape
from gangplan.findings import counted, listing
from gangplan.why.hindrances import Hindrance, edit_of
from gangplan.why.model import Cause, Edit
from gangplan.why.requests import Request
from gangplan.why.room import Room, room_in
from gangplan.why.words import amounts_of, names_of


@dataclass(eq=False)
class Relaxation:
    """One condition, given up."""

    blame: str
    fix: Callable[[Mask], tuple[str, Sequence[Edit]]]
    """From the nodes that the gang then uses."""
    nodes: Mask = 0
    """Those that it adds."""
    gang: Callable[[Gang], Gang] = lambda gang: gang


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
    options = list(_relaxations(room, request, nodes))
    for chosen in (each for size in range(1, len(options) + 1) for each in combinations(options, size)):
        relaxed, wider = _relaxed(room, request, chosen)
        if room.place(room.empty, relaxed, wider):
            message = f"{_as_it_is(room, request, nodes)}: {listing(each.blame for each in chosen)}"
            return Eligibility(relaxed, wider, chosen, Hindrance(Cause.NO_ELIGIBLE_NODE, message))
    relaxed, wider = _relaxed(room, request, [each for each in options if each.nodes])
    at, unproved = request.members[0].role.spec, "no way was found to place all its pods even on empty nodes"
    obstacle = next(iter(Bounds(room.empty, room.area(wider)).obstacles(relaxed, at)), None)
    message, fix = (obstacle.reason, obstacle.fix) if obstacle else (unproved, "make the gang smaller, or add nodes")
    return Eligibility(gang, nodes, (), Hindrance(Cause.NO_ELIGIBLE_NODE, message, fix), can_fit=False)


def _relaxed(room: Room, request: Request, chosen: Sequence[Relaxation]) -> tuple[Gang, Mask]:
    """A node comes in only if every condition that keeps it out is given up."""
    gang, nodes = request.gang, room.index.all
    for each in _relaxations(room, request, room.open_to(request)):
        if any(each.blame == other.blame for other in chosen):
            gang = each.gang(gang)
        else:
            nodes &= ~each.nodes
    return gang, nodes


def _as_it_is(room: Room, request: Request, nodes: Mask) -> str:
    for member in request.members:
        if (most := room.empty.room(member.shape, None, surely=True).among(nodes)) < member.count:
            pods = f"{counted(member.count, 'pod')} of {amounts_of(member.shape.requests) or 'any size'}"
            return f"needs {pods}; " + (f"even if empty, its nodes hold {most}" if most else "no node may take one")
    return "would not fit even on empty nodes"


def _relaxations(room: Room, request: Request, open_nodes: Mask) -> Iterator[Relaxation]:
    """The easiest first."""
    index, job, members = room.index, request.job, request.members
    area, unready = request.scheduler.area(job), room.unready(request.scheduler)
    if cordoned := room.cordoned & ~open_nodes:
        yield Relaxation(_some(room, cordoned, "cordoned"), lambda used: uncordon(room, used & cordoned), cordoned)
    if unready:
        yield Relaxation(
            _some(room, unready, "not ready"),
            lambda used: (f"repair {names_of(room.names(used & unready))}", ()),
            unready,
        )
    if _taints(room, members, index.all):
        blame = f"it does not tolerate the taint {_taints(room, members, index.all, selected=True)}"
        yield Relaxation(
            blame,
            lambda used: (f"add a toleration for {_taints(room, members, used)} to its pods", ()),
            gang=_reshaped(lambda shape: replace(shape, tolerations=(ANY_TAINT,))),
        )
    if picky := next((each.shape for each in members if index.selected_by(each.shape) != index.all), None):
        terms = (
            listing(" ".join([each.key, each.operator, *sorted(each.values)]) for each in term) for term in picky.terms
        )
        matching = counted(index.selected_by(picky).bit_count(), "node")
        yield Relaxation(
            f"its node selector ({', or '.join(terms)}) matches {matching}",
            lambda used: (
                f"change its node selector or the nodes' labels so that it matches {names_of(room.names(used))}",
                (),
            ),
            gang=_reshaped(lambda shape: replace(shape, terms=((),))),
        )
    if outside := index.all & ~index.in_area(area):
        yield Relaxation(
            f"queue {job.queue} may use only {area} ({counted((index.all & ~outside).bit_count(), 'node')})",
            lambda used: (
                f"let queue {job.queue} use {names_of(room.names(used & outside))}, or use another queue",
                (),
            ),
            outside,
        )
    if words := [
        each.division.word for each in (request.gang.constraint, *(p.constraint for p in request.gang.parts)) if each
    ]:
        found = Bounds(room.empty, room.area(open_nodes)).obstacles(request.gang, members[0].role.spec)
        blame = f"it {found[0].reason}" if found and " in " in found[0].reason else f"it must fit in one {words[0]}"
        fix = f"allow a coarser level than one {words[0]}"
        yield Relaxation(blame, lambda used: (fix, ()), gang=lambda gang: Gang(gang.members, None, []))


def uncordon(room: Room, nodes: Mask) -> tuple[str, Sequence[Edit]]:
    edits = [edit_of(node.written.resource["spec"]["unschedulable"], None) for node in room.index.nodes(nodes)]
    return f"uncordon {names_of(room.names(nodes))}", edits


def _some(room: Room, nodes: Mask, state: str) -> str:
    return f"{names_of(room.names(nodes), 4)} {'is' if nodes.bit_count() == 1 else 'are'} {state}"


def _taints(room: Room, members: Sequence[Member], among: Mask, *, selected: bool = False) -> str:
    """If `selected`, those on the nodes that would otherwise do, where there are any."""
    index, keys = room.index, set[str]()
    for shape in (member.shape for member in members):
        fitting = index.selected_by(shape) & index.holding(shape.requests, 1) if selected else among
        keys |= index.repelling_taints(shape, among & fitting)
    return listing(sorted(keys)) or (_taints(room, members, among) if selected else "")


def _reshaped(change: Callable[[PodShape], PodShape]) -> Callable[[Gang], Gang]:
    def changed(members: Sequence[Member]) -> list[Member]:
        return [replace(member, shape=change(member.shape)) for member in members]

    return lambda gang: Gang(
        changed(gang.members), gang.constraint, [part._replace(members=changed(part.members)) for part in gang.parts]
    )
