"""A waiting gang, as an action that evicts sees it."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, cached_property

from gangplan.analysis.fit.gangs import Gang, Member
from gangplan.analysis.fit.shapes import copies_in
from gangplan.kube.quantity import Resources, total
from gangplan.usage import Job, Pod, usage
from gangplan.usage.scheduler import SchedulerUsage
from gangplan.view.workload import Role
from gangplan.why.limits import Excess
from gangplan.why.model import State
from gangplan.why.requests import Request
from gangplan.why.room import room_in

Held = tuple[Job, Pod]
"""A pod on a node, with its job."""

ONE_POD = {"pods": Decimal(1)}


@dataclass(eq=False)
class Seat:
    """What one pod needs. Pods that are alike share one."""

    requests: Resources
    charged: Resources
    """What it counts for in its queue."""
    nodes: frozenset[str]
    """Those that would take it if they were empty."""

    @classmethod
    def of(cls, request: Request, member: Member) -> "Seat":
        job, role, room = request.job, member.role, room_in(request.job.cluster)
        charged = SchedulerUsage.registered()[str(job.scheduler)].charged(job.cluster, role.annotations, role.requests)
        return cls(member.shape.requests, charged, room.name_set(room.usable(member, room.open_to(request))))


class Newcomer:
    def __init__(self, request: Request) -> None:
        self.request, self.job, self.usage = request, request.job, usage(request.job.cluster)
        self.excesses = cache(self._excesses)
        self.free = cache(self._free)
        self.copies = cache(self._copies)
        self.roomy = cache(self._roomy)
        self.held_on = cache(self._held_on)
        self.seat_of = cache(self._seat_of)
        self._alike: dict[object, Seat] = {}

    @cached_property
    def seats(self) -> tuple[Seat, ...]:
        """One for each pod that it lacks of its minimum."""
        return tuple(seat for each in self.request.members for seat in [Seat.of(self.request, each)] * each.count)

    @cached_property
    def all_seats(self) -> tuple[Seat, ...]:
        """With those of the pods that wait beyond its minimum."""
        alike, needed = {repr(seat.requests): seat for seat in self.seats}, set(self.request.pods)
        spare = (pod for pod in self.job.pending if pod not in needed and not pod.gates)
        return (*self.seats, *(alike.get(repr(pod.requests)) or self.seat_of((self.job, pod)) for pod in spare))

    @cached_property
    def nodes(self) -> frozenset[str]:
        return frozenset[str]().union(*{seat.nodes for seat in self.seats})

    @cached_property
    def domains(self) -> Sequence[frozenset[str]]:
        """All the nodes of each domain that it may be in, also those that it may not use."""
        if not (constraint := self.request.gang.constraint):
            return [frozenset(self.usage.balance)]
        return [frozenset(nodes.by_name) for _, nodes in constraint.division.domains]

    def _held_on(self, nodes: frozenset[str]) -> list[Held]:
        """The pods of other jobs that are not leaving already."""
        pods = (each for node in sorted(nodes) for each in self.usage.on_node.get(node, ()))
        return [(job, pod) for job, pod in pods if job is not self.job and not pod.is_terminating]

    def _excesses(self, seats: tuple[Seat, ...]) -> list[Excess]:
        return list(self.request.scheduler.excesses(self.job, total(seat.charged for seat in seats), ()))

    def _free(self, node: str) -> Resources:
        """A scheduler counts on the room of pods that are terminating."""
        leaving = (pod for _, pod in self.usage.on_node.get(node, ()) if pod.is_terminating)
        return plus(self.usage.balance[node], total(each for pod in leaving for each in (pod.requests, ONE_POD)))

    def _copies(self, seat: Seat, domain: frozenset[str]) -> int:
        return sum(copies_in(self.free(node), seat.requests) for node in self.roomy(seat) & domain)

    def _roomy(self, seat: Seat) -> frozenset[str]:
        """The nodes that have room for it as they are."""
        return frozenset(node for node in seat.nodes if copies_in(self.free(node), seat.requests))

    def _seat_of(self, held: Held) -> Seat:
        job, pod = held
        role = Role(pod.resource.name, pod.resource, 1)
        member = Member(role, self.request.scheduler.shape(job, role), 1, 1)
        seat = Seat.of(Request(job, State.WAITING, Gang([member], None, []), pods=[pod]), member)
        return self._alike.setdefault((member.shape, seat.nodes, repr(seat.charged)), seat)


def plus(free: Resources, more: Resources, factor: int = 1) -> Resources:
    return {name: amount + factor * more.get(name, 0) for name, amount in free.items()}
