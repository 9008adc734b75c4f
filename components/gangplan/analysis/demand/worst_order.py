"""What each queue holds when all the others come first.

A queue stays short only if its nodes are full or an ancestor is at its limit. So it has what the others cannot take of
either, and, up to what it is due, what they cannot keep.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from gangplan.analysis.demand.cells import Cells
from gangplan.analysis.demand.claims import UNLIMITED, Claim

_MOST_PRIORITIES = 8
"""Each costs a walk of the tree. Those below the highest ones are judged as the lowest is."""

_Amount = Callable[[Claim], int]


class Least(NamedTuple):
    left_over: int
    """What the other queues cannot take, even if they come first."""
    taken_back: int
    """What the queue holds once it has evicted all that it may."""

    @property
    def amount(self) -> int:
        return max(self)


def held_at_least(claims: Sequence[Claim], cells: Cells) -> Mapping[Claim, Least]:
    """A parent has at least what its children have."""
    rivals = _Rivals(claims, cells)
    left_over = rivals.leave(lambda claim: claim.limit.amount, lambda claim: UNLIMITED)
    priorities = sorted({leaf.priority for leaf in cells.of if leaf.demand}, reverse=True)
    taken_back: dict[Claim, int] = {}
    for priority in sorted({*priorities[:_MOST_PRIORITIES], *priorities[-1:]}):
        left = rivals.leave(partial(_kept, against=priority), lambda claim: claim.due.amount)
        taken_back |= {claim: gpus for claim, gpus in left.items() if claim.priority >= priority}
    least: dict[Claim, Least] = {}
    wanted: dict[Claim, int] = {}
    for claim in reversed(claims):
        wanted[claim] = min(claim.tightest.amount, claim.demand + sum(wanted[child] for child in claim.children))
        below = sum(least[child].amount for child in claim.children)
        taken = below if claim.children else taken_back.get(claim, 0)
        least[claim] = Least(min(wanted[claim], left_over.get(claim, 0)), min(wanted[claim], taken))
    return least


def _kept(claim: Claim, against: int) -> int:
    won_back = claim.tightest.amount if claim.priority > against and not claim.children else 0
    return min(claim.limit.amount, max(claim.keeps, won_back))


class _Rivals:
    def __init__(self, claims: Sequence[Claim], cells: Cells) -> None:
        self._cells = cells
        self._places = {claim: place for place, claim in enumerate(claims)}
        self._areas = _areas(claims, cells)

    def leave(self, grip: _Amount, bound: _Amount) -> Mapping[Claim, int]:
        """For each busy queue, what is left if each other holds on to its `grip`, and none goes above its `bound`."""
        everywhere = frozenset(range(len(self._cells.sizes)))
        in_limits = self._walk(everywhere, UNLIMITED, grip, lambda claim: min(bound(claim), self._binding_limit(claim)))
        by_area = defaultdict(list)
        for claim in in_limits:
            if all(self._areas[child] in (self._areas[claim], frozenset()) for child in claim.children):
                by_area[self._areas[claim]].append(claim)
        in_cell = {cell: self._left_in([cell], grip) for cell in everywhere}
        left = {}
        for area, claims in by_area.items():
            in_area = self._left_in(area, grip) if len(area) > 1 else {}
            for claim in claims:
                on_nodes = max(in_area.get(claim, 0), sum(in_cell[cell][claim] for cell in area))
                left[claim] = min(in_limits[claim], on_nodes)
        return left

    def _binding_limit(self, claim: Claim) -> int:
        """A queue never runs into a limit that is above what its nodes have."""
        return claim.limit.amount if claim.limit.amount < self._cells.size(self._areas[claim]) else UNLIMITED

    def _left_in(self, cells: Collection[int], grip: _Amount) -> Mapping[Claim, int]:
        return self._walk(frozenset(cells), self._cells.size(cells), grip, lambda claim: UNLIMITED)

    def _walk(self, cells: frozenset[int], room: int, grip: _Amount, bound: _Amount) -> dict[Claim, int]:
        """Down the tree, each queue has its parent's room, less what its siblings can hold in these cells."""
        claims = self._with_ancestors(leaf for cell in cells for leaf in self._cells.users[cell] if leaf.demand)
        holds: dict[Claim, int] = {}
        below: dict[Claim | None, int] = defaultdict(int)
        asked: dict[Claim | None, int] = defaultdict(int)
        for claim in reversed(claims):
            most = min(claim.demand + asked[claim], claim.limit.amount, self._cells.size(self._areas[claim] & cells))
            holds[claim] = min(max(claim.demand + below[claim], claim.wins_back), grip(claim), most)
            asked[claim.parent] += most
            below[claim.parent] += holds[claim]
        left: dict[Claim, int] = {}
        for claim in claims:
            above = left[claim.parent] if claim.parent else room
            left[claim] = min(max(above - below[claim.parent] + holds[claim], 0), bound(claim))
        return left

    def _with_ancestors(self, leaves: Iterable[Claim]) -> list[Claim]:
        found: set[Claim] = set()
        for leaf in leaves:
            for claim in leaf.lineage():
                if claim in found:
                    break
                found.add(claim)
        return sorted(found, key=self._places.__getitem__)


def _areas(claims: Sequence[Claim], cells: Cells) -> Mapping[Claim, frozenset[int]]:
    """The cells in which each queue, or those below it, would run pods."""
    areas: dict[Claim, frozenset[int]] = {}
    for claim in reversed(claims):
        own = frozenset(cells.of[claim] if claim.demand else ())
        areas[claim] = own.union(*(areas[child] for child in claim.children))
    return areas
