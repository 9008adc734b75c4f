"""The quota, limit and weight that a KAI queue has for each resource."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from gangplan.findings import Severity, listing
from gangplan.kube.field import Field
from gangplan.rules.amounts import in_words
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.schedulers.kai.names import KAI_UNITS, NO_BOUND
from gangplan.schedulers.kai.view.queues import KaiQueue, kai_queues
from gangplan.view.cluster import Cluster
from gangplan.view.node_sets import all_nodes

PROPORTION = "kai:pkg/scheduler/plugins/proportion/proportion.go"
_KEYS = ("quota", "limit", "overQuotaWeight")


class _Plausible(NamedTuple):
    """The least that anyone would mean, in KAI's own unit."""

    unit: str
    least: int
    per_gpu: int
    example: str


_PLAUSIBLE = {
    "cpu": _Plausible("millicores", 500, 200, "for 8 cores write 8000"),
    "memory": _Plausible("megabytes", 500, 500, "for 64Gi write 68720"),
}
_BYTES_FROM = 10**9  # a petabyte in KAI's megabytes


def has_valid_amounts(queue: KaiQueue) -> bool:
    """Whether its resources hold only known keys and numbers. Anything else is a finding of its own."""
    resources = queue.spec["resources"].raw
    return isinstance(resources, dict) and all(
        name in KAI_UNITS
        and isinstance(settings or {}, dict)
        and all(key in _KEYS and _number(queue.spec["resources"][name][key]) is not None for key in settings or {})
        for name, settings in resources.items()
    )


def _number(field: Field) -> float | None:
    value = field.value
    return value if type(value) in (int, float) else None


def _valid_queues(cluster: Cluster) -> Iterator[tuple[KaiQueue, Field]]:
    return (
        (queue, queue.spec["resources"]) for queue in kai_queues(cluster).queues.values() if has_valid_amounts(queue)
    )


@rule(
    "kai-resources-missing",
    Severity.ERROR,
    summary="A KAI queue has no resources.",
    reason="KAI's webhook refuses a queue without spec.resources.",
    sources=["kai:pkg/admission/webhook/queuehooks/queue_validator.go"],
)
def resources_missing(cluster: Cluster) -> Findings:
    known = cluster.releases["kai"].product.kinds["Queue"].fields["spec"].fields.keys()
    for queue in kai_queues(cluster).queues.values():
        if not queue.spec["resources"] and queue.spec.entries().keys() <= known:
            fix = "give cpu, gpu and memory each a quota, a limit and an overQuotaWeight"
            yield FindingAt(queue.spec, f"queue {queue.name} has no resources", fix)


@rule(
    "kai-limit-omitted",
    Severity.ERROR,
    summary="A KAI queue leaves out a resource or its limit.",
    reason="A limit that is left out is 0, not unlimited. "
    "No pod that requests the resource starts in the queue or below it.",
    sources=["kai:pkg/scheduler/plugins/proportion/capacity_policy/max_allowed_check.go"],
)
def limit_omitted(cluster: Cluster) -> Findings:
    for queue, resources in _valid_queues(cluster):
        if omitted := [name for name in KAI_UNITS if not resources[name]["limit"]]:
            message = f"queue {queue.name} has no limit for {listing(omitted)}, which KAI reads as a limit of 0"
            fix = f"set limit: -1 under {listing(omitted)} for no limit, or limit: 0 if that is meant"
            may_be_meant = omitted == ["gpu"] and queue.quota.get("gpu") == 0
            yield FindingAt(resources[omitted[0]], message, fix, Severity.WARNING if may_be_meant else None)


