"""Queues as they compete for one kind of GPU, in the terms that the schedulers share. Amounts are whole GPUs."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from gangplan.analysis.eligible_nodes import EligibleNodes
from gangplan.view.cluster import Cluster
from gangplan.view.node_sets import NodeSet, all_nodes
from gangplan.view.queues import Queue

UNLIMITED = 10**15

Rank = Callable[[int], tuple[float, ...]]
"""From what a queue holds, its place among its siblings. The lowest is served next."""


class Bound(NamedTuple):
    amount: int
    why: str


class Basis(NamedTuple):
    """The settings from which a queue's part follows, to explain it."""

    word: str
    amount: int
    surplus: str
    """How it comes by more, such as `by weight 3`."""


@dataclass(eq=False)
class Claim:
    """One queue's demand, and the settings that decide how much of that demand is met."""

    queue: Queue
    parent: "Claim | None"
    demand: int
    """A parent has none of its own."""
    nodes: Sequence[NodeSet]
    """The nodes that the queue may use, the preferred ones first."""
    limit: Bound
    rank: Rank
    basis: Basis
    due: Bound
    """The queue evicts until it holds this much. A parent's bounds what its children take from other families."""
    keeps: int = UNLIMITED
    """Evictions by other queues leave the queue at least this much."""
    wins_back: int = 0
    """A parent below this is given the very GPUs that others take from its children."""
    allowed: Bound | None = None
    """A further limit, which only holds once the other queues are busy."""
    priority: int = 0
    """A leaf with a higher one is served first, wherever it is in the tree, and so wins back what others take."""
    share: int | None = None
    """None if no setting names a share. The share is then what the queue gets when all are busy."""
    children: list["Claim"] = field(default_factory=list)
    age: tuple[str, str] = field(init=False)
    """The lower one wins a tie."""

    def __post_init__(self) -> None:
        self.age = seniority(self.queue)
        if self.parent:
            self.parent.children.append(self)

    @property
    def tightest(self) -> Bound:
        return self.allowed if self.allowed and self.allowed.amount < self.limit.amount else self.limit

    def lineage(self) -> Iterator["Claim"]:
        """Itself, and then its ancestors."""
        claim: Claim | None = self
        while claim:
            yield claim
            claim = claim.parent


@dataclass(eq=False)
class Contest:
    claims: Sequence[Claim]
    """Each after its parent."""
    notes: Sequence[str] = ()
    """What makes the figures uncertain."""


def whole(amount: Decimal | float) -> int:
    """Rounded down, but for the error of a division."""
    return int(max(min(float(amount), UNLIMITED), 0) + 1e-6)


def parts_of(cluster: Cluster, eligible: EligibleNodes | None) -> Sequence[NodeSet]:
    return eligible.area.parts if eligible else [all_nodes(cluster)]


def seniority(queue: Queue) -> tuple[str, str]:
    """Both schedulers break a tie in favour of the older queue."""
    return queue.resource.metadata["creationTimestamp"].text, queue.name
