"""A search for few and small jobs whose end makes room for a gang. It places each pod, so what it finds does fit."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import partial
from heapq import heappop, heappush
from itertools import chain, islice

from gangplan.analysis.fit.constraints import Constraint
from gangplan.analysis.fit.gangs import Gang, Member
from gangplan.analysis.fit.node_index import Mask
from gangplan.analysis.fit.shapes import ALWAYS_THERE, copies_in
from gangplan.kube.quantity import Resources, times, total
from gangplan.usage import Job
from gangplan.view.words import scarcest_first
from gangplan.why.room import Room, room_in
from gangplan.why.tenants import Cost, Tenant, cost_of, tenants_in

_DOMAINS_COMPARED = 12
_SPARE_NODES = 24
"""How many nodes are compared beyond those that are needed."""


@dataclass(eq=False)
class Clearing:
    job: Job
    may_end: bool = True
    """False to see whether those that are gone already are enough."""
    gone: dict[Tenant, None] = field(default_factory=dict)
    used: dict[str, None] = field(default_factory=dict)
    """The nodes that the gang's pods are on."""
    _left: dict[str, Resources] = field(default_factory=dict)

    def without(self, tenants: Iterable[Tenant]) -> "Clearing":
        trial = replace(self, gone=dict(self.gone), used=dict(self.used), _left=dict(self._left))
        for tenant in tenants:
            trial._end(tenant)
        return trial

    def place(self, gang: Gang, within: Mask) -> "Clearing | None":
        in_parts = {member.role for part in gang.parts for member in part.members}
        loose = [member for member in gang.members if member.role not in in_parts]

        def fill(trial: Clearing, nodes: Mask) -> Clearing | None:
            for part in (each for each in gang.parts for _ in range(each.copies)):
                if not (
                    found := trial._in_a_domain(part.members, part.constraint, nodes, partial(_fill, part.members))
                ):
                    return None
                trial = found
            return _fill(loose, trial, nodes)

        return self._in_a_domain(gang.members, gang.constraint, within, fill)

    def _in_a_domain(
        self, members: Sequence[Member], constraint: Constraint | None, within: Mask, fill: "_Fill"
    ) -> "Clearing | None":
        found: list[Clearing] = []
        for nodes in self._domains(members, constraint, within):
            if trial := fill(self.without(()), nodes):
                found.append(trial)
                if len(found) == _DOMAINS_COMPARED or len(trial.gone) == len(self.gone):
                    break
        return min(found, key=lambda each: cost_of(each.gone), default=None)

    def _domains(self, members: Sequence[Member], constraint: Constraint | None, within: Mask) -> Iterator[Mask]:
        if constraint is None:
            yield within
            return
        room, resource = self._room, _scarcest(total(each.shape.requests for each in members))
        supplies = [(room.empty.room(each.shape, None, surely=True), each.count) for each in members]
        freed = room.index.mask(room.nodes.by_name[name] for name in self._left)
        domains = [nodes & within for _, nodes in room.domains(constraint.division, resource)]
        for nodes in sorted(filter(None, domains), key=lambda nodes: not nodes & freed):
            if all(supply.among(nodes) >= count for supply, count in supplies):
                yield nodes

    def _add(self, member: Member, within: Mask) -> bool:
        room, requests, count = self._room, member.shape.requests, member.count
        usable = room.usable(member, within)
        names, roomy = room.name_set(usable), room.now.room(member.shape, None, surely=True).nodes & usable
        idle = (
            node.name for mask in (roomy & ~room.cordoned, roomy & room.cordoned) for node in room.index.nodes(mask)
        )
        for node in chain([name for name in self._left if name in names], idle):
            if not (count := count - self._take(node, requests, count)):
                return True
        if not self.may_end:
            return False
        resource = _scarcest(requests)
        ranked = room.names(usable)
        if len(ranked) > count + _SPARE_NODES:
            ranked = tenants_in(self.job.cluster).cheapest_nodes(resource, requests.get(resource, Decimal(1)))
        candidates = (name for name in ranked if name in names)
        while count and (nodes := list(islice(candidates, count + _SPARE_NODES))):
            count = self._make_room(nodes, names, requests, count)
        return not count

    def _make_room(self, nodes: Sequence[str], usable: frozenset[str], requests: Resources, count: int) -> int:
        """Takes the best offer until none is left or needed, and returns how many pods still lack room."""
        offers: list[tuple[Cost, str]] = []
        for node in nodes:
            if offer := self._offer(node, usable, requests, count):
                heappush(offers, (offer[0], node))
        while count and offers:
            _, node = heappop(offers)
            if not (offer := self._offer(node, usable, requests, count)):
                continue
            if not offers or offer[0] <= offers[0][0]:
                for tenant in offer[1]:
                    self._end(tenant)
                for name in dict.fromkeys([node, *(name for each in offer[1] for name in each.on if name in usable)]):
                    count -= self._take(name, requests, count)
            heappush(offers, (offer[0], node))
        return count

    def _offer(
        self, node: str, usable: frozenset[str], requests: Resources, count: int
    ) -> tuple[Cost, Sequence[Tenant]] | None:
        """Who must end for one more pod to fit here, and what that costs for each pod that then fits anywhere."""
        free = self._free(node)
        asked = {
            name: each
            for name, each in {"pods": Decimal(1), **requests}.items()
            if name in free or name not in ALWAYS_THERE
        }
        lacking = {name: rest for name, amount in asked.items() if (rest := amount - free.get(name, 0)) > 0}
        if (tenants := tenants_in(self.job.cluster).to_end(node, lacking, self.gone, self.job)) is None:
            return None
        gain = 1
        if count > 1:
            freed = {name for each in tenants for name in each.on if name in usable}
            after = (_plus(self._free(name), total(each.on.get(name, {}) for each in tenants)) for name in freed)
            gain = max(min(sum(copies_in(each, requests) for each in after), count), 1)
        return cost_of(tenants).per(gain), tenants

    def _take(self, node: str, requests: Resources, most: int) -> int:
        if count := min(copies_in(self._free(node), requests), most):
            self._left[node] = _plus(self._free(node), times({"pods": Decimal(1), **requests}, -count))
            self.used[node] = None
        return count

    def _end(self, tenant: Tenant) -> None:
        if tenant not in self.gone:
            self.gone[tenant] = None
            known = self._room.usage.balance
            self._left |= {node: _plus(self._free(node), held) for node, held in tenant.on.items() if node in known}

    def _free(self, node: str) -> Resources:
        return self._left.get(node) or self._room.usage.balance[node]

    @property
    def _room(self) -> Room:
        return room_in(self.job.cluster)


_Fill = Callable[[Clearing, Mask], Clearing | None]


def _fill(members: Sequence[Member], trial: Clearing, nodes: Mask) -> Clearing | None:
    """The pods with the least choice go first."""
    room = trial._room
    ordered = sorted(members, key=lambda each: room.empty.room(each.shape, None, surely=True).among(nodes))
    return trial if all(trial._add(each, nodes) for each in ordered if each.count) else None


def _scarcest(requests: Resources) -> str:
    return next(iter(scarcest_first(requests)), "pods")


def _plus(free: Resources, more: Resources) -> Resources:
    return {name: amount + more.get(name, 0) for name, amount in free.items()}
