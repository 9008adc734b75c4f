"""What Volcano's webhook refuses in a Queue. The ids of these rules start with `queue-`."""

import re
from collections.abc import Iterator
from decimal import Decimal
from math import ceil

from gangplan.catalogue import Release
from gangplan.findings import Severity, listing
from gangplan.kube.quantity import Resources, total
from gangplan.rules.amounts import beyond_where_set, in_words
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.rules.parents import missing_parents
from gangplan.schedulers.volcano.names import MAX_QUEUE_WEIGHT
from gangplan.schedulers.volcano.rules.queues.amounts import SUMMED, beyond, families, valid_queues
from gangplan.schedulers.volcano.view.queues import AMOUNTS, ROOT, VolcanoQueue, is_counted, volcano_queues
from gangplan.view.cluster import Cluster
from gangplan.view.containers import deployed_containers, flag_value
from gangplan.view.origins import is_from_server

_PATH, _WEIGHTS = "volcano.sh/hierarchy", "volcano.sh/hierarchy-weights"
_NUMBER = re.compile(r"\+?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?", re.ASCII)
_MAX_DEPTH = 5
_WEBHOOK = "volcano:pkg/webhooks/admission/queues/validate/validate_queue.go"


@rule(
    "queue-amounts-out-of-order",
    Severity.ERROR,
    summary="A queue's guarantee, deserved amount and capability are not in rising order.",
    reason="From v1.13 the webhook wants guarantee <= deserved <= capability. A resource that deserved leaves out "
    "counts as 0, and up to v1.14.1 so does one that capability leaves out.",
    sources=[_WEBHOOK],
)
def amounts_out_of_order(cluster: Cluster) -> Findings:
    volcano = cluster.releases["volcano"]
    for queue in valid_queues(cluster) if volcano.has("ordered-amounts") else ():
        for lower, upper, names in _comparisons(queue, volcano):
            if names:
                yield out_of_order(cluster, queue, lower, upper, names)
                break


def _comparisons(queue: VolcanoQueue, volcano: Release) -> Iterator[tuple[str, str, list[str]]]:
    if not volcano.has("omitted-capability-is-zero"):
        yield "deserved", "capability", beyond_where_set(queue.deserved, queue.capability)
        yield "guarantee", "capability", beyond_where_set(queue.guarantee, queue.capability)
        missing = queue.guarantee.keys() - queue.deserved.keys()
        yield "guarantee", "deserved", sorted({*missing, *beyond_where_set(queue.guarantee, queue.deserved)})
        return
    for lower, upper in (("deserved", "capability"), ("guarantee", "capability"), ("guarantee", "deserved")):
        if queue.amounts(upper) or (upper == "deserved" and volcano.has("guarantee-needs-deserved")):
            yield lower, upper, beyond(_whole_pods(queue.counted(lower)), _whole_pods(queue.counted(upper)))


def _whole_pods(amounts: Resources) -> Resources:
    return {name: Decimal(ceil(amount)) if name == "pods" else amount for name, amount in amounts.items()}


def out_of_order(cluster: Cluster, queue: VolcanoQueue, lower: str, upper: str, names: list[str]) -> FindingAt:
    low, high, word = queue.amounts(lower), queue.amounts(upper), cluster.word(upper)
    message = f"queue {queue.name} has {in_words(low, names)} under {lower}, but {in_words(high, names)} under {word}"
    at = queue.written(upper if names[0] in high else lower)[names[0]]
    return FindingAt(at, message, f"set {word} to at least {in_words(low, names)}, or lower {lower}")


@rule(
    "queue-amount-invalid",
    Severity.ERROR,
    summary="A queue has a negative amount, or a part of a device.",
    reason="From v1.13 the webhook refuses a negative amount, and from v1.14 a part of a device. "
    "On Volcano, -1 does not mean unlimited.",
    sources=[_WEBHOOK],
)
def amount_invalid(cluster: Cluster) -> Findings:
    for queue in volcano_queues(cluster).queues.values():
        for key in filter(queue.amounts, AMOUNTS):
            for name, why, fix in _invalid(_validated(queue, key, cluster.releases["volcano"])):
                at = queue.written(key)[name]
                yield FindingAt(at, f"queue {queue.name} has {at.text} {name} under {cluster.word(key)}, {why}", fix)


