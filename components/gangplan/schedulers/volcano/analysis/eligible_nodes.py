"""The nodes that a queue may use, by its node groups and its scheduler's selector."""

from collections.abc import Mapping

from gangplan.analysis.eligible_nodes import EligibleNodes, eligible_among
from gangplan.schedulers.volcano.names import BASE_SCHEDULER, NODE_GROUP
from gangplan.schedulers.volcano.view.deployments import Scheduler, conf_named, schedulers
from gangplan.schedulers.volcano.view.queues import DEFAULT, ROOT, VolcanoQueue, volcano_queues
from gangplan.schedulers.volcano.view.scheduler_conf import SchedulerConf
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.node_sets import NodeSet, all_nodes


def volcano_eligible_nodes(cluster: Cluster, queue_name: str) -> EligibleNodes | None:
    """None when the input lacks the queue, its scheduler's configuration, or an ancestor that it may inherit from."""
    queue = volcano_queues(cluster).queues.get(queue_name)
    scheduler = schedulers_by_name(cluster).get(queue.scheduler_name if queue else BASE_SCHEDULER)
    if scheduler is None or scheduler.conf is None:
        return None
    conf, among = scheduler.conf, _visible_nodes(cluster)[scheduler]
    if not conf.provides("nodegroup", "Predicate"):
        return eligible_among(cluster, NODE_GROUP, None, among, None)
    if queue is None and (queue_name != DEFAULT or ("Queue", DEFAULT) in cluster.external):
        return None
    owner = queue
    if conf.provides("nodegroup", "Hierarchy") and (queue is None or queue.affinity is None):
        owners = affinity_owners(cluster)
        if queue and queue_name not in owners:
            return None
        owner = owners.get(queue_name if queue else ROOT)
    if owner and owner.affinity and any(owner.affinity):
        return eligible_among(cluster, NODE_GROUP, owner.affinity.allowed, among, owner)
    is_lenient = conf.plugins["nodegroup"].argument("strict") is False
    return eligible_among(cluster, NODE_GROUP, frozenset([None] if is_lenient else []), among, owner)


def conf_of(cluster: Cluster, queue: VolcanoQueue) -> SchedulerConf | None:
    """The configuration that places the queue's pods. The input may not have it."""
    scheduler = schedulers_by_name(cluster).get(queue.scheduler_name)
    return scheduler.conf if scheduler else None


@per_cluster
def affinity_owners(cluster: Cluster) -> Mapping[str, VolcanoQueue | None]:
    """For each queue, the nearest one on the way up that has an affinity. Left out where the input cannot say."""
    owners: dict[str, VolcanoQueue | None] = {ROOT: None}
    for queue in volcano_queues(cluster).top_down:
        if queue.affinity is not None:
            owners[queue.name] = queue
        elif queue.parent in owners:
            owners[queue.name] = owners[queue.parent]
    return owners


@per_cluster
def schedulers_by_name(cluster: Cluster) -> Mapping[str, Scheduler]:
    """What runs in place of a rejected file depends on the scheduler's past, so it counts as unknown."""
    usable = (each for each in schedulers(cluster) if each.conf and not each.conf.rejection)
    named = ((name, each) for each in usable for name in each.names)
    return {name: each for name, each in named if each.conf is conf_named(cluster, name)}


@per_cluster
def _visible_nodes(cluster: Cluster) -> Mapping[Scheduler, NodeSet]:
    return {scheduler: _selected_by(scheduler, all_nodes(cluster)) for scheduler in schedulers(cluster)}


def _selected_by(scheduler: Scheduler, nodes: NodeSet) -> NodeSet:
    """`--node-selector` takes `key:value` entries, of which any one is enough, and drops every other form."""
    entries = (entry for value, _ in scheduler.flags.get("node-selector", ()) for entry in value.split(","))
    pairs = [[part.strip() for part in entry.split(":")] for entry in entries if entry.count(":") == 1]
    return NodeSet.union([nodes.by_label(key).get(value, NodeSet()) for key, value in pairs]) if pairs else nodes
