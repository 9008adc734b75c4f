"""The conditions that keep a gang off nodes, each with the way to give it up."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from gangplan.analysis.fit.bounds import Bounds
from gangplan.analysis.fit.gangs import Gang, Member
from gangplan.analysis.fit.node_index import Mask, union
from gangplan.analysis.fit.shapes import ANY_TAINT, PodShape
from gangplan.findings import counted, listing
from gangplan.view.obstacles import Cause
from gangplan.why.hindrances import edit_of
from gangplan.why.model import Edit
from gangplan.why.requests import Request
from gangplan.why.room import Room
from gangplan.why.words import names_of


@dataclass(eq=False)
class Relaxation:
    blame: str
    fix: Callable[[Mask], tuple[str, Sequence[Edit]]]
    """From the nodes that the gang then uses."""
    nodes: Mask = 0
    """Those that the condition keeps from it."""
    gang: Callable[[Gang], Gang] = lambda gang: gang


def relaxations(room: Room, request: Request) -> Iterator[Relaxation]:
    """The easiest first."""
    index, shapes, queue = room.index, [each.shape for each in request.members], request.job.queue
    large = union(index.holding(shape.requests, 1) for shape in shapes)
    wanted = large & union(map(index.selected_by, shapes)) or large

    def by_hand(words: str, among: Mask) -> Callable[[Mask], tuple[str, Sequence[Edit]]]:
        return lambda used: (f"{words} {names_of(room.names(used & among))}", ())

    def state(nodes: Mask, words: str) -> str:
        named = nodes & wanted or nodes
        return f"{names_of(room.names(named), 4)} {'is' if named.bit_count() == 1 else 'are'} {words}"

    def taints(among: Mask) -> str:
        return listing(sorted({key for shape in shapes for key in index.repelling_taints(shape, among)}))

    if cordoned := room.cordoned & ~room.open_to(request):
        yield Relaxation(state(cordoned, "cordoned"), partial(uncordon, room), cordoned)
    if unready := room.unready(request.scheduler):
        yield Relaxation(state(unready, "not ready"), by_hand("repair", unready), unready)
    if keys := taints(wanted) or taints(large):
        yield Relaxation(
            f"it does not tolerate the taint {keys}",
            lambda used: (f"add a toleration for {taints(used)} to its pods", ()),
            gang=partial(_reshaped, lambda shape: replace(shape, tolerations=(ANY_TAINT,))),
        )
    if picky := next((shape for shape in shapes if index.selected_by(shape) != index.all), None):
        yield Relaxation(
            f"its node selector ({picky.selector}) matches {counted(index.selected_by(picky).bit_count(), 'node')}",
            by_hand("change its node selector or the nodes' labels so that it matches", index.all),
            gang=partial(_reshaped, lambda shape: replace(shape, terms=((),))),
        )
    if outside := index.all & ~index.in_area(area := request.scheduler.area(request.job)):
        blame = f"queue {queue} may use only {area} ({counted((index.all & ~outside).bit_count(), 'node')})"
        yield Relaxation(blame, by_hand(f"let queue {queue} use", outside), outside)
    yield from _topology(room, request)


def uncordon(room: Room, used: Mask) -> tuple[str, Sequence[Edit]]:
    nodes = used & room.cordoned
    edits = [edit_of(node.written.resource["spec"]["unschedulable"], None) for node in room.index.nodes(nodes)]
    return f"uncordon {names_of(room.names(nodes))}", edits


def _topology(room: Room, request: Request) -> Iterator[Relaxation]:
    gang = request.gang
    if constraint := gang.constraint or next((part.constraint for part in gang.parts), None):
        word, bounds = constraint.division.word, Bounds(room.empty, room.area(room.open_to(request)))
        proofs = (each.reason for each in bounds.obstacles(gang, constraint.at) if each.cause is Cause.ABOVE_DOMAIN)
        yield Relaxation(
            f"it {next(proofs, f'must fit in one {word}')}",
            lambda used: (f"allow a coarser level than one {word}", ()),
            gang=lambda gang: Gang(gang.members, None, []),
        )


def _reshaped(change: Callable[[PodShape], PodShape], gang: Gang) -> Gang:
    def changed(members: Sequence[Member]) -> list[Member]:
        return [replace(member, shape=change(member.shape)) for member in members]

    parts = [part._replace(members=changed(part.members)) for part in gang.parts]
    return Gang(changed(gang.members), gang.constraint, parts)
