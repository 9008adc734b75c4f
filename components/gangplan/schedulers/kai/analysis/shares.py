"""What KAI's quotas and limits give each queue."""

from collections.abc import Mapping
from decimal import Decimal

from gangplan.analysis.demand.claims import UNLIMITED
from gangplan.analysis.shares import NOTHING, Share, lowered, within
from gangplan.kube.nodes import Node
from gangplan.schedulers.kai.analysis.fair_share import fair_shares
from gangplan.schedulers.kai.names import KAI_UNITS
from gangplan.schedulers.kai.view.queues import is_dropped, kai_hierarchy
from gangplan.schedulers.kai.view.shards import pool_of, shard_for
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.node_sets import all_nodes, as_it_is_today


@per_cluster
def kai_shares(cluster: Cluster) -> Mapping[str, Share]:
    tree = kai_hierarchy(cluster)
    shares: dict[str, Share] = {}
    busy = {name: _when_all_are_busy(as_it_is_today(cluster), name) for name in KAI_UNITS}
    for queue in {queue.name: queue for queue in (*tree.top_down, *tree.queues.values())}.values():
        above = shares.get(queue.parent)
        limits = dict.fromkeys(KAI_UNITS, NOTHING) if is_dropped(cluster, queue) else queue.limit
        ceilings = lowered(above.ceilings if above else {}, limits, queue)
        quota_ceilings = lowered(above.quota_ceilings if above else {}, queue.quota, queue)
        shard = shard_for(cluster, pool_of(cluster, queue.resource))
        enforced = shard is None or shard.has_plugin("proportion")
        quota = limits if is_dropped(cluster, queue) else within(queue.quota, ceilings)
        share = {name: busy[name].get(queue.name, each) if enforced else each for name, each in quota.items()}
        shares[queue.name] = Share(quota, share, ceilings, enforced, "proportion" if enforced else None, quota_ceilings)
    return shares


def _when_all_are_busy(cluster: Cluster, resource: str) -> Mapping[str, Decimal]:
    """Each queue's quota, with its part of the surplus. Empty if no queue has a quota, or the nodes have none."""
    tree, names = kai_hierarchy(cluster), cluster.releases["kai"].product.resources.get(resource, [resource])

    def amount_on(node: Node) -> float:
        return float(min(sum(node.allocatable.get(name, 0) for name in names), UNLIMITED))

    has_quotas = any(resource in queue.quota for queue in tree.top_down)
    if not has_quotas or not (everything := sum(map(amount_on, all_nodes(cluster)))):
        return {}
    asked = {name: everything for name in tree.queues if not tree.children(name)}
    parts = fair_shares(cluster, resource, asked, amount_on)
    return {name: Decimal(f"{part.fair_share:.3f}") for name, part in parts.items()}
