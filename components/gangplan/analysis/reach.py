"""The nodes that a queue may use. Selectors, taints and the size of a pod narrow this further."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property

from gangplan.kube import keys
from gangplan.kube.schedulers import BASE_SCHEDULER
from gangplan.records import record
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.node_sets import NodeSet, all_nodes
from gangplan.view.queues import (
    DEFAULT,
    ROOT,
    Queue,
    VolcanoQueue,
    is_dropped,
    kai_hierarchy,
    kai_queues,
    volcano_queues,
)
from gangplan.view.scheduler_conf import SchedulerConf
from gangplan.view.schedulers import Scheduler, conf_named, schedulers
from gangplan.view.shards import node_pool_key, pool_of


@record
class Area:
    """The nodes with one of some values for a label. Queues with the same area share one object."""

    label: str
    values: frozenset[str | None] | None
    """None for any node. Among the values, None stands for the nodes without the label."""
    among: NodeSet

    @cached_property
    def parts(self) -> Sequence[NodeSet]:
        """Disjoint, and shared with other areas, so cheaper to count than `nodes`."""
        if self.values is None:
            return [self.among]
        index = self.among.by_label(self.label)
        return [index[value] for value in sorted(self.values, key=repr) if value in index]

    @cached_property
    def nodes(self) -> NodeSet:
        return NodeSet.union(self.parts)

    def __str__(self) -> str:
        if not self.values:
            return "any node" if self.values is None else "no node"
        if named := sorted(value for value in self.values if value is not None):
            return f"nodes with {self.label}={' or '.join(named)}"
        return f"nodes without {self.label}"


@record
class Reach:
    area: Area
    set_by: Queue | None
    """The queue, or the ancestor, whose affinity or node pool decides."""
    has_nodes: bool
    """Whether the input has any nodes to count."""

    @property
    def is_nowhere(self) -> bool:
        """No node could ever qualify, whatever the cluster has."""
        return self.area.values == frozenset()

    @property
    def is_unlabelled_only(self) -> bool:
        return self.area.values == frozenset([None])

    @property
    def nodes(self) -> NodeSet | None:
        return self.area.nodes if self.has_nodes or self.is_nowhere else None

    @property
    def count(self) -> int | None:
        return sum(map(len, self.area.parts)) if self.has_nodes or self.is_nowhere else None


def volcano_reach(cluster: Cluster, queue_name: str) -> Reach | None:
    """None when the input lacks the queue, its scheduler's configuration, or an ancestor that it may inherit from."""
    queue = volcano_queues(cluster).queues.get(queue_name)
    scheduler = schedulers_by_name(cluster).get(queue.scheduler_name if queue else BASE_SCHEDULER)
    if scheduler is None or scheduler.conf is None:
        return None
    conf, among = scheduler.conf, _visible_nodes(cluster)[scheduler]
    if not conf.provides("nodegroup", "Predicate"):
        return _reach(cluster, keys.NODE_GROUP, None, among, None)
    if queue is None and (queue_name != DEFAULT or ("Queue", DEFAULT) in cluster.external):
        return None
    owner = queue
    if conf.provides("nodegroup", "Hierarchy") and (queue is None or queue.affinity is None):
        owners = affinity_owners(cluster)
        if queue and queue_name not in owners:
            return None
        owner = owners.get(queue_name if queue else ROOT)
    if owner and owner.affinity and any(owner.affinity):
        return _reach(cluster, keys.NODE_GROUP, owner.affinity.allowed, among, owner)
    is_lenient = conf.plugins["nodegroup"].argument("strict") is False
    return _reach(cluster, keys.NODE_GROUP, frozenset([None] if is_lenient else []), among, owner)


def kai_reach(cluster: Cluster, queue_name: str) -> Reach | None:
    """None when the input lacks the queue, unless it is one that KAI's chart makes."""
    key, queue = node_pool_key(cluster), kai_queues(cluster).queues.get(queue_name)
    if queue is None and queue_name not in cluster.kai.product.queues:
        return None
    if queue and is_dropped(cluster, queue):
        return _reach(cluster, key, frozenset(), all_nodes(cluster), queue)
    if stranger := ancestors_in_other_pools(cluster).get(queue_name):
        return _reach(cluster, key, frozenset(), all_nodes(cluster), stranger)
    pool = pool_of(cluster, queue.resource) if queue else None
    is_undivided = pool is None and set(all_nodes(cluster).by_label(key)) <= {None}
    return _reach(cluster, key, None if is_undivided else frozenset([pool]), all_nodes(cluster), queue)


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


def _reach(
    cluster: Cluster, label: str, values: frozenset[str | None] | None, among: NodeSet, set_by: Queue | None
) -> Reach:
    return Reach(_shared_areas(cluster)(label, values, among), set_by, bool(cluster.nodes))


@per_cluster
def _shared_areas(cluster: Cluster) -> Callable[..., Area]:
    return cache(Area)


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
