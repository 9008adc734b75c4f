"""What each queue gets, has at least, lends and borrows."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from gangplan.analysis.demand.cells import Cells
from gangplan.analysis.demand.claims import UNLIMITED, Claim, Contest
from gangplan.analysis.demand.loans import loans
from gangplan.analysis.demand.reasons import why_at_least, why_it_gets
from gangplan.analysis.demand.together import held_together
from gangplan.analysis.demand.worst_order import Least, held_at_least
from gangplan.analysis.scheduler import SchedulerAnalysis
from gangplan.catalogue.resources import is_accelerator, is_gpu, is_shared_device
from gangplan.kube.quantity import Resources
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.node_sets import all_nodes, as_it_is_today
from gangplan.view.scheduler import SchedulerView

Demand = Mapping[str, Resources]
"""By the name of a queue, what runs and waits in that queue itself. Resources have Kubernetes' names."""

_OVERLAP = "Some queues have only part of their nodes in common, so what they get depends on which nodes are picked."


class Allotment(NamedTuple):
    """The GPUs of one queue, including those of the queues below it."""

    demand: int
    gets: int
    """When all demand arrives together on an empty cluster."""
    at_least: int
    """In the worst order of arrival."""
    why_it_gets: str
    why_at_least: str


class Loan(NamedTuple):
    lender: str
    borrower: str
    gpus: int


@dataclass(eq=False)
class Division:
    """How a scheduler divides one kind of GPU. Queues that it cannot see, as in a cycle, are left out."""

    resource: str
    _contest: Contest

    @cached_property
    def queues(self) -> Mapping[str, Allotment]:
        demands: dict[Claim, int] = {}
        for claim in reversed(self._contest.claims):
            demands[claim] = claim.demand + sum(demands[child] for child in claim.children)
        return {claim.queue.name: self._allotment(claim, demands[claim]) for claim in self._contest.claims}

    @cached_property
    def notes(self) -> Sequence[str]:
        """What makes the figures uncertain."""
        return [*self._contest.notes, _OVERLAP] if self._cells.overlap_in_part else self._contest.notes

    @cached_property
    def shares(self) -> Mapping[str, int]:
        """What each queue can call its own, if this is the demand of a cluster on which all are busy."""
        return {claim.queue.name: self._share(claim) for claim in self._contest.claims}

    def loans(self, shares: Mapping[str, int]) -> list[Loan]:
        """A queue lends what it has of a share and does not ask for."""
        above_share = {}
        for leaf in self._cells.of:
            share, held = shares.get(leaf.queue.name, 0), self._held[leaf]
            above_share[leaf] = held - share if held > share else min(leaf.demand - share, 0)
        lent = loans(self._contest.claims, self._cells, above_share)
        return sorted(Loan(lender.queue.name, borrower.queue.name, gpus) for (lender, borrower), gpus in lent.items())

    def _allotment(self, claim: Claim, demand: int) -> Allotment:
        gets, least = self._held[claim], self._least[claim]
        on_its_nodes = None if claim.children else self._cells.size(self._cells.of[claim])
        reasons = why_it_gets(claim, demand, self._held, on_its_nodes), why_at_least(claim, least, gets)
        return Allotment(demand, gets, min(least.amount, gets), *reasons)

    def _share(self, claim: Claim) -> int:
        if claim.share is not None and (claim.children or claim.share <= self._least[claim].amount):
            return claim.share
        if claim.share is not None and not claim.due.amount:  # what it gets is then a matter of who came first
            return min(claim.share, claim.limit.amount)
        return min(self._held[claim], UNLIMITED if claim.share is None else claim.share)

    @cached_property
    def _cells(self) -> Cells:
        return Cells.among((claim for claim in self._contest.claims if not claim.children), self.resource)

    @cached_property
    def _held(self) -> Mapping[Claim, int]:
        return held_together(self._contest.claims, self._cells)

    @cached_property
    def _least(self) -> Mapping[Claim, Least]:
        return held_at_least(self._contest.claims, self._cells)


def divisions(cluster: Cluster, scheduler: str, demand: Demand, pinned: Demand | None = None) -> Mapping[str, Division]:
    """By the name of each kind of GPU that the nodes have today. Figures are worked out when they are first read.

    `pinned` is the part of the demand that must stay within a quota, since it cannot be preempted.
    """
    cluster, analysis = as_it_is_today(cluster), SchedulerAnalysis.registered()[scheduler]
    found = {}
    for resource in gpu_resources(cluster):
        contest = analysis.contest(cluster, resource, _gpus(demand, resource), _gpus(pinned or {}, resource))
        found[resource] = Division(resource, contest)
    return found


def full_demand(cluster: Cluster, scheduler: str) -> Demand:
    """Every queue without children asks for all that the cluster has."""
    tree = SchedulerView.registered()[scheduler].queues(cluster)
    return {name: all_nodes(cluster).today.capacity for name in tree.queues if not tree.children(name)}


@per_cluster
def busy_divisions(cluster: Cluster) -> Mapping[str, Mapping[str, Division]]:
    """By scheduler, under `full_demand`."""
    return {name: divisions(cluster, name, full_demand(cluster, name)) for name in SchedulerAnalysis.registered()}


@per_cluster
def gpu_resources(cluster: Cluster) -> Sequence[str]:
    """The GPUs that the nodes have, or else their other accelerators."""
    present = sorted(name for name, amount in all_nodes(cluster).today.capacity.items() if amount > 0)
    gpus = [name for name in present if is_gpu(name)]
    return gpus or [name for name in present if is_accelerator(name) and not is_shared_device(name)]


def _gpus(demand: Demand, resource: str) -> Mapping[str, int]:
    return {queue: math.ceil(min(amounts.get(resource, 0), UNLIMITED)) for queue, amounts in demand.items()}
