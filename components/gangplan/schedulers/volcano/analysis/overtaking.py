"""Where the borrower that a queue evicts is served before that queue, so that it is evicted again and again.

allocate keeps nothing for the job that made the room. It serves queues in capacity's order: by priority, and then by
how much of their shares the two branches hold where they part. So the search is for a full cluster in which a queue is
one short of its share, and the borrowers that it would evict come first.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import pairwise
from math import floor, inf
from typing import NamedTuple

from gangplan.schedulers.volcano.view.queues import VolcanoQueue

Groups = frozenset[str | None]


@dataclass(eq=False)
class Branch:
    """A queue and those below it, in one resource."""

    queue: VolcanoQueue | None
    share: float = 0
    ceiling: float = inf
    groups: Groups = frozenset()
    priority: int = 0
    lends: bool = True
    children: list["Branch"] = field(default_factory=list)

    @cached_property
    def leaves(self) -> Sequence["Branch"]:
        return [leaf for child in self.children for leaf in child.leaves] or [self]

    def paths(self, *above: "Branch") -> Iterator[tuple["Branch", ...]]:
        """From each leaf up to the top."""
        if not self.children:
            yield (self, *above)
        for child in self.children:
            yield from child.paths(self, *above)


class Overtaking(NamedTuple):
    short: Branch
    borrowers: Sequence[Branch]


class _Hold(NamedTuple):
    """What a branch can hold on the nodes of the short queue."""

    kept: float
    """Whatever its turn."""
    most: float


class _Ahead(NamedTuple):
    """A borrower that is served before the short queue."""

    leaf: Branch
    branch: Branch
    forgone: float
    """What its branch must leave unused to come first."""


def overtakings(top: Branch, sizes: Mapping[str | None, float], *, by_gangs: bool) -> Iterator[Overtaking]:
    """`sizes` is what each node group has. `by_gangs` is for gangreclaim, which evicts the nearest relatives first."""
    alike = defaultdict(list)
    for path in top.paths():
        if path[0].share >= 1:
            alike[path[0].groups, path[0].priority].append(path)
    for (groups, priority), paths in alike.items():
        search = _Search(sizes, groups, priority, by_gangs)
        yield from (Overtaking(path[0], found) for path in paths if (found := search.borrowers_before(path)))


class _Search:
    """For the queues that have these node groups and this priority."""

    def __init__(self, sizes: Mapping[str | None, float], groups: Groups, priority: int, by_gangs: bool) -> None:
        self._sizes, self._groups, self._priority, self._by_gangs = sizes, groups, priority, by_gangs
        self._here, self._away = cache(self._held_here), cache(self._held_away)
        self._below, self._outside = cache(self._held_below), cache(self._held_outside)
        self._ahead = cache(self._served_ahead)

    def borrowers_before(self, path: tuple[Branch, ...]) -> Sequence[Branch]:
        held = path[0].share - 1
        for index, (own, parent) in enumerate(pairwise(path), 1):
            away = self._away(own) if own.children else 0
            used = min(held + away, own.ceiling) / own.share if own.share else 1
            held += self._below(parent, used) - self._held_in_turn(own, used)
            beyond_full = max(held - parent.ceiling, held + self._outside(path[index:]) - self._size(self._groups))
            ahead = self._ahead(parent, used) if beyond_full >= 0 else ()
            if borrowers := [each.leaf for each in ahead if each.branch is not own and each.forgone <= beyond_full]:
                return borrowers
            held = min(held, parent.ceiling)
        return ()

    def _served_ahead(self, parent: Branch, used: float) -> Sequence[_Ahead]:
        """Beside a child that has used so much of its share."""
        ahead = []
        for branch in parent.children:
            reach = _reach(branch, used)
            for leaf in (each for each in branch.leaves if each.lends and self._here(each).most > each.share):
                if leaf.priority > self._priority:
                    ahead.append(_Ahead(leaf, branch, 0))
                elif leaf.priority == self._priority and reach > leaf.share:
                    ahead.append(_Ahead(leaf, branch, max(self._here(branch).kept - reach, 0)))
        return ahead

    def _held_below(self, parent: Branch, used: float) -> float:
        return sum(self._held_in_turn(child, used) for child in parent.children)

    def _held_in_turn(self, branch: Branch, used: float) -> float:
        kept, most = self._here(branch)
        return max(kept, min(most, _reach(branch, used)))

    def _held_outside(self, path: tuple[Branch, ...]) -> float:
        """What the more distant relatives hold, while they are not the victims."""
        holds = (self._here(each) for own, parent in pairwise(path) for each in parent.children if each is not own)
        return sum(each.most if self._by_gangs else each.kept for each in holds)

    def _held_here(self, branch: Branch) -> _Hold:
        most = min(branch.ceiling, self._size(branch.groups & self._groups))
        if most and branch.children:
            return _Hold(*(min(most, sum(each)) for each in zip(*map(self._here, branch.children), strict=True)))
        is_yielding = branch.lends and branch.priority <= self._priority
        return _Hold(min(most, branch.share) if is_yielding else most, most)

    def _held_away(self, branch: Branch) -> float:
        """What it can keep on other nodes. gangreclaim evicts its borrowers there too."""
        most = min(branch.ceiling, self._size(branch.groups - self._groups))
        if most and branch.children:
            return min(most, sum(map(self._away, branch.children)))
        if self._by_gangs and branch.lends:
            return min(most, max(branch.share - self._here(branch).kept, 0))
        return most

    def _size(self, groups: Groups) -> float:
        return sum(self._sizes.get(group, 0) for group in groups)


def _reach(branch: Branch, used: float) -> float:
    """The most that it is given ahead of a branch that has used so much of its share. No share counts as all used."""
    if branch.share:
        return floor(branch.share * used + 1e-9) + 1
    return inf if used > 1 else 0