@rule(
    "kai-amount-negative",
    Severity.ERROR,
    summary="A KAI queue has a negative number that does not mean unlimited.",
    reason="Only a quota or limit of exactly -1 is special. Other negative amounts block the queue, and a weight "
    "is taken as it is.",
    sources=[PROPORTION],
)
def amount_negative(cluster: Cluster) -> Findings:
    for queue, resources in _valid_queues(cluster):
        for name, key in ((name, key) for name in KAI_UNITS for key in _KEYS):
            at, is_weight = resources[name][key], key == "overQuotaWeight"
            if (number := _number(at) or 0) < 0 and (is_weight or number != NO_BOUND):
                fix = "write 0 or more" if is_weight else "write -1 for unlimited, or 0 or more"
                is_harmless = name == "memory" and not is_weight  # KAI raises it to -1
                message = f"queue {queue.name} has the {name} {cluster.word(key)} {at.text}"
                yield FindingAt(at, message, fix, Severity.WARNING if is_harmless else None)


@rule(
    "kai-unit-mistaken",
    Severity.WARNING,
    summary="A KAI queue's CPU or memory looks written in the wrong unit.",
    reason="KAI counts CPU in millicores and memory in megabytes. 64 meant as cores is a thousand times too small.",
    sources=[PROPORTION],
)
def unit_mistaken(cluster: Cluster) -> Findings:
    for queue, resources in _valid_queues(cluster):
        for name, plausible in _PLAUSIBLE.items():
            if at := next(_implausible(cluster, resources, name), None):
                key = cluster.word(str(at.path[-1]))
                message = f"queue {queue.name} has {at.text} {plausible.unit} of {name} under {key}"
                fix = "give it a unit such as Gi" if cluster.from_spec else f"use {plausible.unit}: {plausible.example}"
                yield FindingAt(at, message, fix)


def _implausible(cluster: Cluster, resources: Field, name: str) -> Iterator[Field]:
    for key in ("quota", "limit"):
        at = resources[name][key]
        number, gpus = _number(at) or 0, _number(resources["gpu"][key]) or 0
        if cluster.from_spec:  # its amounts are quantities, so only bare bytes can be a typo
            is_wrong = name == "memory" and 0 < number < 1
        elif name == "memory" and number >= _BYTES_FROM:
            is_wrong = Decimal(number) * KAI_UNITS[name] > all_nodes(cluster).capacity.get(name, 0)
        else:
            is_wrong = 0 < number < max(_PLAUSIBLE[name].least, _PLAUSIBLE[name].per_gpu * gpus)
        if is_wrong:
            yield at


@rule(
    "kai-weight-omitted",
    Severity.WARNING,
    summary="A KAI queue may go over its quota, but has no overQuotaWeight.",
    reason="A weight that is left out is 0. "
    "The queue gets no share of the surplus, so all that it borrows can be reclaimed.",
    sources=["kai:pkg/scheduler/plugins/proportion/resource_division/resource_division.go"],
)
def weight_omitted(cluster: Cluster) -> Findings:
    for queue, resources in _valid_queues(cluster):
        borrows = [name for name, quota in queue.quota.items() if name not in queue.limit or queue.limit[name] > quota]
        if omitted := [name for name in borrows if not resources[name]["overQuotaWeight"]]:
            message = (
                f"queue {queue.name} has no overQuotaWeight for {listing(omitted)}, so it has no share of the surplus"
            )
            yield FindingAt(resources[omitted[0]], message, "set overQuotaWeight: 1, or 0 if that is meant")


@rule(
    "kai-quota-above-limit",
    Severity.WARNING,
    summary="A KAI queue's quota is above its limit.",
    reason="The limit holds, so part of the quota can never be used.",
    sources=[PROPORTION],
)
def quota_above_limit(cluster: Cluster) -> Findings:
    for queue, resources in _valid_queues(cluster):
        limited = (name for name, limit in queue.limit.items() if resources[name]["limit"] and limit >= 0)
        if names := [name for name in limited if queue.quota.get(name, 0) > queue.limit[name]]:
            word = cluster.word("quota")
            message = (
                f"queue {queue.name} has {in_words(queue.quota, names)} under {word}, "
                f"but a limit of {in_words(queue.limit, names)}"
            )
            yield FindingAt(resources[names[0]]["limit"], message, f"raise the limit, or lower {word}")
