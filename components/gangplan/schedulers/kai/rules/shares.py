"""What KAI's queues share: their parent's quota, the nodes of their pool, and the surplus."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal

from gangplan.findings import Severity, listing
from gangplan.kube.quantity import Resources, total
from gangplan.rules.amounts import beyond_where_set, in_words
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.schedulers.kai.names import KAI_UNITS
from gangplan.schedulers.kai.rules.quotas import PROPORTION, has_valid_amounts
from gangplan.schedulers.kai.view.queues import KaiQueue, is_dropped, kai_hierarchy
from gangplan.schedulers.kai.view.shards import node_pool_key, pool_of
from gangplan.view.cluster import Cluster
from gangplan.view.devices import may_have_unseen
from gangplan.view.node_sets import all_nodes

_MIG = "nvidia.com/mig-"


@rule(
    "kai-quotas-oversubscribed",
    Severity.WARNING,
    summary="The quotas of KAI queues add up to more than their parent's, or than the nodes of their pool have.",
    reason="KAI admits them, but cannot meet them all. "
    "A quota of -1 takes all that it asks for before any surplus is shared.",
    sources=[PROPORTION],
)
def quotas_oversubscribed(cluster: Cluster) -> Findings:
    tree = kai_hierarchy(cluster)
    for (above, _), siblings in _siblings(cluster).items():
        parent = tree.queues.get(above)
        if parent and has_valid_amounts(parent):
            yield from _above(cluster, siblings, parent.quota, f"their parent {above} has", siblings)
    tops = (queue for queue in _scheduled(cluster, tree.queues.values()) if queue.parent not in tree.queues)
    by_pool = defaultdict(list)
    for queue in tops:
        by_pool[pool_of(cluster, queue.resource)].append(queue)
    for pool, queues in by_pool.items():
        siblings = [queue for queue in queues if not queue.parent]
        yield from _above(cluster, queues, _capacity(cluster, pool), f"{_nodes_in_words(cluster, pool)} have", siblings)


def _scheduled(cluster: Cluster, queues: Iterable[KaiQueue]) -> list[KaiQueue]:
    return [queue for queue in queues if has_valid_amounts(queue) and not is_dropped(cluster, queue)]


def _siblings(cluster: Cluster) -> Mapping[tuple[str, str | None], Sequence[KaiQueue]]:
    """The queues that compete with one another, by their parent and their node pool."""
    siblings = defaultdict(list)
    for queue in _scheduled(cluster, kai_hierarchy(cluster).top_down):
        siblings[queue.parent, pool_of(cluster, queue.resource)].append(queue)
    return siblings


def _above(
    cluster: Cluster, queues: Sequence[KaiQueue], bound: Resources, holder: str, siblings: Sequence[KaiQueue]
) -> Findings:
    holders = {name: _quota_holders(cluster, queues, name) for name in KAI_UNITS if name in bound}
    summed = total({name: queue.quota[name]} for name, each in holders.items() for queue in each)
    if not (names := beyond_where_set(summed, bound)):
        yield from _unlimited_among(cluster, siblings)
        return
    givers = [queue for queue in holders[names[0]] if queue.quota[names[0]]] or holders[names[0]]
    message = (
        f"the {cluster.word('quota')} amounts of {listing(queue.name for queue in givers)} "
        f"come to {in_words(summed, names)}, and {holder} {in_words(bound, names)}"
    )
    yield FindingAt(givers[-1].spec["resources"][names[0]]["quota"], message, "lower them, or raise what they share")


def _quota_holders(cluster: Cluster, queues: Sequence[KaiQueue], resource: str) -> list[KaiQueue]:
    """A queue with an unlimited quota stands for the queues below it."""
    reached = list(queues)
    for queue in reached:  # grows as it is walked
        if resource not in queue.quota:
            reached += _scheduled(cluster, kai_hierarchy(cluster).children(queue.name))
    return [queue for queue in reached if resource in queue.quota]


def _unlimited_among(cluster: Cluster, siblings: Sequence[KaiQueue]) -> Findings:
    for name in KAI_UNITS:
        with_quota = [queue for queue in siblings if queue.quota.get(name)]
        unlimited = [queue for queue in siblings if name not in queue.quota and name not in queue.limit]
        if with_quota and unlimited:
            message = (
                f"queue {unlimited[0].name} has unlimited {name} under {cluster.word('quota')}, "
                f"so that of {with_quota[-1].name} cannot be kept"
            )
            yield FindingAt(unlimited[0].spec["resources"][name]["quota"], message, f"give it an amount of {name}")
            return


def _capacity(cluster: Cluster, pool: str | None) -> Resources:
    """By KAI's names. What the input does not settle is left out."""
    if (nodes := all_nodes(cluster).by_label(node_pool_key(cluster)).get(pool)) is None:
        return {}
    gpus = [name for name in cluster.releases["kai"].product.resources["gpu"] if name in all_nodes(cluster).capacity]
    has_others = any(name.startswith(_MIG) for name in nodes.capacity)
    if not gpus or has_others or any(may_have_unseen(cluster, nodes, name) for name in gpus):
        return nodes.capacity
    return {**nodes.capacity, "gpu": Decimal(sum(nodes.capacity.get(name, 0) for name in gpus))}


def _nodes_in_words(cluster: Cluster, pool: str | None) -> str:
    if pool is not None:
        return f"the nodes of pool {pool}"
    return "the nodes in no pool" if len(all_nodes(cluster).by_label(node_pool_key(cluster))) > 1 else "the nodes"


@rule(
    "kai-weights-without-quota",
    Severity.WARNING,
    summary="KAI queues have different weights, and an unlimited quota.",
    reason="Weights divide only what is over quota. At a quota of -1 nothing is, so each queue keeps what it took "
    "first. A spec gives that quota for a resource that no queue has under deserved.",
    sources=["kai:pkg/scheduler/plugins/proportion/resource_division/resource_division.go"],
)
def weights_without_quota(cluster: Cluster) -> Findings:
    for (_, pool), siblings in _siblings(cluster).items():
        weighted = [name for name in KAI_UNITS if len(set(_weights(siblings, name).values())) > 1]
        idle = [name for name in weighted if not any(name in queue.quota for queue in siblings)]
        # One weight is commonly written for all three resources, and meant for the one that is rationed.
        if idle and (idle == weighted or ("gpu" in idle and _capacity(cluster, pool).get("gpu"))):
            name = "gpu" if "gpu" in idle else idle[0]
            weights = _weights(siblings, name)
            message = (
                f"the weights of {listing(queue.name for queue in weights)} do nothing for {listing(idle)}, "
                "since their quota is unlimited (-1) and so nothing is over quota"
            )
            in_spec = f"deserved: {{{cluster.releases['kai'].product.resources.get(name, [name])[0]}: 0}}"
            fix = (
                f"give each {in_spec if cluster.from_spec else f'a {name} quota of 0'}; "
                "work that cannot be preempted then needs a quota"
            )
            unusual = next(queue for queue, weight in weights.items() if weight != 1)
            yield FindingAt(unusual.spec["resources"][name]["overQuotaWeight"], message, fix)


def _weights(queues: Sequence[KaiQueue], resource: str) -> dict[KaiQueue, float]:
    written = {queue: queue.spec["resources"][resource]["overQuotaWeight"] for queue in queues}
    return {queue: weight.value for queue, weight in written.items() if weight}
