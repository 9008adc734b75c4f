"""What KAI's quotas and limits give each queue."""

from collections.abc import Mapping

from gangplan.analysis.shares import NOTHING, Share, lowered, within
from gangplan.schedulers.kai.names import KAI_UNITS
from gangplan.schedulers.kai.view.queues import is_dropped, kai_hierarchy
from gangplan.schedulers.kai.view.shards import pool_of, shard_for
from gangplan.view.cluster import Cluster, per_cluster


@per_cluster
def kai_shares(cluster: Cluster) -> Mapping[str, Share]:
    tree = kai_hierarchy(cluster)
    shares: dict[str, Share] = {}
    for queue in {queue.name: queue for queue in (*tree.top_down, *tree.queues.values())}.values():
        above = shares.get(queue.parent)
        limits = dict.fromkeys(KAI_UNITS, NOTHING) if is_dropped(cluster, queue) else queue.limit
        ceilings = lowered(above.ceilings if above else {}, limits, queue)
        quota_ceilings = lowered(above.quota_ceilings if above else {}, queue.quota, queue)
        shard = shard_for(cluster, pool_of(cluster, queue.resource))
        enforced = shard is None or shard.has_plugin("proportion")
        quota = limits if is_dropped(cluster, queue) else within(queue.quota, ceilings)
        shares[queue.name] = Share(quota, quota, ceilings, enforced, "proportion" if enforced else None, quota_ceilings)
    return shares
