"""When a shard evicts pods, and the setting that prevents it where it does not."""

from collections.abc import Collection

from gangplan.explain.evictions import Evictions, Scope, Setting, Way
from gangplan.schedulers.kai.names import KAI_SCHEDULER
from gangplan.schedulers.kai.view.queues import KaiQueue, is_dropped, kai_hierarchy
from gangplan.schedulers.kai.view.shards import Shard, pool_of
from gangplan.view.cluster import Cluster

_CONDITIONS = {
    "preempt": "its workload is preemptible and has a lower priority",
    "reclaim": "its workload is preemptible, its queue is above its share and the waiting one's queue is below",
}


def kai_evictions(cluster: Cluster, asked: Collection[str], shard: Shard | None) -> Evictions:
    """With what keeps each of the queues that are `asked` about from reclaiming."""
    tree, across = kai_hierarchy(cluster), _scope(shard, "reclaim")
    leaves = (queue for queue in tree.queues.values() if not tree.children(queue.name)) if across.ways else ()
    served = (queue for queue in leaves if shard is None or pool_of(cluster, queue.resource) == shard.pool)
    queues = [queue for queue in served if not is_dropped(cluster, queue)]
    for queue in (each for each in queues if each.name in asked and not _has_share(each)):
        reason, fix = f"{queue.name} has no share to take back", "give it a share of its own, or a weight"
        across.held_back_by.append(Setting.of(queue.spec["resources"], reason, fix))
    return Evictions(
        f"{KAI_SCHEDULER}-{shard.name}" if shard else KAI_SCHEDULER,
        _scope(shard, "preempt"),
        across,
        claimants=[queue.name for queue in queues if _has_share(queue)],
        lenders=[queue.name for queue in queues],
    )


def _scope(shard: Shard | None, action: str) -> Scope:
    if shard and not (switch := shard.spec["actions"][action]["enabled"]).boolean(True):
        return Scope([], [Setting.of(switch, f"shard {shard.name} disables {action}", "set enabled: true")])
    return Scope([Way(action, [_CONDITIONS[action]], "the pods above a workload's minimum, or the whole gang")], [])


def _has_share(queue: KaiQueue) -> bool:
    resources = queue.spec["resources"].entries().values()
    return any(each[key].value for each in resources for key in ("quota", "overQuotaWeight"))
