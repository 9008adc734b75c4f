"""What a cluster's scheduling comes to: who gets what, where it runs, and who can evict whom."""

from collections.abc import Sequence
from dataclasses import dataclass

from gangplan.explain.evictions import Evictions
from gangplan.explain.focus import Focus
from gangplan.explain.queues import QueueSummary, describe_queue
from gangplan.explain.scheduler import SchedulerExplanation, SchedulerSummary
from gangplan.explain.topologies import TopologySummary, describe_topologies
from gangplan.explain.workloads import WorkloadSummary, describe_workload
from gangplan.view.cluster import Cluster
from gangplan.view.workloads import by_object

__all__ = ["Explanation", "Focus", "explain_cluster"]


@dataclass(eq=False)
class Explanation:
    """The fields of these dataclasses, in camelCase, are the JSON."""

    queues: Sequence[QueueSummary]
    topologies: Sequence[TopologySummary]
    workloads: Sequence[WorkloadSummary]
    evictions: Sequence[Evictions]
    schedulers: Sequence[SchedulerSummary]


def explain_cluster(cluster: Cluster, focus: Focus) -> Explanation:
    schedulers = [
        each for name, each in SchedulerExplanation.registered().items() if focus.uses(name) or not focus.is_narrowed
    ]
    return Explanation(
        [describe_queue(cluster, each.name, queue) for each in schedulers for queue in focus.queues[each.name]],
        [topology for each in schedulers for topology in describe_topologies(cluster, focus, each.name)],
        [describe_workload(cluster, gangs) for gangs in by_object(focus.workloads).values()],
        [evictions for each in schedulers for evictions in each.evictions(cluster, focus)],
        [summary for each in schedulers for summary in each.schedulers(cluster, focus)],
    )
