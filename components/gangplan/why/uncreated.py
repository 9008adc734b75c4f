"""What a job will need whose pods do not exist yet."""

from collections import Counter
from dataclasses import replace
from decimal import Decimal

from gangplan.analysis.fit.gangs import Gang, Member
from gangplan.analysis.fit.shapes import PodShape
from gangplan.analysis.scheduler import SchedulerAnalysis
from gangplan.kube.field import Field, Resource
from gangplan.kube.quantity import Resources, format_resources
from gangplan.usage import Job
from gangplan.usage.owners import Owner, owners_of
from gangplan.usage.pods import is_submitted
from gangplan.usage.times import time_of
from gangplan.view.cluster import Cluster
from gangplan.view.scheduler import SchedulerView
from gangplan.view.workload import Role, Workload, namespace_of
from gangplan.view.workloads import pod_groups, rejections
from gangplan.why.requests import Request

_MOST_PODS = 100_000
_ASSUMED = "the dump shows neither its pods nor their template, so they are taken to be equal parts of minResources"


def imagined_job(cluster: Cluster, owners: Cluster, workload: Workload) -> Job:
    """The job that a workload would be. `owners` is the part of the cluster that the workload was read from."""
    resource, place = workload.resource, (workload.namespace, workload.joins)
    existing = cluster.of_kind(SchedulerView.registered()[str(workload.scheduler)].pod_group_kind)
    joined = (each for each in existing if (namespace_of(each), each.name) == place)
    group = Resource(made.body) if (made := pod_groups(owners).get(workload)) else next(joined, None)
    job = Job(cluster, workload.namespace, workload.scheduler, workload.joins, group)
    job.owners = [Owner.of(resource), *owners_of(cluster, resource)]
    job.is_submitted, job.created = is_submitted(resource), time_of(resource.metadata["creationTimestamp"])
    return job


def request_of_owner(owners: Cluster, job: Job, workload: Workload) -> Request:
    request, reasons = Request.without_gang(job), rejections(owners, workload)
    if (group := pod_groups(owners).get(workload)) is None:
        return replace(request, reasons=reasons)
    reasons += workload.kind.obstacles(owners, workload, group)
    gang = SchedulerAnalysis.registered()[str(workload.scheduler)].gang(owners, workload, group, reasons)
    uncreated = [(member.role, member.count) for member in gang.members if member.count]
    return replace(request, gang=gang, reasons=reasons, uncreated=uncreated, copies=workload.copies)


def request_of_min_resources(request: Request) -> Request:
    """Its pods are taken to be alike, with whole GPUs, and to tolerate any taint."""
    job, members = request.job, []
    assert job.pod_group
    counts = Counter(_equal_part(job.wanted, index, job.minimum) for index in range(min(job.minimum, _MOST_PODS)))
    for amounts, count in counts.items():
        container = {"resources": {"requests": format_resources(dict(amounts))}}
        template = {"spec": {"containers": [container], "tolerations": [{"operator": "Exists"}]}}
        role = Role(job.name, Field(job.pod_group, ("spec", "minResources"), template), count)
        members.append(Member(role, PodShape.of(role), count, count))
    uncreated = [(member.role, member.count) for member in members]
    gang, reasons = Gang(members, request.gang.constraint, []), [*request.reasons, _ASSUMED]
    return replace(request, gang=gang, reasons=reasons, uncreated=uncreated)


def _equal_part(whole: Resources, index: int, parts: int) -> tuple[tuple[str, Decimal], ...]:
    """Devices that are left over go to the first pods."""
    steps = {name: Decimal("0.001") if name == "cpu" else Decimal(1) for name in whole if name != "pods"}
    return tuple(
        (name, step * (int(whole[name] / step) // parts + ("/" in name and index < int(whole[name]) % parts)))
        for name, step in steps.items()
    )
