"""Each workload's PodGroup, and whether it can ever start."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from gangplan.analysis.verdicts import verdicts
from gangplan.explain.evictions import Preemption
from gangplan.explain.scheduler import SchedulerExplanation
from gangplan.kube.quantity import format_resources
from gangplan.view.cluster import Cluster
from gangplan.view.priority_classes import default_priority, priority_classes
from gangplan.view.workload import Workload
from gangplan.view.workloads import pod_groups


@dataclass(eq=False)
class RoleSummary:
    name: str
    count: int
    requests: Mapping[str, str]
    """Of one pod."""


@dataclass(eq=False)
class WorkloadSummary:
    name: str
    namespace: str
    kind: str
    scheduler: str | None
    queue: str | None
    pods: Sequence[RoleSummary]
    pod_group: Mapping[str, Any] | None
    verdict: str
    reasons: Sequence[str]
    preemption: Preemption | None


def describe_workload(cluster: Cluster, workload: Workload) -> WorkloadSummary:
    pod_group, verdict = pod_groups(cluster).get(workload), verdicts(cluster)[workload]
    return WorkloadSummary(
        name=workload.name,
        namespace=workload.namespace,
        kind=workload.resource.id.kind,
        scheduler=workload.scheduler,
        queue=workload.queue.text or None,
        pods=[RoleSummary(role.name, role.count, format_resources(role.requests)) for role in workload.roles],
        pod_group=pod_group.body if pod_group else None,
        verdict=verdict.answer,
        reasons=verdict.reasons,
        preemption=_preemption(cluster, workload) if pod_group else None,
    )


def _preemption(cluster: Cluster, workload: Workload) -> Preemption | None:
    scheduler = SchedulerExplanation.registered()[str(workload.scheduler)]
    return scheduler.preemption(cluster, workload, _priority(cluster, workload))


def _priority(cluster: Cluster, workload: Workload) -> int | None:
    if not workload.priority_class.text:
        return default_priority(cluster)
    known = priority_classes(cluster).get(workload.priority_class.text)
    return known.value if known else None
