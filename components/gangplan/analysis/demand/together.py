"""What each queue holds when all demand arrives at once: the scheduler's own order, and then what is taken back."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from heapq import heappop, heappush, heapreplace

from gangplan.analysis.demand.cells import Cells
from gangplan.analysis.demand.claims import UNLIMITED, Claim

_MOST_TURNS = 1_000_000
"""With more GPUs than this, each turn hands out several."""

_Entry = tuple[tuple[float, ...], int, int, Claim]
"""A queue in the heap of its siblings: its rank, its age, the most that it may hold, and its claim."""


def held_together(claims: Sequence[Claim], cells: Cells) -> Mapping[Claim, int]:
    by_priority = defaultdict(list)
    for leaf in cells.of:
        by_priority[leaf.priority].append(leaf)
    tiers = [by_priority[priority] for priority in sorted(by_priority, reverse=True)]
    first = _Allocation(claims, cells.sizes, cells.of)
    for leaves in tiers:
        first.fill(leaves, lambda claim: UNLIMITED)
    if all(first.held[leaf] >= min(leaf.due.amount, leaf.demand) for leaf in cells.of):
        return first.held
    # Some queue is below its due and evicts. Start again: what each keeps, then what each is due, then the rest.
    final = _Allocation(claims, cells.sizes, {leaf: (*first.used[leaf], *each) for leaf, each in cells.of.items()})
    for leaves in tiers:
        final.fill(leaves, lambda claim: min(first.held[claim], claim.keeps))
        final.fill(leaves, lambda claim: claim.due.amount)
        final.fill(leaves, lambda claim: UNLIMITED)
    return final.held


class _Allocation:
    """Each turn goes down the tree, to the child that ranks lowest. It costs the logarithm of the number of queues."""

    def __init__(self, claims: Sequence[Claim], sizes: Sequence[int], cells: Mapping[Claim, Sequence[int]]) -> None:
        self.held: dict[Claim, int] = dict.fromkeys(claims, 0)
        self.used: dict[Claim, dict[int, None]] = {leaf: {} for leaf in cells}
        """The cells that each leaf has pods in."""
        self._free = list(sizes)
        self._open = {leaf: list(reversed(places)) for leaf, places in cells.items()}
        self._ages = {claim: age for age, claim in enumerate(sorted(claims, key=lambda each: each.age))}
        self._stride = 1 + sum(sizes) // _MOST_TURNS

    def fill(self, leaves: Iterable[Claim], bound: Callable[[Claim], int]) -> None:
        """Until none of them can have another GPU without going above a bound."""
        self._serve(self._heaps(leaves, bound))

    def _heaps(self, leaves: Iterable[Claim], bound: Callable[[Claim], int]) -> Mapping[Claim | None, list[_Entry]]:
        heaps: dict[Claim | None, list[_Entry]] = defaultdict(list)
        for leaf in leaves:
            for claim in leaf.lineage():
                most = min(bound(claim), claim.tightest.amount, UNLIMITED if claim.children else claim.demand)
                is_parent_entered = claim.parent in heaps
                heappush(heaps[claim.parent], (claim.rank(self.held[claim]), self._ages[claim], most, claim))
                if is_parent_entered:
                    break
        return heaps

    def _serve(self, heaps: Mapping[Claim | None, list[_Entry]]) -> None:
        held, top = self.held, heaps[None]
        while top:
            path, gpus = [top], self._stride
            while heap := path[-1]:
                _, _, most, claim = heap[0]
                gpus = min(gpus, most - held[claim])
                if gpus <= 0 or not claim.children:
                    break
                path.append(heaps[claim])
            if not heap:
                heappop(path[-2])
            elif gpus <= 0 or not (gpus := self._take(claim, gpus)):
                heappop(heap)
            else:
                for heap in path:
                    _, age, most, claim = heap[0]
                    held[claim] += gpus
                    heapreplace(heap, (claim.rank(held[claim]), age, most, claim))

    def _take(self, leaf: Claim, gpus: int) -> int:
        places, free = self._open[leaf], self._free
        while places and not free[places[-1]]:
            places.pop()
        if not places:
            return 0
        gpus = min(gpus, free[places[-1]])
        free[places[-1]] -= gpus
        self.used[leaf][places[-1]] = None
        return gpus
