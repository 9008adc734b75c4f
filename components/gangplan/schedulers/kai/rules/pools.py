"""Node pools, which tie KAI's nodes, queues and shards together by one label."""

from collections.abc import Iterator

from gangplan.findings import Severity
from gangplan.kube.field import Field
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.rules.typos import Typos
from gangplan.schedulers.kai.names import KAI_SHARD
from gangplan.schedulers.kai.view.queues import kai_hierarchy, kai_queues
from gangplan.schedulers.kai.view.shards import Shard, node_pool_key, pool_of, shards
from gangplan.view.cluster import Cluster
from gangplan.view.node_sets import all_nodes

_PARTITION = "kai:pkg/scheduler/conf/scheduler_conf.go"


def _in_words(pool: str | None) -> str:
    return "no node pool" if pool is None else f"the node pool {pool}"


@rule(
    "kai-parent-in-other-pool",
    Severity.ERROR,
    summary="A KAI queue and its parent are in different node pools.",
    reason="A shard sees only the queues of its own pool, and drops a queue whose parent it cannot see.",
    sources=[_PARTITION, "kai:pkg/scheduler/cache/cluster_info/queue.go"],
)
def parent_in_other_pool(cluster: Cluster) -> Findings:
    queues, key = kai_hierarchy(cluster).queues, node_pool_key(cluster)
    for queue in queues.values():
        parent, own = queues.get(queue.parent), pool_of(cluster, queue.resource)
        if parent is None and queue.parent not in cluster.releases["kai"].product.queues:
            continue
        if own != (above := pool_of(cluster, parent.resource) if parent else None):
            message = f"queue {queue.name} is in {_in_words(own)}, and its parent {queue.parent} in {_in_words(above)}"
            at = queue.resource.labels[key] or queue.spec["parentQueue"]
            same = "pool" if cluster.from_spec else f"{key} label"
            yield FindingAt(at, message, f"give both the same {same}, or choose a parent in its pool")


@rule(
    "kai-pool-unserved",
    Severity.ERROR,
    summary="A node pool of KAI has no shard, or a queue's pool has no nodes.",
    reason="The label takes a node or queue away from the default shard, and only a shard with that value picks it up.",
    sources=[_PARTITION],
)
def pool_unserved(cluster: Cluster) -> Findings:
    key, served = node_pool_key(cluster), {shard.pool for shard in shards(cluster) if shard.pool}
    served.update(pool for kind, pool in cluster.external if kind == KAI_SHARD[1])
    typos, seen = Typos(served), set()
    for pool, at, who in _pool_users(cluster, key):
        if pool in seen:
            continue
        seen.add(pool)
        message = f"{who} is in {_in_words(pool)}"
        if pool and shards(cluster) and pool not in served:
            meant = typos.meant_by(pool)
            fix = f"did you mean {meant}?" if meant else f"add {_a_shard_for(cluster, pool)}"
            yield FindingAt(at, f"{message}, which no shard serves", fix, None if meant else Severity.WARNING)
        elif cluster.nodes and pool not in all_nodes(cluster).by_label(key):
            fix = f"label its nodes {key}={pool}" if pool else f"give it the label {key}"
            yield FindingAt(at, f"{message}, unlike every node", fix, Severity.WARNING)


def _a_shard_for(cluster: Cluster, pool: str) -> str:
    return f"{pool} to kai.pools" if cluster.from_spec else f"a SchedulingShard with partitionLabelValue: {pool}"


def _pool_users(cluster: Cluster, key: str) -> Iterator[tuple[str | None, Field, str]]:
    for name, queue in kai_queues(cluster).queues.items():
        if name not in cluster.releases["kai"].product.queues:
            yield pool_of(cluster, queue.resource), queue.resource.labels[key], f"queue {name}"
    for pool, nodes in all_nodes(cluster).by_label(key).items() if shards(cluster) else ():
        node = next(iter(nodes))
        yield pool, node.written[key], f"node {node.name}"


@rule(
    "kai-pool-served-twice",
    Severity.ERROR,
    summary="Two of KAI's shards have the same node pool.",
    reason="Each shard is a scheduler. Two of them then bind the same pods to the same nodes.",
    sources=["kai:pkg/operator/operands/scheduler/resources_for_shard.go"],
)
def pool_served_twice(cluster: Cluster) -> Findings:
    first: dict[str | None, Shard] = {}
    for shard in shards(cluster):
        if (other := first.setdefault(shard.pool, shard)) is not shard:
            message = f"the shards {other.name} and {shard.name} both serve what is in {_in_words(shard.pool)}"
            yield FindingAt(shard.spec["partitionLabelValue"], message, "give each its own partitionLabelValue")
