"""What the webhook checks in a queue by itself."""

import re
from collections.abc import Iterator
from decimal import Decimal
from math import ceil

from gangplan.catalogue import Release
from gangplan.findings import Severity
from gangplan.kube.quantity import Resources
from gangplan.rules.amounts import beyond_where_set, in_words
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.schedulers.volcano.names import MAX_QUEUE_WEIGHT
from gangplan.schedulers.volcano.rules.queues.admission.flags import webhook_flag
from gangplan.schedulers.volcano.rules.queues.amounts import WEBHOOK, beyond, valid_queues
from gangplan.schedulers.volcano.view.queues import AMOUNTS, ROOT, VolcanoQueue, is_counted, volcano_queues
from gangplan.view.cluster import Cluster
from gangplan.view.origins import is_from_server

_PATH, _WEIGHTS = "volcano.sh/hierarchy", "volcano.sh/hierarchy-weights"
_NUMBER = re.compile(r"\+?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?", re.ASCII)


@rule(
    "queue-amounts-out-of-order",
    Severity.ERROR,
    summary="A queue's guarantee, deserved amount and capability are not in rising order.",
    reason="From v1.13 the webhook wants guarantee <= deserved <= capability. A resource that deserved leaves out "
    "counts as 0, and up to v1.14.1 so does one that capability leaves out.",
    sources=[WEBHOOK],
)
def amounts_out_of_order(cluster: Cluster) -> Findings:
    for queue in valid_queues(cluster) if cluster.releases["volcano"].has("ordered-amounts") else ():
        for lower, upper, names in _comparisons(queue, cluster.releases["volcano"]):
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
    sources=[WEBHOOK],
)
def amount_invalid(cluster: Cluster) -> Findings:
    for queue in volcano_queues(cluster).queues.values():
        for key in filter(queue.amounts, AMOUNTS):
            for name, complaint, fix in _invalid(_validated(queue, key, cluster.releases["volcano"])):
                at = queue.written(key)[name]
                yield FindingAt(
                    at, f"queue {queue.name} has {at.text} {name} under {cluster.word(key)}, {complaint}", fix
                )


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
    sources=[WEBHOOK],
)
def root_protected(cluster: Cluster) -> Findings:
    root = volcano_queues(cluster).queues.get(ROOT)
    if not root or is_from_server(root.resource) or not cluster.releases["volcano"].has("protected-root"):
        return
    keys = [key for key in AMOUNTS if root.amounts(key)]
    if keys and webhook_flag(cluster, "enable-root-queue-protection") != "false":
        message = f"{cluster.releases['volcano']} refuses a change to the {keys[0]} of queue root"
        yield FindingAt(root.written(keys[0]), message, "put the amounts on a top queue of your own, below root")


@rule(
    "queue-hierarchy-annotations-invalid",
    Severity.ERROR,
    summary="A queue's path and weights for hierarchical drf do not fit together.",
    reason="The webhook wants one positive weight for each part of the path, and no path that lies above another's.",
    sources=[WEBHOOK],
)
def hierarchy_annotations_invalid(cluster: Cluster) -> Findings:
    queues = volcano_queues(cluster).queues.values()
    annotated = [(queue, notes) for queue in queues if (notes := queue.resource.annotations).has_any(_PATH, _WEIGHTS)]
    paths = {queue: _from_root(notes[_PATH].text) for queue, notes in annotated}
    below = {path[:depth]: queue for queue, path in paths.items() for depth in range(1, len(path))}
    for queue, notes in annotated:
        path, weights = notes[_PATH].text, notes[_WEIGHTS].text
        are_positive = all(_NUMBER.fullmatch(each) and float(each) > 0 for each in weights.split("/"))
        if (path or weights) and (path.count("/") != weights.count("/") or not are_positive):
            message = f"queue {queue.name} has the path '{path}' and the weights '{weights}'"
            fix = f"give {_WEIGHTS} one number above 0 for each part of {_PATH}"
            yield FindingAt(notes[_WEIGHTS] or notes[_PATH], message, fix)
        elif path and (other := below.get(paths[queue])):
            message = f"the path {path} of queue {queue.name} lies above that of queue {other.name}"
            yield FindingAt(notes[_PATH], message, f"give it a leaf of its own, such as {path}/{queue.name}")


def _from_root(path: str) -> tuple[str, ...]:
    return tuple((path if path.startswith(ROOT) else f"{ROOT}/{path}").split("/", maxsplit=100))
