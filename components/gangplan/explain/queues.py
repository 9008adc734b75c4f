"""What each queue gets, and where."""

from collections.abc import Mapping
from dataclasses import dataclass

from gangplan.analysis.scheduler import SchedulerAnalysis
from gangplan.explain.scheduler import SchedulerExplanation
from gangplan.kube.quantity import format_quantity, format_resources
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


def describe_queue(cluster: Cluster, scheduler: str, name: str) -> QueueSummary:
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
        share=format_resources(share.share),
        ceiling=ceilings,
        enforced=share.enforced,
        nodes=eligible.area.count_today if eligible and eligible.count is not None else None,
        max_nodes=eligible.count if eligible else None,
        node_selection=str(eligible.area) if eligible else None,
    )
