"""How Volcano compares the amounts of queues, and whose can be compared."""

from collections.abc import Iterator

from gangplan.kube.quantity import Resources
from gangplan.schedulers.volcano.view.queues import ROOT, VolcanoQueue, volcano_queues
from gangplan.view.cluster import Cluster

SUMMED = ("guarantee", "deserved")
"""The amounts that add up over the children of a queue."""


def beyond(amounts: Resources, bound: Resources) -> list[str]:
    """Volcano's usual comparison. What the bound leaves out is 0, and a device that it leaves out fails even at 0."""
    present = {*bound, "cpu", "memory"}
    return sorted(name for name, amount in amounts.items() if amount > bound.get(name, 0) or name not in present)


def valid_queues(cluster: Cluster) -> Iterator[VolcanoQueue]:
    return (queue for queue in volcano_queues(cluster).queues.values() if queue.has_valid_amounts)


def families(cluster: Cluster) -> Iterator[tuple[VolcanoQueue, list[VolcanoQueue]]]:
    """Each parent below root with its children, parents first."""
    tree = volcano_queues(cluster)
    for parent in tree.top_down:
        children = [child for child in tree.children(parent.name) if child.has_valid_amounts]
        if children and parent.name != ROOT and parent.has_valid_amounts:
            yield parent, children
