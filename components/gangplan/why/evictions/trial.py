"""The nodes of one domain and the bounds of a queue, while pods are evicted for a newcomer."""

from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal
from random import Random
from typing import TypeVar

from gangplan.analysis.fit.shapes import copies_in
from gangplan.kube.quantity import Resources
from gangplan.why.evictions.newcomer import ONE_POD, Held, Newcomer, Seat, plus
from gangplan.why.limits import Excess

T = TypeVar("T")


class Trial:
    def __init__(self, newcomer: Newcomer, seats: tuple[Seat, ...], domain: frozenset[str]) -> None:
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
        return not self.excess() and self.has_room()

    def has_room(self) -> bool:
        """On the nodes, whatever its queue says."""
        is_enough = all(self._copies[seat] >= count for seat, count in self._wanted.items())
        return is_enough and (len(self._wanted) == 1 or self.placed() is not None)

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

    def placed(self, chance: Random | None = None) -> "Placement | None":
        """The nodes with all the newcomer's pods on them, if they fit."""
        placement = Placement(self.newcomer, dict(self._left), chance)
        return placement if placement.add(list(self._wanted.elements()), self.domain) else None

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


class Placement:
    """First fit, with the pods that have the least choice first, and then the largest."""

    def __init__(self, newcomer: Newcomer, left: dict[str, Resources], chance: Random | None) -> None:
        self._newcomer, self._left, self._chance = newcomer, left, chance
        self._changed = frozenset(left)

    def move(self, pods: Iterable[Held]) -> bool:
        """Places evicted pods again, anywhere."""
        return self.add([self._newcomer.seat_of(held) for held in pods], None)

    def add(self, seats: Sequence[Seat], domain: frozenset[str] | None) -> bool:
        """All of them, or none."""
        left, counts = dict(self._left), Counter(seats)
        for seat in sorted(counts, key=lambda seat: (len(seat.nodes), [-each for each in seat.requests.values()])):
            hopeful = self._newcomer.roomy(seat) | (seat.nodes & self._changed)
            nodes, count = sorted(hopeful if domain is None else hopeful & domain), counts[seat]
            for node in shuffled(nodes, self._chance) if self._chance else nodes:
                free = left.get(node) or self._newcomer.free(node)
                if count and (taken := min(copies_in(free, seat.requests), count)):
                    left[node], count = plus(free, {**seat.requests, **ONE_POD}, -taken), count - taken
            if count:
                return False
        self._left = left
        return True


def shuffled(items: Iterable[T], chance: Random) -> list[T]:
    copy = list(items)
    chance.shuffle(copy)
    return copy
