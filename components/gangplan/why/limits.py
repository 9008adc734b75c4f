"""Bounds on what a set of jobs may hold together, such as the limit of a queue."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import Any

from gangplan.kube.field import Field
from gangplan.kube.quantity import Resources, total
from gangplan.usage import Job, usage
from gangplan.view.cluster import Cluster
from gangplan.view.queues import QueueTree
from gangplan.why.hindrances import Hindrance, edit_of
from gangplan.why.model import Cause, Edit
from gangplan.why.words import amount_of, number, some_of

MOST_HOLDERS = 10
Lift = Callable[[Decimal], tuple[str, Sequence[Edit]] | None]
"""How to make a bound at least this much, if that can be done: in words, and as edits."""


@dataclass(eq=False)
class Ledger:
    """What counts against a bound, by job. All the gangs that wait for that bound share it."""

    entries: Iterable[tuple[Job, Resources]]
    """Read on first use, since most queues have no bound."""
    verb: str = "holds"
    _ranked: dict[str, list[Job]] = field(default_factory=dict)

    @cached_property
    def amounts(self) -> Mapping[Job, Resources]:
        return dict(self.entries)

    @cached_property
    def total(self) -> Resources:
        return total(self.amounts.values())

    def of(self, job: Job, resource: str) -> Decimal:
        return self.amounts.get(job, {}).get(resource, Decimal(0))

    def without(self, jobs: Collection[Job], resource: str) -> Decimal:
        return self.total.get(resource, Decimal(0)) - sum(self.of(job, resource) for job in jobs)

    def largest_first(self, resource: str) -> Sequence[Job]:
        if resource not in self._ranked:
            holding = (job for job, amounts in self.amounts.items() if amounts.get(resource))
            self._ranked[resource] = sorted(holding, key=lambda job: -self.amounts[job][resource])
        return self._ranked[resource]


@dataclass(eq=False)
class Excess:
    """A gang would go past a bound."""

    cause: Cause
    resource: str
    need: Decimal
    used: Decimal
    most: Decimal
    ledger: Ledger
    bound: str
    """Such as `queue speech is limited to 16`."""
    lift: Lift | None = None
    rivals: Ledger | None = None
    """The jobs that keep the bound this low, if it moves with demand."""
    is_fallback: bool = False

    @property
    def amount(self) -> Decimal:
        return self.used + self.need - self.most

    def hindrance(self, own: Job) -> Hindrance:
        holders = [job for job in self.ledger.largest_first(self.resource)[: MOST_HOLDERS + 1] if job is not own]
        message = f"needs {amount_of(self.resource, self.need)}; {self.bound}"
        if self.used:
            whose = f" ({some_of(holders, own)})" if holders else ""
            message += f", and {self.ledger.verb} {number(self.resource, self.used)}{whose}"
        if self.rivals and not holders:
            holders = list(self.rivals.largest_first(self.resource)[:MOST_HOLDERS])
        return Hindrance(self.cause, message, holders=holders, is_fallback=self.is_fallback)

    def next_to_end(self, spared: Collection[Job]) -> Job | None:
        """The smallest job that is enough, or else the largest. None if no job's end can help."""
        ledger = self.ledger if self.need <= self.most else self.rivals
        left = [job for job in ledger.largest_first(self.resource) if job not in spared] if ledger else []
        enough = [job for job in left if self.ledger.of(job, self.resource) >= self.amount]
        return enough[-1] if enough else next(iter(left), None)


@dataclass(eq=False)
class Check:
    """Whether a gang's need fits beside what a ledger holds, once some jobs are gone."""

    ledger: Ledger
    need: Resources
    gone: Collection[Job]

    def above(self, bounds: Resources) -> list[str]:
        """The resources in which it would pass them."""
        bounded = (name for name in self.need if name in bounds)
        return [name for name in bounded if self.ledger.without(self.gone, name) + self.need[name] > bounds[name]]

    def excess(self, cause: Cause, resource: str, most: Decimal, bound: str, lift: Lift | None = None) -> Excess:
        """The amount follows the words in `bound`."""
        used, words = self.ledger.without(self.gone, resource), f"{bound} {number(resource, most)}"
        return Excess(cause, resource, self.need[resource], used, most, self.ledger, words, lift)


def jobs_below(cluster: Cluster, scheduler: str, tree: QueueTree[Any] | None, queue: str) -> Iterator[Job]:
    """Those of a queue and, if the queues form a tree, of all below it."""
    names = [queue]
    for name in names:  # grows as it is walked; only a cycle leads back, and then to the top
        names += [child.name for child in tree.children(name) if child.name != queue] if tree else []
        yield from usage(cluster).queue(scheduler, name).jobs


def raising(field: Field, name: str, resource: str, written: Callable[[Decimal], Any]) -> Lift:
    """A lift that sets one field of a queue."""
    return lambda amount: (
        f"raise the {name} of queue {field.resource.name} to {amount_of(resource, amount)}",
        [edit_of(field, written(amount))],
    )
