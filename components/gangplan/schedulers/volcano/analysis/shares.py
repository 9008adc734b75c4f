"""What the capacity and proportion plugins give each queue."""

from collections.abc import Mapping, Sequence
from decimal import Decimal

from gangplan.analysis.shares import NOTHING, Ceiling, Ceilings, Share, lowered, within
from gangplan.kube.quantity import Resources, total
from gangplan.schedulers.volcano.analysis.eligible_nodes import conf_of
from gangplan.schedulers.volcano.view.queues import ROOT, VolcanoQueue, volcano_leaves, volcano_queues
from gangplan.schedulers.volcano.view.scheduler_conf import QUEUE_PLUGINS, SchedulerConf
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.node_sets import all_nodes, as_it_is_today


def queue_plugin(conf: SchedulerConf | None) -> str | None:
    return next((name for name in QUEUE_PLUGINS if conf and name in conf.plugins), None)


@per_cluster
def volcano_shares(cluster: Cluster) -> Mapping[str, Share]:
    """Without a configuration, the tree is read as its author meant it: as hierarchical capacity would."""
    tree = volcano_queues(cluster)
    confs = {name: conf_of(cluster, queue) for name, queue in tree.queues.items()}
    is_nested = {conf: conf is None or conf.provides("capacity", "Hierarchy") for conf in set(confs.values())}
    is_enforced = {conf: _is_enforced(conf) for conf in is_nested}
    nested = nested_ceilings(cluster) if any(is_nested.values()) else {}
    flat = _flat_ceilings(cluster) if not all(is_nested.values()) else {}
    by_weight = _by_weight(as_it_is_today(cluster)) if "proportion" in map(queue_plugin, is_nested) else {}
    shares = {}
    for name, queue in tree.queues.items():
        conf = confs[name]
        ceilings = (nested if is_nested[conf] else flat).get(name) or lowered({}, queue.limits, queue)
        plugin, guarantee = queue_plugin(conf), queue.counted("guarantee")
        wanted = by_weight.get(name, {}) if plugin == "proportion" else queue.counted("deserved")
        share = within(wanted, ceilings)
        share |= {resource: amount for resource, amount in guarantee.items() if amount > share.get(resource, 0)}
        shares[name] = Share(guarantee, share, ceilings, is_enforced[conf], plugin)
    return shares


@per_cluster
def nested_ceilings(cluster: Cluster) -> Mapping[str, Ceilings]:
    """Under hierarchical capacity, a queue has what its parent has, less the guarantees of its siblings."""
    tree = volcano_queues(cluster)
    whole = {} if cluster.releases["volcano"].has("unbounded-root") else _whole_cluster(cluster)
    root = tree.queues.get(ROOT)
    ceilings = {
        ROOT: lowered(whole, root.limits, root)
        if root and cluster.releases["volcano"].has("root-capability")
        else whole
    }
    parents = {queue.parent for queue in tree.top_down}
    reserved = {name: total(child.counted("guarantee") for child in tree.children(name)) for name in parents}
    for queue in tree.top_down:
        if queue.name != ROOT:
            ceilings[queue.name] = _beside_others(ceilings.get(queue.parent, {}), reserved[queue.parent], queue)
    return {name: _without_whole_cluster(each) for name, each in ceilings.items()}


@per_cluster
def _flat_ceilings(cluster: Cluster) -> Mapping[str, Ceilings]:
    queues = [queue for queue in volcano_queues(cluster).queues.values() if queue.name != ROOT]
    whole, reserved = _whole_cluster(cluster), total(queue.counted("guarantee") for queue in queues)
    return {queue.name: _without_whole_cluster(_beside_others(whole, reserved, queue)) for queue in queues}


def _whole_cluster(cluster: Cluster) -> Ceilings:
    return {resource: Ceiling(amount, None) for resource, amount in all_nodes(cluster).capacity.items()}


def _without_whole_cluster(ceilings: Ceilings) -> Ceilings:
    return {resource: ceiling for resource, ceiling in ceilings.items() if ceiling.set_by or ceiling.reserved}


def _beside_others(above: Ceilings, reserved: Resources, queue: VolcanoQueue) -> Ceilings:
    ceilings = dict(above)
    for resource in above.keys() & reserved.keys():
        amount, set_by, already = above[resource]
        left = max(amount - reserved[resource], NOTHING) + queue.guarantee.get(resource, 0)
        ceilings[resource] = Ceiling(left, set_by, already + max(amount - left, NOTHING))
    return lowered(ceilings, queue.limits, queue)


def _is_enforced(conf: SchedulerConf | None) -> bool | None:
    if conf is None:
        return None
    checks = ("Allocatable", "JobEnqueueable") if "enqueue" in conf.actions else ("Allocatable",)
    return any(conf.provides(plugin, check) for plugin in QUEUE_PLUGINS for check in checks)


def _by_weight(cluster: Cluster) -> Mapping[str, Resources]:
    """What proportion gives each queue without children, when all of those want all they can get."""
    shares: dict[str, dict[str, Decimal]] = {queue.name: {} for queue in volcano_leaves(cluster)}
    for resource, amount in all_nodes(cluster).capacity.items():
        steps = 1 if resource == "memory" else 1000  # whole bytes, or thousandths
        for name, part in deserved_by_weight(cluster, resource, dict.fromkeys(shares, amount)).items():
            shares[name][resource] = Decimal(round(part * steps)) / steps
    return shares


def deserved_by_weight(
    cluster: Cluster, resource: str, requests: Mapping[str, Decimal], unbounded: str = ""
) -> Mapping[str, Decimal]:
    """Proportion's sums. A guarantee tops up the first round at nobody's cost, so the parts can exceed the cluster.

    The queue that is `unbounded` is taken to have no ceiling.
    """
    amount, ceilings = all_nodes(cluster).capacity[resource], _flat_ceilings(cluster)
    queues = [volcano_queues(cluster).queues[name] for name in requests]
    weights = [queue.weight for queue in queues]
    most = [
        within({resource: requests[name]}, {} if name == unbounded else ceilings[name])[resource] for name in requests
    ]
    per_weight = amount / max(sum(weights), 1)
    first = [
        max(min(per_weight * queue.weight, high), queue.guarantee.get(resource, NOTHING))
        for queue, high in zip(queues, most, strict=True)
    ]
    room = [max(high - low, NOTHING) for low, high in zip(first, most, strict=True)]
    further = _divide(max(amount - sum(first), NOTHING), weights, room)
    return {name: low + more for name, low, more in zip(requests, first, further, strict=True)}


def _divide(amount: Decimal, weights: Sequence[int], most: Sequence[Decimal]) -> list[Decimal]:
    """Raise every part at the rate of its weight, up to its most, until the amount is used up."""
    level, rate = NOTHING, sum(weights)
    for next_level, weight in sorted((high / weight, weight) for weight, high in zip(weights, most, strict=True)):
        if (next_level - level) * rate >= amount:
            level += amount / rate
            break
        level, rate, amount = next_level, rate - weight, amount - (next_level - level) * rate
    return [min(level * weight, high) for weight, high in zip(weights, most, strict=True)]
