"""What each queue is guaranteed, what it gets when all are busy, and the most that it can ever hold."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from gangplan.kube.quantity import Resources
from gangplan.view.queues import Queue

NOTHING = Decimal(0)


class Ceiling(NamedTuple):
    amount: Decimal
    set_by: Queue | None
    """The queue or ancestor whose limit this comes from. None when it comes from the size of the cluster."""
    reserved: Decimal = NOTHING
    """How much the guarantees of other queues have taken off that limit."""


Ceilings = Mapping[str, Ceiling]


@dataclass(eq=False)
class Share:
    """By the names that the scheduler's queues give to resources."""

    guarantee: Resources
    share: Resources
    ceilings: Ceilings
    """A resource that is left out is bound only by the nodes."""
    enforced: bool | None
    """Whether the scheduler holds the queue to its ceilings. None without its configuration."""
    plugin: str | None
    """The plugin that does the sums."""
    quota_ceilings: Ceilings = field(default_factory=dict)
    """For work that cannot be preempted, where that must stay within a quota."""


def lowered(above: Ceilings, limits: Resources, queue: Queue) -> Ceilings:
    lower = (name for name, amount in limits.items() if name not in above or amount <= above[name].amount)
    return {**above, **{name: Ceiling(limits[name], queue) for name in lower}}


def within(amounts: Resources, ceilings: Ceilings) -> dict[str, Decimal]:
    return {name: min(each, ceilings[name].amount) if name in ceilings else each for name, each in amounts.items()}
