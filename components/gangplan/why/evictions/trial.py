"""The nodes of one domain and the bounds of a queue, while pods are evicted for a newcomer."""

from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal
from random import Random
from typing import TypeVar

from gangplan.analysis.fit.shapes import copies_in
from gangplan.kube.quantity import Resources, total
from gangplan.why.evictions.newcomer import ONE_POD, Held, Newcomer, Seat, plus
from gangplan.why.limits import Excess

T = TypeVar("T")


class Trial:
    def __init__(self, newcomer: Newcomer, seats: Sequence[Seat], domain: frozenset[str]) -> None:
        self.newcomer, self.domain = newcomer, domain
        self._wanted = Counter(seats)
        self._gone: Counter[Held] = Counter()
        self._left: dict[str, Resources] = {}
        self._copies = {seat: newcomer.copies(seat, domain) for seat in self._wanted}
        self._freed = dict.fromkeys(newcomer.excesses(seats), Decimal(0))

    @property
    def gone(self) -> list[Held]:
        return [held for held, count in self._gone.items() if count]

    def is_gone(self, held: Held) -> bool:
        return self._gone[held] > 0

    def evict(self, pods: Iterable[Held]) -> "Trial":
        """A pod that is evicted twice must be spared twice."""
        for held in pods:
            self._gone[held] += 1
            if self._gone[held] == 1:
                self._release(held, 1)
        return self

    def spare(self, pods: Iterable[Held]) -> None:
        for held in pods:
            self._gone[held] -= 1
            if not self._gone[held]:
                self._release(held, -1)

    def fits(self) -> bool:
        """Whether all the newcomer's pods would now be placed."""
        if any(self._copies[seat] < count for seat, count in self._wanted.items()) or self.excess():
            return False
        return len(self._wanted) == 1 or self.has_room_for(())

    def excess(self, taken: Resources | None = None) -> Excess | None:
        """A bound that it would still pass, with all its pods or with this much."""
        for bound, freed in self._freed.items():
            if bound.used - freed + (bound.need if taken is None else taken.get(bound.resource, 0)) > bound.most:
                return bound
        return None

    def has_room_on(self, node: str, seat: Seat) -> bool:
        return copies_in(self._free(node), seat.requests) > 0

    def take(self, node: str, seat: Seat) -> None:
        self._change(node, seat.requests, -1)

    def has_room_for(self, others: Sequence[Held], chance: Random | None = None) -> bool:
        """For these pods too, anywhere, after the newcomer's. The pods with the least choice go first."""
        ours = [(seat, seat.nodes & self.domain) for seat in self._wanted.elements()]
        theirs = [(seat, seat.nodes) for seat in map(self.newcomer.seat_of, others)]
        left: dict[str, Resources] = {}
        for group in (ours, theirs):
            for seat, nodes in sorted(group, key=lambda each: (len(each[1]), [-n for n in each[0].requests.values()])):
                order = shuffled(sorted(nodes), chance) if chance else sorted(nodes)
                roomy = (node for node in order if copies_in(left.get(node) or self._free(node), seat.requests))
                if (node := next(roomy, None)) is None:
                    return False
                left[node] = plus(left.get(node) or self._free(node), total([seat.requests, ONE_POD]), -1)
        return True

    def _release(self, held: Held, sign: int) -> None:
        job, pod = held
        if pod.node in self.newcomer.usage.balance:
            self._change(pod.node, pod.requests, sign)
        for bound in (each for each in self._freed if job in each.ledger.amounts):
            self._freed[bound] += sign * job.charged([pod]).get(bound.resource, 0)

    def _change(self, node: str, requests: Resources, sign: int) -> None:
        before = self._free(node)
        self._left[node] = after = plus(before, {**requests, **ONE_POD}, sign)
        for seat in (each for each in self._wanted if node in each.nodes and node in self.domain):
            self._copies[seat] += copies_in(after, seat.requests) - copies_in(before, seat.requests)

    def _free(self, node: str) -> Resources:
        return self._left.get(node) or self.newcomer.free(node)


def shuffled(items: Iterable[T], chance: Random) -> list[T]:
    copy = list(items)
    chance.shuffle(copy)
    return copy
