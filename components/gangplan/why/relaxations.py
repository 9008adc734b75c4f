"""The conditions that keep a gang off nodes, each with the way to give it up."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from gangplan.analysis.fit.bounds import Bounds
from gangplan.analysis.fit.gangs import Gang, Member
from gangplan.analysis.fit.node_index import Mask, union
from gangplan.analysis.fit.shapes import ANY_TAINT, NODE_NAME, PodShape
from gangplan.findings import counted, listing
from gangplan.view.obstacles import Cause
from gangplan.why.hindrances import edit_of
from gangplan.why.model import Edit
from gangplan.why.requests import Request
from gangplan.why.room import Room
from gangplan.why.words import names_of

_AILMENTS = {
    f"node.kubernetes.io/{each}" for each in ("disk-pressure", "memory-pressure", "pid-pressure", "network-unavailable")
}
"""The taints that repeat a condition of the node. A pod that tolerates one lands on a node that cannot run it."""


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

    def untainted(used: Mask) -> tuple[str, Sequence[Edit]]:
        ailing = room.index.mask(
            node
            for node in index.nodes(used)
            if any(taint.key in _AILMENTS for shape in shapes for taint in shape.repelled_by(node))
        )
        others = sorted({key for shape in shapes for key in index.repelling_taints(shape, used)} - _AILMENTS)
        steps = [f"add a toleration for {listing(others)} to its pods"] * bool(others or not ailing)
        return listing([*steps, f"repair {names_of(room.names(ailing))}"] if ailing else steps), ()

    if cordoned := room.cordoned & ~room.open_to(request):
        yield Relaxation(state(cordoned, "cordoned"), partial(uncordon, room), cordoned)
    if unready := room.unready(request.scheduler):
        yield Relaxation(state(unready, "not ready"), by_hand("repair", unready), unready)
    if keys := taints(wanted) or taints(large):
        yield Relaxation(
            f"it does not tolerate the taint {keys}",
            untainted,
            gang=partial(_reshaped, lambda shape: replace(shape, tolerations=(ANY_TAINT,))),
        )
    if picky := next((shape for shape in shapes if index.selected_by(shape) != index.all), None):
        matched = counted(index.selected_by(picky).bit_count(), "node") + _labels_instead(room, picky)
        yield Relaxation(
            f"its node selector ({picky.selector}) matches {matched}",
            by_hand("change its node selector or the nodes' labels so that it matches", index.all),
            gang=partial(_reshaped, lambda shape: replace(shape, terms=((),))),
        )
    if outside := index.all & ~index.in_area(area := request.scheduler.area(request.job)):
        blame = f"queue {queue} may use only {area} ({counted((index.all & ~outside).bit_count(), 'node')})"
        yield Relaxation(blame, by_hand(f"let queue {queue} use", outside), outside)
    yield from _topology(room, request)


def _labels_instead(room: Room, shape: PodShape) -> str:
    """What the nodes have in place of a label's value that none has, which is often mistyped."""
    if room.index.selected_by(shape) or not shape.terms:
        return ""
    for key, operator, values in shape.terms[0]:
        if operator == "In" and key != NODE_NAME and set(values).isdisjoint(found := room.values_of(key)):
            return f" (the nodes have {names_of(found, 4)})" if found else f" (none has the label {key})"
    return ""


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
