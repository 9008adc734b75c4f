"""Under proportion, a queue never holds more than its part by weight of the cluster."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from functools import cache, partial
from math import ceil
from typing import NamedTuple

from gangplan.schedulers.volcano.analysis.shares import deserved_by_weight, volcano_shares
from gangplan.schedulers.volcano.view.queues import ROOT, VolcanoQueue, volcano_queues
from gangplan.schedulers.volcano.why.ledgers import ledgers
from gangplan.usage import Job
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.node_sets import all_nodes
from gangplan.why.hindrances import edit_of
from gangplan.why.limits import Check, Excess
from gangplan.why.model import Cause, Edit
from gangplan.why.words import names_of

_LARGEST_WEIGHT = 65535
_ROUNDING = Decimal("1e-6")


class _Division(NamedTuple):
    demand: Mapping[str, Decimal]
    shares: Mapping[str, Decimal]


def above_share(job: Job, queue: VolcanoQueue, check: Check, *, is_certain: bool) -> Iterator[Excess]:
    """The share is worked out as if the queue had no ceiling, so that it shows whether lifting that would be enough."""
    cluster, divide = job.cluster, _dividing(job.cluster)
    capacity, ceilings = all_nodes(cluster).capacity, volcano_shares(cluster)[queue.name].ceilings
    for name in (name for name in check.need if name in capacity and queue.name != ROOT):
        wanted = min(check.ledger.without(check.gone, name) + check.need[name], capacity[name]) - _ROUNDING
        if wanted <= divide(name, (), "", 0).shares.get(queue.name, 0):
            continue  # the end of others only raises it
        unasked = 0 if job.pending and job.is_submitted else check.need[name]
        demand, shares = divide(name, tuple(check.gone), queue.name if unasked or name in ceilings else "", unasked)
        if shares[queue.name] < wanted:
            busy = [volcano_queues(cluster).queues[each] for each in demand if each != queue.name and demand[each]]
            basis = f"by its weight of {queue.weight}, beside {names_of((each.name for each in busy), 4)}"
            words = f"{'' if is_certain else 'if the proportion plugin is on, '}{basis}, queue {queue.name} may have"
            lift = partial(_heavier, queue, sum(each.weight for each in busy), capacity[name])
            excess = check.excess(Cause.QUEUE_SHARE, name, shares[queue.name], words, lift)
            yield replace(excess, rivals=ledgers(cluster).asked_by_others(queue.name), is_fallback=not is_certain)


@per_cluster
def _dividing(cluster: Cluster) -> Callable[..., _Division]:
    @cache
    def divide(resource: str, gone: tuple[Job, ...], queue: str, unasked: Decimal) -> _Division:
        """Without some jobs, and for one queue without its ceiling and with pods that are yet to be created."""
        asked = ledgers(cluster).asked
        demand = {name: each.total.get(resource, Decimal(0)) for name, each in asked.items() if name != ROOT}
        for job in (job for job in gone if job.queue in demand):
            demand[job.queue] -= asked[job.queue].of(job, resource)
        if queue:
            demand[queue] = demand.get(queue, 0) + unasked
        return _Division(demand, deserved_by_weight(cluster, resource, demand, queue))

    return divide


def weight_of_new_queue(job: Job) -> int:
    """What the job's queue must be created with, for its share to hold the job."""
    queues, capacity = volcano_queues(job.cluster).queues, all_nodes(job.cluster).capacity
    weights = [1]
    for name in (name for name, amount in job.wanted.items() if amount < capacity.get(name, 0)):
        asked = {queue: ledger.without((), name) for queue, ledger in ledgers(job.cluster).asked.items()}
        if sum(asked.values()) + job.wanted[name] > capacity[name]:
            others = sum(queues[queue].weight for queue, amount in asked.items() if amount)
            weights.append(_enough(others, capacity[name], job.wanted[name]))
    return min(max(weights), _LARGEST_WEIGHT)


def _enough(others: int, whole: Decimal, wanted: Decimal) -> int:
    """A weight that is enough however much the others ask for."""
    return ceil(wanted * others / (whole - wanted))


def _heavier(queue: VolcanoQueue, others: int, whole: Decimal, wanted: Decimal) -> tuple[str, list[Edit]] | None:
    if wanted >= whole or (weight := max(_enough(others, whole, wanted), queue.weight + 1)) > _LARGEST_WEIGHT:
        return None
    return f"raise the weight of queue {queue.name} to {weight}", [edit_of(queue.spec["weight"], weight)]
