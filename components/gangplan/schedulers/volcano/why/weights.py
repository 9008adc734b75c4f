"""Under proportion, a queue never holds more than its part by weight of the cluster."""

from collections.abc import Callable, Collection, Iterator, Mapping
from decimal import Decimal
from functools import cache, partial
from math import ceil

from gangplan.kube.quantity import Resources
from gangplan.schedulers.volcano.analysis.shares import deserved_by_weight, volcano_shares
from gangplan.schedulers.volcano.view.queues import ROOT, VolcanoQueue, volcano_queues
from gangplan.schedulers.volcano.why.ledgers import ledgers
from gangplan.usage import Job
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.node_sets import all_nodes
from gangplan.why.hindrances import edit_of
from gangplan.why.limits import Excess
from gangplan.why.model import Cause, Edit
from gangplan.why.words import names_of, number

_LARGEST_WEIGHT = 65535
_ROUNDING = Decimal("1e-6")


def above_share(
    job: Job, queue: VolcanoQueue, need: Resources, gone: Collection[Job], *, is_certain: bool
) -> Iterator[Excess]:
    cluster, books = job.cluster, ledgers(job.cluster)
    capacity, held, ceilings = (
        all_nodes(cluster).capacity,
        books.allocated(queue.name, False),
        volcano_shares(cluster)[queue.name].ceilings,
    )
    for name in (name for name in need if name in capacity and queue.name != ROOT):
        used = held.without(gone, name)
        most = min(used + need[name], ceilings[name].amount if name in ceilings else capacity[name])
        if most <= _share(cluster)(name, ())[0].get(queue.name, 0) + _ROUNDING:
            continue  # others' end only raises it
        shares, demand = _share(cluster)(
            name, tuple(gone), None if job.pending and job.is_submitted else (queue.name, need[name])
        )
        if (share := shares[queue.name]) + _ROUNDING < most:
            busy = [each for each in demand if each != queue.name and demand[each]]
            assumed = "" if is_certain else " (if the proportion plugin is on)"
            basis = f"by its weight of {queue.weight}, beside {names_of(busy, 4)}"
            bound = f"{basis}, queue {queue.name} has a share of {number(name, share)}{assumed}"
            lift = partial(
                _heavier, queue, sum(volcano_queues(cluster).queues[each].weight for each in busy), capacity[name]
            )
            rivals = books.asked_by_others(queue.name)
            yield Excess(
                Cause.QUEUE_SHARE, name, need[name], used, share, held, bound, lift, rivals, is_fallback=not is_certain
            )


@per_cluster
def _share(cluster: Cluster) -> Callable[..., tuple[Mapping[str, Decimal], Mapping[str, Decimal]]]:
    """Each queue's share and its demand, without some jobs and with what one queue has yet to ask for."""

    @cache
    def divide(
        resource: str, gone: tuple[Job, ...], more: tuple[str, Decimal] | None = None
    ) -> tuple[Mapping[str, Decimal], Mapping[str, Decimal]]:
        asked = ledgers(cluster).asked
        demand = {name: ledger.without((), resource) for name, ledger in asked.items() if name != ROOT}
        for job in (job for job in gone if job.queue in demand):
            demand[job.queue] -= asked[job.queue].of(job, resource)
        if more:
            demand[more[0]] = demand.get(more[0], 0) + more[1]
        return deserved_by_weight(cluster, resource, demand), demand

    return divide


def _heavier(queue: VolcanoQueue, others: int, whole: Decimal, wanted: Decimal) -> tuple[str, list[Edit]] | None:
    """A weight that is enough however much the others ask for."""
    if wanted >= whole or (weight := max(ceil(wanted * others / (whole - wanted)), queue.weight + 1)) > _LARGEST_WEIGHT:
        return None
    return f"raise the weight of queue {queue.name} to {weight}", [edit_of(queue.spec["weight"], weight)]
