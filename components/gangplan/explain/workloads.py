"""Each workload's PodGroups, and whether it can ever start."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from gangplan.analysis.verdicts import object_verdict, of_empty_cluster
from gangplan.explain.evictions import Preemption
from gangplan.explain.present import Present, present_of, referenced_owner
from gangplan.explain.scheduler import SchedulerExplanation
from gangplan.kube.quantity import format_resources
from gangplan.usage import usage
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
class PodGroupSummary:
    count: int
    """How many like this one the object gets."""
    pods: Sequence[RoleSummary]
    """Of one of them."""
    pod_group: Mapping[str, Any]


@dataclass(eq=False)
class OwnerSummary:
    kind: str
    name: str


@dataclass(eq=False)
class WorkloadSummary:
    name: str
    namespace: str
    kind: str
    scheduler: str | None
    queue: str | None
    pods: Sequence[RoleSummary]
    pod_group: Mapping[str, Any] | None
    """The first of `pod_groups`."""
    pod_groups: Sequence[PodGroupSummary]
    verdict: str
    reasons: Sequence[str]
    preemption: Preemption | None
    now: Present | None = None
    """Only in a dump."""
    owner: OwnerSummary | None = None
    """Of a PodGroup or a pod, if a dump has it only as a reference."""


def describe_workload(cluster: Cluster, gangs: Sequence[Workload]) -> WorkloadSummary:
    """Of one object."""
    workload, verdict, made = gangs[0], object_verdict(cluster, gangs), pod_groups(cluster)
    groups = [PodGroupSummary(each.copies, _pods(each, 1), made[each].body) for each in gangs if each in made]
    owner = referenced_owner(cluster, workload)
    return WorkloadSummary(
        name=workload.name,
        namespace=workload.namespace,
        kind=workload.resource.id.kind,
        scheduler=workload.scheduler,
        queue=workload.queue.text or None,
        pods=[role for each in gangs for role in _pods(each, each.copies)],
        pod_group=groups[0].pod_group if groups else None,
        pod_groups=groups,
        verdict=verdict.answer,
        reasons=list(map(of_empty_cluster, verdict.reasons)) if usage(cluster).is_dump else verdict.reasons,
        preemption=_preemption(cluster, workload) if workload in made else None,
        now=present_of(cluster, workload),
        owner=OwnerSummary(owner.kind, owner.name) if owner else None,
    )


def _pods(workload: Workload, copies: int) -> list[RoleSummary]:
    return [RoleSummary(role.name, role.count * copies, format_resources(role.requests)) for role in workload.roles]


def _preemption(cluster: Cluster, workload: Workload) -> Preemption | None:
    scheduler = SchedulerExplanation.registered()[str(workload.scheduler)]
    return scheduler.preemption(cluster, workload, _priority(cluster, workload))


def _priority(cluster: Cluster, workload: Workload) -> int | None:
    if not workload.priority_class.text:
        return default_priority(cluster)
    known = priority_classes(cluster).get(workload.priority_class.text)
    return known.value if known else None
