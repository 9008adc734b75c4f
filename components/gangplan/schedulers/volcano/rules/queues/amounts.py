"""Comparing and describing a queue's amounts, for the rules of this package."""

from collections.abc import Iterator

from gangplan.kube.quantity import Resources
from gangplan.schedulers.volcano.view.queues import ROOT, VolcanoQueue, volcano_queues
from gangplan.view.cluster import Cluster

WEBHOOK = "volcano:pkg/webhooks/admission/queues/validate/validate_queue.go"
CAPACITY = "volcano:pkg/scheduler/plugins/capacity/capacity.go"
PROPORTION = "volcano:pkg/scheduler/plugins/proportion/proportion.go"


def beyond(amounts: Resources, bound: Resources) -> list[str]:
    """Volcano's usual comparison. What the bound leaves out is 0, and a device that it leaves out fails even at 0."""
    always_present = ("cpu", "memory")
    return sorted(
        name
        for name, amount in amounts.items()
        if amount > bound.get(name, 0) or (name not in bound and name not in always_present)
    )


def valid_queues(cluster: Cluster) -> Iterator[VolcanoQueue]:
    return (queue for queue in volcano_queues(cluster).queues.values() if queue.has_valid_amounts)


def families(cluster: Cluster) -> Iterator[tuple[VolcanoQueue, list[VolcanoQueue]]]:
    """Each parent below root with its children, parents first."""
    tree = volcano_queues(cluster)
    for parent in tree.top_down:
        children = [child for child in tree.children(parent.name) if child.has_valid_amounts]
        if children and parent.name != ROOT and parent.has_valid_amounts:
            yield parent, children
