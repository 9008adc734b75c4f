"""Whether a KAI queue takes a job, on which nodes, and up to which limits and quotas."""

from collections.abc import Callable, Collection, Iterator
from decimal import Decimal
from functools import cache, partial
from math import ceil

from gangplan.analysis.eligible_nodes import Area
from gangplan.kube.quantity import Resources
from gangplan.schedulers.kai.analysis.eligible_nodes import ancestors_in_other_pools, kai_eligible_nodes
from gangplan.schedulers.kai.analysis.queues import LEAST_NON_PREEMPTIBLE
from gangplan.schedulers.kai.analysis.shares import kai_shares
from gangplan.schedulers.kai.names import KAI_UNITS
from gangplan.schedulers.kai.view.queues import is_dropped, kai_hierarchy
from gangplan.schedulers.kai.view.shards import FULL_HIERARCHY, node_pool_key, pool_of, shard_for, shards
from gangplan.schedulers.kai.why.pod_sets import group_of
from gangplan.usage import Job
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.why.hindrances import Hindrance, edit_of, missing_queue, parent_queue
from gangplan.why.limits import Excess, Ledger, jobs_below, raising
from gangplan.why.model import Cause
from gangplan.why.words import number


def is_preemptible(job: Job) -> bool:
    said = group_of(job)["spec"]["preemptibility"].text
    return said == "preemptible" if said else job.priority < LEAST_NON_PREEMPTIBLE


def kai_refusals(job: Job) -> Iterator[Hindrance]:
    cluster, tree, name = job.cluster, kai_hierarchy(job.cluster), job.queue
    if (queue := tree.queues.get(name)) is None:
        yield missing_queue(name, tree)
        return
    own, pool = pool_of(cluster, group_of(job)), pool_of(cluster, queue.resource)
    unseen = partial(Hindrance, Cause.QUEUE_MISSING)
    if above := [queue, *tree.ancestors(name)][-1].parent:
        yield unseen(
            f"is in queue {name}, which is below queue {above}, and that does not exist", f"create queue {above}"
        )
    elif stranger := ancestors_in_other_pools(cluster).get(name):
        message = f"is in queue {name}, which no shard sees, since {stranger.name} above it is in another node pool"
        yield unseen(message, f"put queues {name} and {stranger.name} in one node pool")
    elif is_dropped(cluster, queue):
        yield unseen(
            f"is in queue {name}, which has no parent, so a shard without {FULL_HIERARCHY} ignores it",
            f"give queue {name} a parent",
        )
    elif tree.children(name):
        yield parent_queue(name, tree)
    if own != pool:
        pools, key = [f"node pool {each}" if each else "no node pool" for each in (own, pool)], node_pool_key(cluster)
        fix = f"label it {key}: {pool}" if pool else f"remove its label {key}"
        message = f"is in {pools[0]} and its queue {name} in {pools[1]}, so no shard sees both"
        yield unseen(message, fix, [edit_of(group_of(job).labels[key], pool)])
    elif shards(cluster) and not shard_for(cluster, pool):
        which = f"node pool {pool}" if pool else "what has no node pool"
        yield unseen(f"is in queue {name}, and no shard schedules {which}", f"add a SchedulingShard for {which}")


def kai_area(job: Job) -> Area | None:
    eligible = kai_eligible_nodes(job.cluster, job.queue)
    return eligible.area if eligible and not eligible.is_nowhere else None


def kai_excesses(job: Job, need: Resources, gone: Collection[Job]) -> Iterator[Excess]:
    cluster, tree = job.cluster, kai_hierarchy(job.cluster)
    if job.queue not in tree.queues or not kai_shares(cluster)[job.queue].enforced:
        return
    gpus = cluster.releases["kai"].product.resources["gpu"]
    for queue in (tree.queues[job.queue], *tree.ancestors(job.queue)):
        checks = [(Cause.QUEUE_LIMIT, "limit", queue.limit, f"queue {queue.name} is limited to")]
        if not is_preemptible(job):
            checks.append(
                (
                    Cause.QUEUE_QUOTA,
                    "quota",
                    queue.quota,
                    f"it cannot be preempted, and for such work queue {queue.name} has a quota of",
                )
            )
        for cause, key, bounds, words in checks:
            ledger = _ledgers(cluster)(queue.name, cause)
            for name, amount in need.items():
                unit = "gpu" if name in gpus else name
                used = sum((ledger.without(gone, each) for each in (gpus if name in gpus else [name])), Decimal(0))
                if unit in bounds and used + amount > bounds[unit]:
                    lift = raising(queue.spec["resources"][unit][key], key, name, partial(_in_units, unit))
                    yield Excess(
                        cause, name, amount, used, bounds[unit], ledger, f"{words} {number(name, bounds[unit])}", lift
                    )


def _in_units(unit: str, amount: Decimal) -> int:
    return ceil(amount / KAI_UNITS[unit])


@per_cluster
def _ledgers(cluster: Cluster) -> Callable[[str, Cause], Ledger]:
    @cache
    def ledger(queue: str, cause: Cause) -> Ledger:
        jobs = jobs_below(cluster, "kai", kai_hierarchy(cluster), queue)
        return Ledger((job, job.allocated) for job in jobs if cause is Cause.QUEUE_LIMIT or not is_preemptible(job))

    return ledger
