"""Which jobs wait, and what each asks for. Only for one that lacks pods is the owner read as a workload."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from decimal import Decimal

from gangplan.analysis.fit.gangs import Gang, Member
from gangplan.analysis.fit.shapes import PodShape
from gangplan.analysis.scheduler import SchedulerAnalysis
from gangplan.kube import kinds
from gangplan.kube.field import Field, Resource
from gangplan.kube.quantity import Resources, format_resources
from gangplan.usage import Job, usage
from gangplan.usage.owners import Owner, owners_of
from gangplan.usage.pods import is_submitted
from gangplan.usage.times import time_of
from gangplan.view.cluster import Cluster
from gangplan.view.declared_kinds import kinds_of
from gangplan.view.node_sets import all_nodes
from gangplan.view.scheduler import SchedulerView
from gangplan.view.workload import Role, Workload, namespace_of
from gangplan.view.workloads import pod_groups, rejections, workloads
from gangplan.why.model import State
from gangplan.why.requests import Request, request_of_pods
from gangplan.why.scheduler import SchedulerWhy

NO_GANG = Gang([], None, [])
_MOST_PODS = 100_000


def requests_in(cluster: Cluster) -> Iterator[Request]:
    """Of every job that waits, can grow, or is not submitted yet."""
    found = [request for job in usage(cluster).jobs if job.scheduler and (request := _request(job))]
    lacking = {each.job: each for each in found if each.short or not (each.job.pod_group or each.job.is_submitted)}
    yield from (each for each in found if each.job not in lacking)
    owners = _only_owners(cluster, lacking)
    by_object = {resource: job for job in lacking for resource in (job.pod_group, job.owners[-1].resource) if resource}
    for workload in (each for each in workloads(owners) if each.scheduler):
        job = by_object.get(workload.pod_group or workload.resource)
        if job and job.pod_group and job in lacking:
            yield from _completed(owners, lacking.pop(job), workload)
        elif not (job and job.is_submitted) and _is_unseen(cluster, workload):
            yield _of_owner(owners, _imagined(cluster, owners, workload), workload)
    for job, request in lacking.items():
        yield from _completed(owners, request, None) if job.pod_group else [request] * job.is_submitted


def _request(job: Job) -> Request | None:
    state = State.WAITING if job.is_submitted else State.NEW
    if not job.pod_group:
        return Request(job, state, NO_GANG, pods=job.pending) if job.pending else None
    if not job.pending and _wants_no_more(job):
        return None
    request = request_of_pods(job, state)
    return request if request.members or request.short else request_of_pods(job, State.GROWING)


def _wants_no_more(job: Job) -> bool:
    if not job.pods:
        return SchedulerWhy.registered()[str(job.scheduler)].has_run(job)
    return len(job.started) >= job.minimum or all(pod.is_terminating for pod in job.bound)


def _only_owners(cluster: Cluster, jobs: Collection[Job]) -> Cluster:
    """The cluster without its pods, and without the workloads that have all of theirs."""
    groups = {view.pod_group_kind for view in SchedulerView.registered().values()}
    of_jobs = {*kinds_of(cluster), *groups}
    others = [each for each in cluster.resources if each.id.group_kind not in of_jobs]
    kept = [job.pod_group for job in jobs] + [owner.resource for job in jobs for owner in job.owners]
    kept += (pod.resource for job in jobs if not job.is_submitted for pod in job.pending)
    if unseen := [each for kind in kinds_of(cluster) if kind != kinds.POD for each in cluster.of_kind(kind)]:
        firsts = (
            each for job in usage(cluster).jobs for each in (job.pod_group, *(pod.resource for pod in job.pods[:1]))
        )
        seen = {owner.resource for each in firsts if each for owner in owners_of(cluster, each)}
        kept += (each for each in unseen if each not in seen)
    is_wanted = (
        each for each in dict.fromkeys(kept) if each and not (each.id.group_kind == kinds.POD and is_submitted(each))
    )
    return replace(
        cluster,
        resources=[*others, *(each for each in is_wanted if each.id.group_kind in of_jobs)],
        nodes=list(all_nodes(cluster)),
    )


def _is_unseen(cluster: Cluster, workload: Workload) -> bool:
    """Whether it should have pods, and has neither those nor a PodGroup."""
    resource = workload.resource
    if not is_submitted(resource):
        return True
    is_idle = workload.is_finished or resource["spec"]["schedule"] or resource.metadata["deletionTimestamp"]
    return not (is_idle or workload.pod_group) and any(role.count for role in workload.roles)


def _imagined(cluster: Cluster, owners: Cluster, workload: Workload) -> Job:
    """The job that a workload would be."""
    group, kind = pod_groups(owners).get(workload), SchedulerView.registered()[str(workload.scheduler)].pod_group_kind
    joined = (
        each
        for each in cluster.of_kind(kind)
        if (namespace_of(each), each.name) == (workload.namespace, workload.joins)
    )
    resource = Resource(group.body) if group else next(joined, None)
    job = Job(cluster, workload.namespace, workload.scheduler, workload.joins, resource)
    job.owners = [Owner.of(workload.resource), *owners_of(cluster, workload.resource)]
    job.is_submitted, job.created = (
        is_submitted(workload.resource),
        time_of(workload.resource.metadata["creationTimestamp"]),
    )
    return job


def _completed(owners: Cluster, request: Request, workload: Workload | None) -> Iterator[Request]:
    """With the pods that have yet to be created."""
    job = request.job
    owner = workload if workload and workload.roles else None
    if owner and owner.is_finished:
        return
    if owner and not job.pods:
        yield _of_owner(owners, job, owner)
    elif not job.pods:
        yield _of_min_resources(request)
    else:
        will_grow = sum(role.count for role in owner.roles) >= job.minimum if owner else job.has_owner
        yield replace(request_of_pods(job, request.state, padded=will_grow), owner=owner)


def _of_owner(owners: Cluster, job: Job, workload: Workload) -> Request:
    state, reasons = State.WAITING if job.is_submitted else State.NEW, rejections(owners, workload)
    if (group := pod_groups(owners).get(workload)) is None:
        return Request(job, state, NO_GANG, reasons, owner=workload)
    reasons += workload.kind.obstacles(owners, workload, group)
    gang = SchedulerAnalysis.registered()[str(workload.scheduler)].gang(owners, workload, group, reasons)
    uncreated = [(member.role, member.count) for member in gang.members if member.count]
    return Request(job, state, gang, reasons, uncreated=uncreated, owner=workload)


def _of_min_resources(request: Request) -> Request:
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
    return replace(request, gang=Gang(members, request.gang.constraint, []), uncreated=uncreated)


def _equal_part(whole: Resources, index: int, parts: int) -> tuple[tuple[str, Decimal], ...]:
    steps = {name: Decimal("0.001") if name == "cpu" else Decimal(1) for name in whole if name != "pods"}
    return tuple(
        (name, step * (whole[name] // step // parts + ("/" in name and index < whole[name] % parts)))
        for name, step in steps.items()
    )
