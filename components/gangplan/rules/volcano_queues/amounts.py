"""Comparing and describing a queue's amounts, for the rules of this package."""

from collections.abc import Iterable, Iterator

from gangplan.findings import listing
from gangplan.kube.quantity import Resources, format_quantity
from gangplan.view.cluster import Cluster
from gangplan.view.queues import ROOT, VolcanoQueue, volcano_queues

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


def beyond_where_set(amounts: Resources, bound: Resources) -> list[str]:
    return sorted(name for name, amount in amounts.items() if name in bound and amount > bound[name])


def in_words(amounts: Resources, names: Iterable[str]) -> str:
    """`8 cpu and no nvidia.com/gpu`."""
    return listing(f"{format_quantity(name, amounts[name]) if name in amounts else 'no'} {name}" for name in names)


def legible_queues(cluster: Cluster) -> Iterator[VolcanoQueue]:
    return (queue for queue in volcano_queues(cluster).queues.values() if queue.is_legible)


def families(cluster: Cluster) -> Iterator[tuple[VolcanoQueue, list[VolcanoQueue]]]:
    """Each parent below root with its children, parents first."""
    tree = volcano_queues(cluster)
    for parent in tree.top_down:
        children = [child for child in tree.children(parent.name) if child.is_legible]
        if children and parent.name != ROOT and parent.is_legible:
            yield parent, children
