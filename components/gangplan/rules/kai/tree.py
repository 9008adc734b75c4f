"""KAI's queue tree."""

from collections.abc import Sequence

from gangplan.findings import Severity, listing
from gangplan.kube.kai_units import KAI_UNITS
from gangplan.kube.quantity import Resources, total
from gangplan.rules.engine import Fault, Faults, rule
from gangplan.rules.kai.rations import PROPORTION, is_legible
from gangplan.rules.parents import missing_parents
from gangplan.rules.volcano_queues.amounts import beyond_where_set, in_words
from gangplan.view.cluster import Cluster
from gangplan.view.node_sets import all_nodes
from gangplan.view.queues import KaiQueue, kai_queues
from gangplan.view.shards import pool_of


@rule(
    "kai-parent-missing",
    Severity.ERROR,
    summary="A KAI queue's parent does not exist.",
    reason="The queue is admitted, and the scheduler then drops it with everything below it.",
    sources=["kai:pkg/scheduler/cache/cluster_info/queue.go"],
)
def parent_missing(cluster: Cluster) -> Faults:
    return missing_parents(cluster, kai_queues(cluster), "parentQueue", cluster.kai.product.queues)


@rule(
    "kai-quotas-oversubscribed",
    Severity.WARNING,
    summary="The quotas of KAI queues add up to more than their parent's, or than the nodes have.",
    reason="KAI admits them, but cannot meet them all. "
    "A quota of -1 takes all that it asks for before any surplus is shared.",
    sources=[PROPORTION],
)
def quotas_oversubscribed(cluster: Cluster) -> Faults:
    tree = kai_queues(cluster)
    for parent in tree.top_down:
        if tree.children(parent.name) and is_legible(parent):
            yield from _compare(cluster, tree.children(parent.name), parent.quota, f"their parent {parent.name} has")
    if tops := tree.children(""):
        capacity = all_nodes(cluster).capacity
        gpus = total({"gpu": capacity[name]} for name in cluster.kai.product.resources["gpu"] if name in capacity)
        yield from _compare(cluster, tops, {**capacity, **gpus}, "the nodes have")


def _compare(cluster: Cluster, queues: Sequence[KaiQueue], bound: Resources, holder: str) -> Faults:
    queues, word = list(filter(is_legible, queues)), cluster.word("quota")
    summed = total(queue.quota for queue in queues)
    if names := beyond_where_set(summed, bound):
        givers = [queue for queue in queues if queue.quota.get(names[0])] or queues
        message = (
            f"the {word} amounts of {listing(queue.name for queue in givers)} come to {in_words(summed, names)}, "
            f"and {holder} {in_words(bound, names)}"
        )
        yield Fault(givers[-1].spec["resources"][names[0]]["quota"], message, "lower them, or raise what they share")
        return
    for name in KAI_UNITS:
        rationed = {pool_of(cluster, queue.resource): queue for queue in queues if queue.quota.get(name)}
        for queue in (queue for queue in queues if name not in queue.quota and name not in queue.limit):
            if other := rationed.get(pool_of(cluster, queue.resource)):
                message = (
                    f"queue {queue.name} has unlimited {name} under {word}, so that of {other.name} cannot be kept"
                )
                yield Fault(queue.spec["resources"][name]["quota"], message, f"give it an amount of {name}")
                return
