"""KAI's queues, in base units."""

from dataclasses import dataclass, replace

from gangplan.kube.field import Field, Resource
from gangplan.kube.quantity import Resources, parse_quantity
from gangplan.schedulers.kai.names import KAI_QUEUE, KAI_UNITS, NO_BOUND
from gangplan.schedulers.kai.view.chart import with_those_of_chart
from gangplan.schedulers.kai.view.shards import is_in_flat_shard
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.queues import Queue, QueueTree


@dataclass(eq=False)
class KaiQueue(Queue):
    quota: Resources
    limit: Resources
    """Both by `cpu`, `memory` and `gpu`. What KAI calls -1 is left out here, and what it leaves out is 0."""

    @classmethod
    def of(cls, resource: Resource) -> "KaiQueue":
        spec = resource["spec"]
        parent = spec["parentQueue"].text
        return cls(resource, resource.name, parent, spec, _bounds(spec, "quota"), _bounds(spec, "limit"))


def _bounds(spec: Field, key: str) -> Resources:
    numbers = {name: parse_quantity(str(spec["resources"][name][key].value)) or 0 for name in KAI_UNITS}
    return {name: number * KAI_UNITS[name] for name, number in numbers.items() if number != NO_BOUND}


@per_cluster
def kai_queues(cluster: Cluster) -> QueueTree[KaiQueue]:
    resources = sorted(with_those_of_chart(cluster, KAI_QUEUE), key=lambda queue: queue.name)
    return QueueTree({resource.name: KaiQueue.of(resource) for resource in resources if resource.name})


@per_cluster
def kai_hierarchy(cluster: Cluster) -> QueueTree[KaiQueue]:
    """The tree as the shards see it. Without full hierarchy fairness, no queue has a parent of its own."""
    return QueueTree(
        {
            name: replace(queue, parent="") if is_in_flat_shard(cluster, queue.resource) else queue
            for name, queue in kai_queues(cluster).queues.items()
        }
    )


def is_dropped(cluster: Cluster, queue: KaiQueue) -> bool:
    """Without full hierarchy fairness, a shard takes a queue that names no parent for a department, and ignores it."""
    return not queue.spec["parentQueue"].text and is_in_flat_shard(cluster, queue.resource)
