"""What each queue gets, and where."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal

from gangplan.analysis.demand.allotments import busy_divisions
from gangplan.analysis.scheduler import SchedulerAnalysis
from gangplan.explain.demand import Divided
from gangplan.explain.focus import Focus
from gangplan.explain.scheduler import SchedulerExplanation
from gangplan.kube.quantity import Resources, format_quantity, format_resources, total
from gangplan.usage import QueueUse, usage
from gangplan.view.cluster import Cluster
from gangplan.view.scheduler import SchedulerView


@dataclass(eq=False)
class Ceiling:
    amount: str
    set_by: str | None
    """The queue whose limit it comes from, or None for the size of the cluster."""
    reserved: str | None
    """What the guarantees of other queues take off that limit."""


@dataclass(eq=False)
class Reasons:
    gets: str
    at_least: str


@dataclass(eq=False)
class QueueSummary:
    name: str
    scheduler: str
    parent: str | None
    policy: str | None
    guarantee: Mapping[str, str]
    share: Mapping[str, str]
    ceiling: Mapping[str, Ceiling]
    enforced: bool | None
    nodes: int | None
    """Today."""
    max_nodes: int | None
    """Once every pool has grown to its `max`."""
    node_selection: str | None
    used: Mapping[str, str] | None = None
    waiting: Mapping[str, str] | None = None
    """Both only for a dump, and with the queues below it."""
    demand: Mapping[str, int] | None = None
    gets: Mapping[str, int] | None = None
    at_least: Mapping[str, int] | None = None
    reasons: Mapping[str, Reasons] | None = None
    """These four only for a demand, and by Kubernetes' name for each kind of GPU."""


def describe_queues(cluster: Cluster, focus: Focus, scheduler: str, divided: Divided | None) -> Iterator[QueueSummary]:
    if not focus.queues[scheduler]:
        return
    busy, uses = _busy_shares(cluster, scheduler), _uses(cluster, scheduler)
    for name in focus.queues[scheduler]:
        summary = _describe(cluster, scheduler, name, busy.get(name, {}))
        if usage(cluster).is_dump:
            summary.used = format_resources(total(use.held for use in uses[name]))
            summary.waiting = format_resources(total(use.wanted for use in uses[name]))
        by_resource = divided.by_resource if divided else {}
        if parts := {resource: each.queues[name] for resource, each in by_resource.items() if name in each.queues}:
            summary.demand = {resource: each.demand for resource, each in parts.items()}
            summary.gets = {resource: each.gets for resource, each in parts.items()}
            summary.at_least = {resource: each.at_least for resource, each in parts.items()}
            summary.reasons = {key: Reasons(each.why_it_gets, each.why_at_least) for key, each in parts.items()}
        yield summary


def _describe(cluster: Cluster, scheduler: str, name: str, gpus: Resources) -> QueueSummary:
    queue = SchedulerView.registered()[scheduler].queues(cluster).queues[name]
    analysis = SchedulerAnalysis.registered()[scheduler]
    share, eligible = analysis.shares(cluster)[name], analysis.eligible_nodes(cluster, name)
    ceilings = {
        resource: Ceiling(
            format_quantity(resource, amount),
            set_by.name if set_by else None,
            format_quantity(resource, reserved) if reserved else None,
        )
        for resource, (amount, set_by, reserved) in sorted(share.ceilings.items())
    }
    return QueueSummary(
        name=name,
        scheduler=scheduler,
        parent=queue.parent or None,
        policy=SchedulerExplanation.registered()[scheduler].policy(cluster, name),
        guarantee=format_resources(share.guarantee),
        share=format_resources({**share.share, **gpus}),
        ceiling=ceilings,
        enforced=share.enforced,
        nodes=eligible.area.count_today if eligible and eligible.count is not None else None,
        max_nodes=eligible.count if eligible else None,
        node_selection=str(eligible.area) if eligible else None,
    )


def _busy_shares(cluster: Cluster, scheduler: str) -> Mapping[str, Resources]:
    """Each queue's share of the GPUs that the nodes really have, by the scheduler's names for them."""
    shares = SchedulerAnalysis.registered()[scheduler].shares(cluster)
    word = SchedulerExplanation.registered()[scheduler].queue_resource
    found = defaultdict(list)
    for resource, division in busy_divisions(cluster)[scheduler].items():
        for name, gpus in division.shares.items():
            is_stated = word(resource) in shares[name].share
            if shares[name].enforced is not None and (is_stated or (gpus and shares[name].plugin)):
                found[name].append({word(resource): Decimal(gpus)})
    return {name: total(each) for name, each in found.items()}


def _uses(cluster: Cluster, scheduler: str) -> Mapping[str, list[QueueUse]]:
    tree, uses = SchedulerView.registered()[scheduler].queues(cluster), defaultdict(list)
    for (owner, name), use in usage(cluster).queues.items():
        for each in {name, *(above.name for above in tree.ancestors(name))} if owner == scheduler else ():
            uses[each].append(use)
    return uses