def _validated(queue: VolcanoQueue, key: str, volcano: Release) -> Resources:
    if volcano.has("valid-amounts"):
        return queue.amounts(key)
    # A webhook that only orders the amounts still finds a negative one to be below an empty guarantee.
    is_ordered = volcano.has("ordered-amounts") and key != "guarantee"
    return {name: amount for name, amount in queue.counted(key).items() if amount < 0} if is_ordered else {}


def _invalid(amounts: Resources) -> Iterator[tuple[str, str, str]]:
    for name, amount in amounts.items():
        is_device = "/" in name and "kubernetes.io/" not in name and is_counted(name)
        if amount < 0:
            yield name, "which is negative", "write 0 or more; for no bound, leave the resource out"
        elif amount != int(amount) and (is_device or name == "pods"):
            yield name, "which is not a whole number", "round it up or down"


@rule(
    "queue-weight-out-of-range",
    Severity.ERROR,
    summary="A queue's weight is negative or above 65535.",
    reason="The CRD allows 1 to 65535, whichever plugin shares out the cluster.",
    sources=["volcano:config/crd/volcano/bases/scheduling.volcano.sh_queues.yaml"],
)
def weight_out_of_range(cluster: Cluster) -> Findings:
    for queue in volcano_queues(cluster).queues.values():
        if not 0 <= (weight := queue.written_weight) <= MAX_QUEUE_WEIGHT:
            fix = f"use 1 to {MAX_QUEUE_WEIGHT}; only the ratios between queues matter"
            yield FindingAt(queue.spec["weight"], f"queue {queue.name} has the weight {weight}", fix)


@rule(
    "queue-spec-missing",
    Severity.ERROR,
    summary="A Volcano queue has no spec.",
    reason="The webhook patches its defaults into the spec of a new queue, and the request fails when there is none.",
    sources=["volcano:pkg/webhooks/admission/queues/mutate/mutate_queue.go"],
)
def spec_missing(cluster: Cluster) -> Findings:
    for name, queue in volcano_queues(cluster).queues.items():
        is_bare = not queue.spec and queue.resource.raw.keys() <= {"apiVersion", "kind", "metadata", "spec"}
        if is_bare and name not in cluster.releases["volcano"].product.queues and not is_from_server(queue.resource):
            yield FindingAt(queue.spec, f"queue {name} has no spec, so Volcano cannot create it", "add spec: {}")


@rule(
    "queue-root-protected",
    Severity.ERROR,
    summary="A manifest gives the root queue amounts.",
    reason="The scheduler creates root without any, and from v1.14.2 the webhook refuses to change them.",
    sources=[_WEBHOOK],
)
def root_protected(cluster: Cluster) -> Findings:
    root = volcano_queues(cluster).queues.get(ROOT)
    if not root or is_from_server(root.resource) or not cluster.releases["volcano"].has("protected-root"):
        return
    keys = [key for key in AMOUNTS if root.amounts(key)]
    if keys and _webhook_flag(cluster, "enable-root-queue-protection") != "false":
        message = f"{cluster.releases['volcano']} refuses a change to the {keys[0]} of queue root"
        yield FindingAt(root.written(keys[0]), message, "put the amounts on a top queue of your own, below root")


