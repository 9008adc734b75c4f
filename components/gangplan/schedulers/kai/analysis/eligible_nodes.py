"""The nodes that a queue may use, by its node pool."""

from collections.abc import Mapping

from gangplan.analysis.eligible_nodes import EligibleNodes, eligible_among
from gangplan.schedulers.kai.view.queues import is_dropped, kai_hierarchy, kai_queues
from gangplan.schedulers.kai.view.shards import node_pool_key, pool_of
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.node_sets import all_nodes
from gangplan.view.queues import Queue


def kai_eligible_nodes(cluster: Cluster, queue_name: str) -> EligibleNodes | None:
    """None when the input lacks the queue, unless it is one that KAI's chart makes."""
    key, queue = node_pool_key(cluster), kai_queues(cluster).queues.get(queue_name)
    if queue is None and queue_name not in cluster.releases["kai"].product.queues:
        return None
    if queue and is_dropped(cluster, queue):
        return eligible_among(cluster, key, frozenset(), all_nodes(cluster), queue)
    if stranger := ancestors_in_other_pools(cluster).get(queue_name):
        return eligible_among(cluster, key, frozenset(), all_nodes(cluster), stranger)
    pool = pool_of(cluster, queue.resource) if queue else None
    is_undivided = pool is None and set(all_nodes(cluster).by_label(key)) <= {None}
    return eligible_among(cluster, key, None if is_undivided else frozenset([pool]), all_nodes(cluster), queue)


@per_cluster
def ancestors_in_other_pools(cluster: Cluster) -> Mapping[str, Queue]:
    """A KAI shard drops a queue whose parent it cannot see, and everything below that queue."""
    tree = kai_hierarchy(cluster)
    strangers: dict[str, Queue] = {}
    for queue in tree.top_down:
        parent = tree.queues.get(queue.parent)
        if parent and pool_of(cluster, parent.resource) != pool_of(cluster, queue.resource):
            strangers[queue.name] = parent
        elif queue.parent in strangers:
            strangers[queue.name] = strangers[queue.parent]
    return strangers
