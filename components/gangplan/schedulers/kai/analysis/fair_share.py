"""How KAI divides an amount among sibling queues: quotas first, then the surplus by priority and by weight."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from gangplan.analysis.demand.claims import seniority
from gangplan.kube.nodes import Node
from gangplan.kube.quantity import parse_quantity
from gangplan.schedulers.kai.view.queues import KaiQueue, kai_hierarchy
from gangplan.schedulers.kai.view.shards import node_pool_key, pool_of
from gangplan.view.cluster import Cluster
from gangplan.view.node_sets import all_nodes
from gangplan.view.queues import QueueTree

USUAL_PRIORITY = 100
_BOUNDLESS = 10**18


@dataclass(eq=False)
class Part:
    quota: float | None
    """None for -1, which stands for the whole amount."""
    request: float
    """Within the queue's limit."""
    weight: float
    priority: int
    fair_share: float = 0


def fair_shares(
    cluster: Cluster, unit: str, asked: Mapping[str, float], amount_on: Callable[[Node], float]
) -> Mapping[str, Part]:
    """Of `gpu`, `cpu` or `memory`, by queue. `asked` is what runs and waits in each queue itself."""
    tree = kai_hierarchy(cluster)
    requests = with_children(tree, asked)
    parts = {queue.name: _part(queue, unit, requests[queue.name]) for queue in tree.top_down}

    def among(queues: Sequence[KaiQueue]) -> list[Part]:
        return [parts[queue.name] for queue in sorted(queues, key=seniority)]

    tops = defaultdict(list)
    for queue in (each for each in tree.top_down if each.parent not in parts):
        tops[pool_of(cluster, queue.resource)].append(queue)
    for pool, queues in tops.items():
        divide(sum(map(amount_on, all_nodes(cluster).by_label(node_pool_key(cluster)).get(pool, ()))), among(queues))
    for queue in tree.top_down:
        divide(parts[queue.name].fair_share, among(tree.children(queue.name)))
    return parts


def with_children(tree: QueueTree[KaiQueue], amounts: Mapping[str, float]) -> Mapping[str, float]:
    sums: dict[str, float] = {}
    for queue in reversed(tree.top_down):
        sums[queue.name] = amounts.get(queue.name, 0) + sum(sums[child.name] for child in tree.children(queue.name))
    return sums


def _part(queue: KaiQueue, unit: str, request: float) -> Part:
    weight = parse_quantity(str(queue.spec["resources"][unit]["overQuotaWeight"].value)) or 0
    quota, limit = (float(min(each.get(unit, _BOUNDLESS), _BOUNDLESS)) for each in (queue.quota, queue.limit))
    priority = queue.spec["priority"].integer(USUAL_PRIORITY)
    return Part(quota if unit in queue.quota else None, min(request, limit), float(min(weight, _BOUNDLESS)), priority)


def divide(amount: float, parts: Sequence[Part]) -> None:
    """Sets each `fair_share`. Older queues come first. Quotas are given in full, even where they exceed the amount."""
    by_priority = defaultdict(list)
    for part in parts:
        part.fair_share = min(amount if part.quota is None else part.quota, part.request)
        by_priority[part.priority].append(part)
    surplus = amount - sum(part.fair_share for part in parts)
    rounded_down: list[Part] = []
    for priority in sorted(by_priority, reverse=True):
        surplus, remainders = _by_weight(surplus, by_priority[priority])
        rounded_down += sorted(remainders, key=lambda part: -remainders[part])
    for part in rounded_down:
        if surplus > 0:
            part.fair_share += min(surplus, 1)
            surplus -= 1


def _by_weight(surplus: float, parts: Sequence[Part]) -> tuple[float, dict[Part, float]]:
    """In whole units, and again for as long as a queue needs less than it is offered. Gives what is left."""
    remainders: dict[Part, float] = {}
    is_offer_declined = True
    while is_offer_declined and surplus > 0:
        hungry = [part for part in parts if part.request > part.fair_share and part.weight > 0]
        offered, weights, is_offer_declined = surplus, sum(part.weight for part in hungry), False
        for part in hungry:
            offer, wanted = offered * part.weight / weights, part.request - part.fair_share
            given = wanted if wanted <= offer else math.floor(offer)
            if wanted <= offer:
                remainders.pop(part, None)
            elif offer > given:
                remainders[part] = offer - given
            part.fair_share += given
            surplus -= given
            is_offer_declined |= wanted < offer
    return surplus, remainders
