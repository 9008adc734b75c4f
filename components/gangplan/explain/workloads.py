"""Each workload's PodGroup, and whether it can ever start."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from gangplan.analysis.verdicts import verdicts
from gangplan.explain.preemption import Preemption, preemption_of
from gangplan.kube.quantity import format_resources
from gangplan.view.cluster import Cluster
from gangplan.view.workload import Workload
from gangplan.view.workloads import pod_groups


@dataclass(eq=False)
class PodsSummary:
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
    pods: Sequence[PodsSummary]
    pod_group: Mapping[str, Any] | None
    verdict: str
    reasons: Sequence[str]
    preemption: Preemption | None


def describe_workloads(cluster: Cluster, workloads: Iterable[Workload]) -> list[WorkloadSummary]:
    return [_describe(cluster, workload) for workload in workloads]


def _describe(cluster: Cluster, workload: Workload) -> WorkloadSummary:
    pod_group, verdict = pod_groups(cluster).get(workload), verdicts(cluster)[workload]
    return WorkloadSummary(
        name=workload.name,
        namespace=workload.namespace,
        kind=workload.resource.id.kind,
        scheduler=workload.scheduler,
        queue=workload.queue.text or None,
        pods=[PodsSummary(pods.name, pods.count, format_resources(pods.requests)) for pods in workload.roles],
        pod_group=pod_group.body if pod_group else None,
        verdict=verdict.answer,
        reasons=verdict.reasons,
        preemption=preemption_of(cluster, workload),
    )
