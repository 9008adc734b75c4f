"""How KAI's queues compete for GPUs. Each shard divides the nodes of its own pool."""

from collections.abc import Iterator, Mapping

from gangplan.analysis.demand.cells import gpus_on
from gangplan.analysis.demand.claims import UNLIMITED, Basis, Bound, Claim, Contest, Rank, parts_of, whole
from gangplan.kube.quantity import parse_quantity
from gangplan.schedulers.kai.analysis.eligible_nodes import kai_eligible_nodes
from gangplan.schedulers.kai.analysis.fair_share import USUAL_PRIORITY, Part, fair_shares, with_children
from gangplan.schedulers.kai.view.queues import KaiQueue, kai_hierarchy
from gangplan.schedulers.kai.view.shards import Shard, node_pool_key, pool_of, shard_for
from gangplan.view.cluster import Cluster
from gangplan.view.node_sets import all_nodes

_WITHOUT_SHARE = 1000
"""What one GPU counts for in the order of a queue that has no share."""


def kai_contest(cluster: Cluster, resource: str, demand: Mapping[str, int], pinned: Mapping[str, int]) -> Contest:
    tree = kai_hierarchy(cluster)
    asked = {queue.name: 0 if tree.children(queue.name) else demand.get(queue.name, 0) for queue in tree.top_down}
    parts = fair_shares(cluster, "gpu", asked, lambda node: gpus_on(node, resource))
    loose = with_children(tree, {name: max(gpus - pinned.get(name, 0), 0) for name, gpus in asked.items()})

    def family(queue: KaiQueue) -> tuple[str | None, str]:
        return pool_of(cluster, queue.resource), queue.parent

    hungry = (queue for queue in tree.top_down if parts[queue.name].request > parts[queue.name].fair_share)
    top_priority = dict(
        sorted(((family(each), parts[each.name].priority) for each in hungry), key=lambda each: each[1])
    )
    claims: dict[str, Claim] = {}
    for queue in tree.top_down:
        part, shard = parts[queue.name], shard_for(cluster, pool_of(cluster, queue.resource))
        is_shared = shard is None or shard.has_plugin("proportion")
        limit = whole(queue.limit.get("gpu", UNLIMITED))
        allocatable = limit if part.quota is None else min(max(part.quota, part.fair_share), limit)
        claims[queue.name] = Claim(
            queue,
            claims.get(queue.parent),
            asked[queue.name],
            parts_of(cluster, kai_eligible_nodes(cluster, queue.name)),
            _limit(part, limit, loose[queue.name]) if is_shared else Bound(UNLIMITED, ""),
            _rank(part, allocatable) if is_shared else lambda held: (),
            _basis(part) if is_shared else Basis("", 0, "by age, as no plugin divides the cluster"),
            _due(part, shard, is_outranked=part.priority < top_priority.get(family(queue), part.priority)),
            keeps=whole(allocatable),
        )
    return Contest(list(claims.values()), list(dict.fromkeys(_notes(cluster, resource, asked))))


def _limit(part: Part, limit: int, preemptible: float) -> Bound:
    if part.quota is not None and (most := whole(part.quota + preemptible)) < part.request:
        return Bound(most, f"work that cannot be preempted stays within its quota of {part.quota:g}")
    return Bound(limit, "its limit")


def _rank(part: Part, allocatable: float) -> Rank:
    """Within its quota first, then by priority, then by how much of its share it would hold with one more pod."""
    quota = UNLIMITED if part.quota is None else part.quota
    size = part.fair_share if allocatable == UNLIMITED else allocatable
    step = 1 / size if size > 0 else _WITHOUT_SHARE
    return lambda held: (held + 1 > quota, -part.priority, size <= 0, (held + 1) * step, held * step, size)


def _basis(part: Part) -> Basis:
    priority = "" if part.priority == USUAL_PRIORITY else f" at priority {part.priority}"
    if part.quota is None:
        return Basis("quota", 0, f"in turn with the others{priority}, as weights do nothing at a quota of -1")
    return Basis("quota", whole(part.quota), f"by weight {part.weight:g}{priority}")


def _due(part: Part, shard: Shard | None, *, is_outranked: bool) -> Bound:
    """`is_outranked` when a sibling with a higher priority wants more than its fair share."""
    if shard and not (shard.has_action("reclaim") and shard.has_plugin("proportion")):
        return Bound(0, f"shard {shard.name} takes nothing back from queues that come first")
    if is_outranked and part.quota is not None and part.quota < part.fair_share:
        return Bound(whole(part.quota), "it takes back only its quota from a queue with a higher priority")
    if fair_share := whole(part.fair_share):
        return Bound(fair_share, "it takes back its fair share")
    return Bound(0, "it has no fair share to take back")


def _notes(cluster: Cluster, resource: str, asked: Mapping[str, int]) -> Iterator[str]:
    tree, gpus = kai_hierarchy(cluster), cluster.releases["kai"].product.resources["gpu"]
    busy = [tree.queues[name] for name, amount in asked.items() if amount]
    for pool in dict.fromkeys(pool_of(cluster, queue.resource) for queue in busy):
        if (shard := shard_for(cluster, pool)) and _is_time_based(shard):
            yield (
                f"Shard {shard.name} has time-based fair share: a queue that has used more lately gets less of the "
                "surplus. These figures take past use to be equal, and only the quotas are certain."
            )
        nodes = all_nodes(cluster).by_label(node_pool_key(cluster)).get(pool)
        if nodes and sum(bool(nodes.capacity.get(name)) for name in gpus) > 1:
            yield "KAI counts all kinds of GPU against one quota. These figures give each kind the whole of it."
    for queue in busy:
        if queue.parent and queue.parent not in tree.queues:
            yield f"Queue {queue.parent} is not in the input, so the queues below it are taken to be at the top."


def _is_time_based(shard: Shard) -> bool:
    weight = shard.spec["plugins"]["proportion"]["arguments"]["kValue"] or shard.spec["kValue"]
    number = parse_quantity(weight.text)
    return bool(shard.spec["usageDBConfig"].raw) and (number is None or number > 0)
