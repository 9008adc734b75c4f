"""What a cluster's scheduling comes to: who gets what, where it runs, and who can evict whom."""

from collections.abc import Sequence
from dataclasses import dataclass

from gangplan.explain.evictions import Evictions, describe_evictions
from gangplan.explain.focus import Focus
from gangplan.explain.queues import QueueSummary, describe_queues
from gangplan.explain.schedulers import SchedulerSummary, describe_schedulers
from gangplan.explain.topologies import TopologySummary, describe_topologies
from gangplan.explain.workloads import WorkloadSummary, describe_workloads
from gangplan.view.cluster import Cluster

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
    return Explanation(
        describe_queues(cluster, focus.queues),
        describe_topologies(cluster, focus),
        describe_workloads(cluster, focus.workloads),
        describe_evictions(cluster, focus),
        describe_schedulers(cluster, focus),
    )