@rule(
    "queue-hierarchy-annotations-invalid",
    Severity.ERROR,
    summary="A queue's path and weights for hierarchical drf do not fit together.",
    reason="The webhook wants one positive weight for each part of the path, and no path that lies above another's.",
    sources=[_WEBHOOK],
)
def hierarchy_annotations_invalid(cluster: Cluster) -> Findings:
    queues = volcano_queues(cluster).queues.values()
    annotated = [queue for queue in queues if queue.resource.annotations.has_any(_PATH, _WEIGHTS)]
    paths = {queue: _from_root(queue.resource.annotations[_PATH].text) for queue in annotated}
    below = {path[:depth]: queue for queue, path in paths.items() for depth in range(1, len(path))}
    for queue in annotated:
        annotations = queue.resource.annotations
        path, weights = annotations[_PATH].text, annotations[_WEIGHTS].text
        are_positive = all(_NUMBER.fullmatch(each) and float(each) > 0 for each in weights.split("/"))
        if (path or weights) and (path.count("/") != weights.count("/") or not are_positive):
            message = f"queue {queue.name} has the path '{path}' and the weights '{weights}'"
            fix = f"give {_WEIGHTS} one number above 0 for each part of {_PATH}"
            yield FindingAt(annotations[_WEIGHTS] or annotations[_PATH], message, fix)
        elif path and (other := below.get(paths[queue])):
            message = f"the path {path} of queue {queue.name} lies above that of queue {other.name}"
            yield FindingAt(annotations[_PATH], message, f"give it a leaf of its own, such as {path}/{queue.name}")


def _from_root(path: str) -> tuple[str, ...]:
    return tuple((path if path.startswith(ROOT) else f"{ROOT}/{path}").split("/", maxsplit=100))


@rule(
    "queue-parent-missing",
    Severity.ERROR,
    summary="A Volcano queue's parent does not exist.",
    reason="The webhook refuses the queue. "
    "If the parent goes later, hierarchical capacity stops scheduling every queue.",
    sources=[_WEBHOOK],
)
def parent_missing(cluster: Cluster) -> Findings:
    return missing_parents(cluster, volcano_queues(cluster), "parent", cluster.releases["volcano"].product.queues, ROOT)


@rule(
    "queue-too-deep",
    Severity.ERROR,
    summary="A queue is too many levels below root.",
    reason="From v1.14.2 the webhook allows five levels, unless its flag --max-queue-depth says otherwise.",
    sources=[_WEBHOOK],
)
def too_deep(cluster: Cluster) -> Findings:
    flag = _webhook_flag(cluster, "max-queue-depth") or ""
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
    sources=[_WEBHOOK],
)
def children_above_parent(cluster: Cluster) -> Findings:
    falls_back = cluster.releases["volcano"].has("children-within-capability")
    for parent, children in families(cluster) if cluster.releases["volcano"].has("tree-admission") else ():
        for key in SUMMED:
            bound = "capability" if falls_back and not parent.amounts(key) else key
            if falls_back and not parent.amounts(bound):
                continue
            summed = total(child.counted(key) for child in children)
            if names := beyond(summed, parent.counted(bound)):
                givers = listing(child.name for child in children if child.amounts(key).keys() & names)
                asked, word = in_words(summed, names), cluster.word(bound)
                has = f"{parent.name} has {in_words(parent.amounts(bound), names)} under {word}"
                message = f"the children of queue {parent.name} ({givers}) have {asked} under {key}, but {has}"
                fix = f"set {word} on {parent.name} to at least {asked}, or lower theirs"
                yield FindingAt(parent.written(bound)[names[0]], message, fix)


@rule(
    "queue-capability-above-ancestor",
    Severity.ERROR,
    summary="A queue's capability is above that of a queue above it.",
    reason="From v1.14.2 the webhook compares it with the nearest ancestor that limits the resource. In v1.14.0 and "
    "v1.14.1 it compares it with the parent, and what the parent leaves out counts as 0.",
    sources=[_WEBHOOK],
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
                has = f"that of {above.name} above it has {in_words(above.capability, names)}"
                word, asked = cluster.word("capability"), in_words(wanted, names)
                message = f"queue {child.name} has a {word} of {asked}, but {has}"
                fix = f"lower it, or set the {word} of {above.name} to at least {asked}"
                yield FindingAt(child.written("capability")[names[0]], message, fix)


def _webhook_flag(cluster: Cluster, flag: str) -> str | None:
    """If its Deployment is in the input."""
    return next(filter(None, (flag_value(each, flag) for each in deployed_containers(cluster))), None)
