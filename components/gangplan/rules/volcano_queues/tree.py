"""The shape of the queue tree."""

from gangplan.findings import Severity
from gangplan.rules.engine import Fault, Faults, rule
from gangplan.view.cluster import Cluster
from gangplan.view.queues import kai_queues, volcano_queues


@rule(
    "queue-parent-cycle",
    Severity.ERROR,
    summary="A queue is its own ancestor.",
    reason="Volcano's webhook lets in a loop that is made by moving a queue, and then hangs when it walks up the tree.",
    sources=["volcano:pkg/webhooks/admission/queues/validate/validate_queue.go"],
)
def parent_cycle(cluster: Cluster) -> Faults:
    for tree, key in ((volcano_queues(cluster), "parent"), (kai_queues(cluster), "parentQueue")):
        for name, queue in tree.queues.items():
            chain = [queue, *tree.ancestors(name)]
            if chain[-1].parent == name and name == min(each.name for each in chain):
                loop = " → ".join([*(each.name for each in chain), name])
                yield Fault(queue.spec[key], f"the parents go round in a circle: {loop}", "give one another parent")
