"""What a cluster's scheduling comes to: who gets what, where it runs, and who can evict whom."""

from collections.abc import Sequence
from dataclasses import dataclass

from gangplan.explain.demand import Asked, DemandSummary, describe_demand, divide
from gangplan.explain.evictions import Evictions
from gangplan.explain.focus import Focus
from gangplan.explain.queues import QueueSummary, describe_queues
from gangplan.explain.rivals import among_rivals
from gangplan.explain.scheduler import SchedulerExplanation, SchedulerSummary
from gangplan.explain.topologies import TopologySummary, describe_topologies
from gangplan.explain.workloads import WorkloadSummary, describe_workload
from gangplan.view.cluster import Cluster
from gangplan.view.workloads import by_object

__all__ = ["Asked", "Explanation", "Focus", "explain_cluster"]


@dataclass(eq=False)
class Explanation:
    """The fields of these dataclasses, in camelCase, are the JSON."""

    queues: Sequence[QueueSummary]
    topologies: Sequence[TopologySummary]
    workloads: Sequence[WorkloadSummary]
    evictions: Sequence[Evictions]
    schedulers: Sequence[SchedulerSummary]
    demand: Sequence[DemandSummary] = ()


def explain_cluster(cluster: Cluster, focus: Focus, asked: Asked | None = None) -> Explanation:
    schedulers = [
        each for name, each in SchedulerExplanation.registered().items() if focus.uses(name) or not focus.is_narrowed
    ]
    divided = divide(cluster, asked or Asked())
    return Explanation(
        [queue for each in schedulers for queue in describe_queues(cluster, focus, each.name, divided.get(each.name))],
        [topology for each in schedulers for topology in describe_topologies(cluster, focus, each.name)],
        [describe_workload(cluster, gangs) for gangs in by_object(focus.workloads).values()],
        [among_rivals(cluster, each.name, found) for each in schedulers for found in each.evictions(cluster, focus)],
        [summary for each in schedulers for summary in each.schedulers(cluster, focus)],
        [summary for name, each in divided.items() for summary in describe_demand(cluster, focus, name, each)],
    )
