"""Whether a KAI queue can ever let a workload in."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from gangplan.analysis.fit.ceilings import above_limit, demands, first_above, not_a_leaf, queue_or_ancestor
from gangplan.analysis.fit.gangs import Member
from gangplan.kube.pods import pod_requests
from gangplan.kube.quantity import Resources, format_quantity, total
from gangplan.schedulers.kai.analysis.shares import kai_shares
from gangplan.schedulers.kai.names import KAI_PREEMPTIBILITY
from gangplan.schedulers.kai.view.chart import lacks_default_queue
from gangplan.schedulers.kai.view.gpu_shares import gpu_share
from gangplan.schedulers.kai.view.integration import node_pool
from gangplan.schedulers.kai.view.queues import is_dropped, kai_hierarchy
from gangplan.schedulers.kai.view.shards import FULL_HIERARCHY, node_pool_key, pool_of, shard_for
from gangplan.view.cluster import Cluster
from gangplan.view.obstacles import Cause, Obstacle, Reason
from gangplan.view.priority_classes import priority_classes
from gangplan.view.queues import Queue
from gangplan.view.words import amount_of
from gangplan.view.workload import Role, Workload
from gangplan.view.workloads import pod_groups

LEAST_NON_PREEMPTIBLE = 100


def is_preemptible(cluster: Cluster, workload: Workload) -> bool | None:
    """On KAI. None when the input lacks its priority class."""
    group = pod_groups(cluster).get(workload)
    if group and (said := group.spec["preemptibility"].text):
        return said == "preemptible"
    priority = priority_classes(cluster).get(workload.priority_class.text or "train")
    return priority.value < LEAST_NON_PREEMPTIBLE if priority else None


def kai_admission(cluster: Cluster, workload: Workload, members: Sequence[Member]) -> Iterator[Reason]:
    name, tree, (default, default_parent) = (
        workload.queue.text,
        kai_hierarchy(cluster),
        cluster.releases["kai"].product.queues,
    )
    if tree.children(name) or (name == default_parent and name not in tree.queues):
        yield not_a_leaf(workload, tree.children(name))
        return
    least, tried = demands(members, lambda pods: _queue_requests(cluster, pods))
    if (queue := tree.queues.get(name)) is None:
        is_the_charts = name == default and not lacks_default_queue(cluster, name)
        if not is_the_charts or ("Queue", name) in cluster.external or node_pool(cluster, workload):
            yield f"queue {name} is not in the input" if name else "its PodGroup names no queue"
        elif least and is_preemptible(cluster, workload) is False:
            reason = f"{_why_non_preemptible(cluster, workload)}, and KAI's chart gives queue {name} a quota of 0"
            yield Obstacle(Cause.ABOVE_QUOTA, workload.queue, reason, _quota_fix(cluster, name), is_certain=False)
        elif is_preemptible(cluster, workload) is None:
            yield f"priority class {workload.priority_class.text} is not in the input"
        return
    if is_dropped(cluster, queue):
        reason = f"is in queue {name}, which has no parent, so a shard without {FULL_HIERARCHY} ignores it"
        fix = f"use a queue that has a {cluster.word('parentQueue')}, or turn {FULL_HIERARCHY} on"
        yield Obstacle(Cause.QUEUE_UNUSABLE, workload.queue, reason, fix)
        return
    yield from _node_pool(cluster, workload, queue)
    if (above := [queue, *tree.ancestors(name)][-1].parent) and (
        above != default_parent or lacks_default_queue(cluster, above) or not is_preemptible(cluster, workload)
    ):
        yield f"the input does not show all the queues above {name}, such as {above}"
    if kai_shares(cluster)[name].enforced:
        yield from _kai_ceilings(cluster, workload, least, tried)


def _kai_ceilings(cluster: Cluster, workload: Workload, least: Resources, tried: Resources) -> Iterator[Reason]:
    name = workload.queue.text
    share, preemptible = kai_shares(cluster)[name], is_preemptible(cluster, workload)
    if over := first_above(least, share.ceilings):
        ceiling = share.ceilings[over]
        obstacle = above_limit(cluster, workload, over, least[over], ceiling, "limit")
        is_written = ceiling.set_by and ceiling.set_by.spec["resources"][over]["limit"]
        yield obstacle if is_written else obstacle._replace(cause=Cause.ELSEWHERE)
    elif preemptible is False and (over := first_above(least, share.quota_ceilings)):
        amount, owner, _ = share.quota_ceilings[over]
        assert owner
        reason = (
            f"{_why_non_preemptible(cluster, workload)}, so its {amount_of(over, least[over])} must fit the quota of "
            f"{queue_or_ancestor(name, owner)}, which is {format_quantity(over, amount)}"
        )
        yield Obstacle(Cause.ABOVE_QUOTA, workload.queue, reason, _quota_fix(cluster, owner.name))
    elif over := first_above(tried, share.ceilings):
        yield f"it may need more {over} than queue {name} can give"
    elif not preemptible and (over := first_above(tried, share.quota_ceilings)):
        yield f"it needs more {over} than the quota of queue {name}, which holds it back unless it is preemptible"


def _node_pool(cluster: Cluster, workload: Workload, queue: Queue) -> Iterator[Reason]:
    label, pool, key = node_pool(cluster, workload), pool_of(cluster, queue.resource), node_pool_key(cluster)
    if (label.text or None) != pool:
        own, theirs = (f"node pool {each}" if each else "no node pool" for each in (label.text, pool))
        reason = f"is in {own} and its queue {queue.name} in {theirs}, so no shard sees both"
        fix = f"label the workload {key}: {pool}" if pool else f"remove the label {key}, or use a queue of that pool"
        yield Obstacle(Cause.NODE_POOL, label or workload.queue, reason, fix)
    elif pool and not shard_for(cluster, pool):
        yield f"the shard of node pool {pool} is not in the input"


def _why_non_preemptible(cluster: Cluster, workload: Workload) -> str:
    priority = priority_classes(cluster).get(workload.priority_class.text)
    if priority and priority.value >= LEAST_NON_PREEMPTIBLE:
        return f"is non-preemptible (priority class {priority.name} has value {priority.value})"
    return "is marked non-preemptible"


def _quota_fix(cluster: Cluster, queue: str) -> str:
    return (
        f"raise {cluster.word('quota')} on queue {queue}, use a priority class below {LEAST_NON_PREEMPTIBLE}, "
        f"or set the label {KAI_PREEMPTIBILITY}: preemptible"
    )


def _queue_requests(cluster: Cluster, role: Role) -> Resources:
    """One pod's requests, in the three resources that a KAI queue knows."""
    requests, gpus = role.requests, cluster.releases["kai"].product.resources["gpu"]
    if not cluster.releases["kai"].has("sidecars-counted"):
        requests = total([pod_requests(role.spec, knows_sidecars=False), role.added_requests])
    fraction = share.fraction * share.devices if (share := gpu_share(role)) else Decimal(0)
    amounts = {name: requests.get(name, Decimal(0)) for name in ("cpu", "memory")}
    amounts["gpu"] = sum((requests[name] for name in gpus if name in requests), fraction)
    return {name: amount for name, amount in amounts.items() if amount > 0}
