"""What the webhook checks between a queue and those above it."""

from gangplan.findings import Severity, listing
from gangplan.kube.quantity import total
from gangplan.rules.amounts import beyond_where_set, in_words
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.rules.parents import missing_parents
from gangplan.schedulers.volcano.rules.queues.admission.flags import webhook_flag
from gangplan.schedulers.volcano.rules.queues.amounts import WEBHOOK, beyond, families
from gangplan.schedulers.volcano.view.queues import ROOT, VolcanoQueue, volcano_queues
from gangplan.view.cluster import Cluster

_MAX_DEPTH = 5


@rule(
    "queue-parent-missing",
    Severity.ERROR,
    summary="A Volcano queue's parent does not exist.",
    reason="The webhook refuses the queue. "
    "If the parent goes later, hierarchical capacity stops scheduling every queue.",
    sources=[WEBHOOK],
)
def parent_missing(cluster: Cluster) -> Findings:
    return missing_parents(cluster, volcano_queues(cluster), "parent", cluster.releases["volcano"].product.queues, ROOT)


@rule(
    "queue-too-deep",
    Severity.ERROR,
    summary="A queue is too many levels below root.",
    reason="From v1.14.2 the webhook allows five levels, unless its flag --max-queue-depth says otherwise.",
    sources=[WEBHOOK],
)
def too_deep(cluster: Cluster) -> Findings:
    flag = webhook_flag(cluster, "max-queue-depth") or ""
    most = int(flag) if flag.isdecimal() and len(flag) < 10 else _MAX_DEPTH
    depths = {ROOT: 0}
    for queue in volcano_queues(cluster).top_down if cluster.releases["volcano"].has("depth-limit") else ():
        if queue.name != ROOT:
            depths[queue.name] = depths.get(queue.parent, 1) + 1  # a parent outside the input is at least at level 1
        if depths[queue.name] == most + 1:
            message = f"queue {queue.name} is {most + 1} levels below root, and the webhook allows {most}"
            yield FindingAt(queue.spec["parent"], message, "give it a parent higher up")


@rule(
    "queue-children-above-parent",
    Severity.ERROR,
    summary="The guarantees or deserved amounts of a queue's children add up to more than its own.",
    reason="From v1.14 the webhook holds both sums to the parent's. What the parent leaves out counts as 0, not as "
    "unlimited.",
    sources=[WEBHOOK],
)
def children_above_parent(cluster: Cluster) -> Findings:
    falls_back = cluster.releases["volcano"].has("children-within-capability")
    for parent, children in families(cluster) if cluster.releases["volcano"].has("tree-admission") else ():
        for key in ("guarantee", "deserved"):
            bound = "capability" if falls_back and not parent.amounts(key) else key
            if falls_back and not parent.amounts(bound):
                continue
            summed = total(child.counted(key) for child in children)
            if names := beyond(summed, parent.counted(bound)):
                givers = listing(child.name for child in children if child.amounts(key).keys() & names)
                message = (
                    f"the children of queue {parent.name} ({givers}) have {in_words(summed, names)} under {key}, "
                    f"but {parent.name} has {in_words(parent.amounts(bound), names)} under {cluster.word(bound)}"
                )
                fix = (
                    f"set {cluster.word(bound)} on {parent.name} to at least {in_words(summed, names)}, or lower theirs"
                )
                yield FindingAt(parent.written(bound)[names[0]], message, fix)


@rule(
    "queue-capability-above-ancestor",
    Severity.ERROR,
    summary="A queue's capability is above that of a queue above it.",
    reason="From v1.14.2 the webhook compares it with the nearest ancestor that limits the resource. In v1.14.0 and "
    "v1.14.1 it compares it with the parent, and what the parent leaves out counts as 0.",
    sources=[WEBHOOK],
)
def capability_above_ancestor(cluster: Cluster) -> Findings:
    is_strict = cluster.releases["volcano"].has("omitted-capability-is-zero")
    limiters: dict[str, dict[str, VolcanoQueue]] = {}
    for parent, children in families(cluster) if cluster.releases["volcano"].has("tree-admission") else ():
        own = {name: parent for name, amount in parent.counted("capability").items() if amount > 0}
        nearest = limiters[parent.name] = limiters.get(parent.parent, {}) | own
        bound = {name: queue.capability[name] for name, queue in nearest.items()}
        for child in children:
            wanted = child.counted("capability")
            if names := beyond(wanted, parent.counted("capability")) if is_strict else beyond_where_set(wanted, bound):
                above = parent if is_strict else nearest[names[0]]
                names = [name for name in names if is_strict or nearest[name] is above]
                word = cluster.word("capability")
                message = (
                    f"queue {child.name} has a {word} of {in_words(wanted, names)}, "
                    f"but that of {above.name} above it has {in_words(above.capability, names)}"
                )
                fix = f"lower it, or set the {word} of {above.name} to at least {in_words(wanted, names)}"
                yield FindingAt(child.written("capability")[names[0]], message, fix)
