"""The check that hierarchical capacity makes of the whole tree, in the versions where failing it is fatal."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from gangplan.findings import Severity
from gangplan.kube.quantity import Resources, total
from gangplan.rules.amounts import beyond_where_set, in_words
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.schedulers.volcano.analysis.shares import nested_ceilings
from gangplan.schedulers.volcano.rules.queues.amounts import SUMMED, beyond, families
from gangplan.schedulers.volcano.rules.sources import CAPACITY_GO
from gangplan.schedulers.volcano.rules.wording import names_of
from gangplan.schedulers.volcano.view.deployments import conf_named
from gangplan.schedulers.volcano.view.queues import ROOT, VolcanoQueue, volcano_queues
from gangplan.view.cluster import Cluster
from gangplan.view.node_sets import all_nodes

_ON_EVERY_NODE = ("cpu", "memory", "pods", "ephemeral-storage")  # though a description of it may leave them out
_UNKNOWN = Decimal("Infinity")
_STOPS = "so the capacity plugin schedules nothing in any queue"


class _Bound(NamedTuple):
    amounts: Resources
    owner: str
    is_whole: bool = True
    """False when more may be inherited from nodes or queues that the input lacks."""

    def exceeded_by(self, amounts: Resources) -> list[str]:
        return beyond(amounts, self.amounts) if self.is_whole else beyond_where_set(amounts, self.amounts)


def is_fatal(cluster: Cluster) -> bool:
    conf, volcano = conf_named(cluster), cluster.releases["volcano"]
    return conf is not None and conf.provides("capacity", "Hierarchy") and volcano.has("fatal-hierarchy-check")


@rule(
    "hierarchy-stops-scheduling",
    Severity.ERROR,
    summary="A queue has more than its parent, or than the cluster, on a version where that stops every queue.",
    reason="Before v1.14, hierarchical capacity checks the whole tree in each cycle, with the cluster's size as root. "
    "After one failure it admits and places nothing, and only logs why.",
    sources=[CAPACITY_GO],
)
def hierarchy_stops_scheduling(cluster: Cluster) -> Findings:
    if not is_fatal(cluster):
        return
    tops = [queue for queue in volcano_queues(cluster).children(ROOT) if queue.has_valid_amounts]
    limits = {ROOT: _of_root(cluster, "capability")}
    yield from _check_family(cluster, tops, limits[ROOT], {key: _of_root(cluster, key) for key in SUMMED})
    for parent, children in families(cluster):
        limits[parent.name] = _inherited(cluster, parent, limits.get(parent.parent, _Bound({}, "", is_whole=False)))
        sums = {key: _Bound(_summand(cluster, parent, key), f"queue {parent.name}") for key in SUMMED}
        yield from _check_family(cluster, children, limits[parent.name], sums)


def _of_root(cluster: Cluster, key: str) -> _Bound:
    root = volcano_queues(cluster).queues.get(ROOT)
    if root and cluster.releases["volcano"].has("root-capability") and any(root.counted(key).values()):
        return _Bound(root.counted(key), "queue root")
    today = all_nodes(cluster).today  # a scheduler that has stopped does not wait for an autoscaler
    if key == "guarantee" or not today:
        return _Bound({}, "", is_whole=False)
    return _Bound({**dict.fromkeys(_ON_EVERY_NODE, _UNKNOWN), **today.capacity}, "the cluster")


def _inherited(cluster: Cluster, queue: VolcanoQueue, above: _Bound) -> _Bound:
    owner = f"queue {queue.name}"
    if cluster.releases["volcano"].has("inherited-device-limits"):
        return _Bound({**above.amounts, **queue.limits}, owner, above.is_whole)
    left_out = Decimal(0) if above.is_whole else _UNKNOWN
    return _Bound({name: above.amounts.get(name, left_out) for name in ("cpu", "memory")} | dict(queue.limits), owner)


def _summand(cluster: Cluster, queue: VolcanoQueue, key: str) -> Resources:
    if key == "guarantee" or not cluster.releases["volcano"].has("clamped-deserved"):
        return queue.counted(key)
    ceilings = nested_ceilings(cluster).get(queue.name, {})
    most = {**all_nodes(cluster).capacity, **{name: ceiling.amount for name, ceiling in ceilings.items()}}
    deserved = {name: min(amount, most.get(name, amount)) for name, amount in queue.counted(key).items()}
    raised = {name: max(amount, deserved.get(name, amount)) for name, amount in queue.counted("guarantee").items()}
    return {name: amount for name, amount in (deserved | raised).items() if amount > 0}


def _check_family(
    cluster: Cluster, children: Sequence[VolcanoQueue], limit: _Bound, sums: Mapping[str, _Bound]
) -> Findings:
    word = cluster.word("capability")
    for child in children:
        if names := limit.exceeded_by(child.limits):
            asked, has = in_words(child.limits, names), in_words(limit.amounts, names)
            message = f"queue {child.name} has a {word} of {asked} and {limit.owner} has {has}, {_STOPS}"
            fix = f"keep the {word} within what {limit.owner} has, or run Volcano v1.14 or later"
            yield FindingAt(child.written("capability")[names[0]], message, fix)
    for key, bound in sums.items():
        parts = {child: _summand(cluster, child, key) for child in children}
        summed = total(parts.values())
        if names := bound.exceeded_by(summed):
            givers = [child for child, part in parts.items() if names[0] in part]
            has = f"{bound.owner} has {in_words(bound.amounts, names)}"
            message = f"the {key} amounts of {names_of(givers)} come to {in_words(summed, names)} and {has}, {_STOPS}"
            yield FindingAt(givers[-1].written(key)[names[0]], message, f"lower them, or give {bound.owner} as much")
            return  # a guarantee raises the deserved amount, so the second sum would only repeat the first
