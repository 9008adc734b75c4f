"""How many nodes are left for a pod after each condition."""

from collections.abc import Iterator
from decimal import Decimal

from gangplan.analysis.fit.gangs import Member
from gangplan.analysis.fit.node_index import Mask
from gangplan.kube.quantity import format_resources
from gangplan.view.words import scarcest_first
from gangplan.why.model import Funnel, Step
from gangplan.why.requests import Request
from gangplan.why.room import Room, room_in
from gangplan.why.words import amount_of


def funnels(request: Request) -> Iterator[Funnel]:
    """One for each sort of pod."""
    room = room_in(request.job.cluster)
    for shape, member in {each.shape: each for each in reversed(request.members)}.items():
        left, steps = room.index.all, []
        for condition, nodes in _conditions(room, request, member):
            left &= nodes
            steps.append(Step(condition, left.bit_count()))
        count = sum(each.count for each in request.members if each.shape == shape)
        yield Funnel(member.role.name, count, format_resources(shape.requests), steps)


def _conditions(room: Room, request: Request, member: Member) -> Iterator[tuple[str, Mask]]:
    index, shape, area = room.index, member.shape, request.scheduler.area(request.job)
    yield "in the cluster", index.all
    yield "ready", ~room.unready(request.scheduler)
    yield "not cordoned", ~room.cordoned | room.open_to(request)
    if area and area.values is not None:
        yield f"open to queue {request.job.queue}", index.in_area(area)
    if constraint := request.gang.constraint:
        yield f"in a {constraint.division.word}", room.empty.divided(constraint.division).nodes
    yield "match its selector", index.selected_by(shape)
    yield "taints tolerated", index.tolerated_by(shape, surely=True)
    for name in scarcest_first(shape.requests):
        yield (
            f"{amount_of(name, shape.requests[name])} free",
            room.now.index.ranking(name).at_least(shape.requests[name]),
        )
    yield "take one more pod", room.now.index.ranking("pods").at_least(Decimal(1))
