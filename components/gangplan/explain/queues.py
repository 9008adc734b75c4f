"""What each queue gets, and where."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from gangplan.kube.quantity import format_quantity, format_resources
from gangplan.schedulers.kai.analysis.eligible_nodes import kai_eligible_nodes
from gangplan.schedulers.kai.analysis.shares import kai_shares
from gangplan.schedulers.volcano.analysis.eligible_nodes import volcano_eligible_nodes
from gangplan.schedulers.volcano.analysis.shares import volcano_shares
from gangplan.schedulers.volcano.names import BASE_POLICY
from gangplan.schedulers.volcano.view.queues import VolcanoQueue
from gangplan.view.cluster import Cluster
from gangplan.view.queues import Queue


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
    node_selection: str | None


def describe_queues(cluster: Cluster, queues: Iterable[Queue]) -> list[QueueSummary]:
    return [_describe(cluster, queue) for queue in queues]


def _describe(cluster: Cluster, queue: Queue) -> QueueSummary:
    if isinstance(queue, VolcanoQueue):
        scheduler, policy = "volcano", queue.policy or BASE_POLICY
        share, eligible = volcano_shares(cluster)[queue.name], volcano_eligible_nodes(cluster, queue.name)
    else:
        scheduler, policy = "kai", None
        share, eligible = kai_shares(cluster)[queue.name], kai_eligible_nodes(cluster, queue.name)
    ceilings = {
        resource: Ceiling(
            format_quantity(resource, amount),
            set_by.name if set_by else None,
            format_quantity(resource, reserved) if reserved else None,
        )
        for resource, (amount, set_by, reserved) in sorted(share.ceilings.items())
    }
    return QueueSummary(
        name=queue.name,
        scheduler=scheduler,
        parent=queue.parent or None,
        policy=policy,
        guarantee=format_resources(share.guarantee),
        share=format_resources(share.share),
        ceiling=ceilings,
        enforced=share.enforced,
        nodes=eligible.count if eligible else None,
        node_selection=str(eligible.area) if eligible else None,
    )
