"""Which jobs wait. Only for one that lacks pods is the owner read as a workload, since that takes far longer."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from gangplan.kube import kinds
from gangplan.kube.field import Resource
from gangplan.usage import Job, usage
from gangplan.usage.owners import Owner, owners_of
from gangplan.usage.pods import is_submitted
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.declared_kinds import kinds_of
from gangplan.view.node_sets import all_nodes
from gangplan.view.scheduler import pod_group_kinds
from gangplan.view.workload import Workload
from gangplan.view.workloads import workloads
from gangplan.why.blocks import suspension
from gangplan.why.requests import Request, request_of_pods
from gangplan.why.scheduler import scheduler_of
from gangplan.why.uncreated import imagined_job, request_of_min_resources, request_of_owner

_POD_COUNTS = ("active", "replicas", "readyReplicas", "succeeded")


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
            request = lacking.pop(job)
            if not workload.is_finished:
                yield _completed(owners, request, workload if workload.roles else None)
        elif not (job and job.is_submitted) and _is_yet_to_start(workload):
            new = imagined_job(cluster, owners, workload)
            if not new.is_submitted or suspension(new) or (new.namespace, new.name) not in _unseen_owners(cluster):
                yield request_of_owner(owners, new, workload)
    yield from (_completed(owners, request, None) for job, request in lacking.items() if job.pod_group)


def _request(job: Job) -> Request | None:
    if not job.pod_group:
        return Request.without_gang(job) if job.pending else None
    if not job.pending and _wants_no_more(job):
        return None
    request = request_of_pods(job)
    return request if request.members or request.short else request_of_pods(job, one_more=True)


def _wants_no_more(job: Job) -> bool:
    if job.started and len(job.started) >= job.minimum:
        return True
    is_over = all(pod.is_terminating for pod in job.bound) if job.pods else scheduler_of(job).has_run(job)
    return is_over and not suspension(job)


def _completed(owners: Cluster, request: Request, owner: Workload | None) -> Request:
    """With the pods that have yet to be created."""
    job = request.job
    if owner and not job.has_owner and len(makers := {role.template.resource for role in owner.roles}) == 1:
        job.owners = [*job.owners, Owner.of(makers.pop())]  # its pods name a PodGroup that it does not own
    if not (job.pending or job.started):
        return request_of_owner(owners, job, owner) if owner else request_of_min_resources(request)
    will_grow = sum(role.count for role in owner.roles) >= job.minimum if owner else job.has_owner
    return request_of_pods(job, padded=will_grow)


def _only_owners(cluster: Cluster, lacking: Collection[Job]) -> Cluster:
    """The cluster without its pods, and without the workloads that have all of theirs."""
    of_jobs = {*kinds_of(cluster), *pod_group_kinds()}
    kept = [job.pod_group for job in lacking]
    kept += (owner.resource for job in lacking for owner in job.owners if owner.kind != "Pod")
    kept += (pod.resource for job in lacking if not job.is_submitted for pod in job.pending)
    wanted = {*kept, *_without_jobs(cluster)}
    resources = [each for each in cluster.resources if each in wanted or each.id.group_kind not in of_jobs]
    return replace(cluster, resources=resources, nodes=list(all_nodes(cluster)))


def _without_jobs(cluster: Cluster) -> set[Resource]:
    """The workloads that own no pod and no PodGroup."""
    found = {each for kind in kinds_of(cluster) if kind != kinds.POD for each in cluster.of_kind(kind)}
    for job in usage(cluster).jobs if found else ():
        for each in filter(None, (job.pod_group, *(pod.resource for pod in job.pods))):
            found.difference_update(owner.resource for owner in owners_of(cluster, each))
    return found


@per_cluster
def _unseen_owners(cluster: Cluster) -> set[tuple[str, str]]:
    """By namespace, the names that an owner could have above a child of its own which the dump lacks."""
    tops = ((job.namespace, job.name.split("-")) for job in usage(cluster).jobs if job.owners[-1].resource is None)
    return {(namespace, "-".join(words[:count])) for namespace, words in tops for count in range(1, len(words))}


def _is_yet_to_start(workload: Workload) -> bool:
    """For one of which the dump shows neither pods nor a PodGroup."""
    resource = workload.resource
    if not is_submitted(resource):
        return True
    if resource.id.group_kind in workload.kind.patterns:
        return False
    has_pods = workload.is_running or any(resource["status"][key].integer(0) for key in _POD_COUNTS)
    is_idle = workload.is_finished or resource["spec"]["schedule"] or resource.metadata["deletionTimestamp"]
    is_live = not (is_idle or workload.pod_group) and any(role.count for role in workload.roles)
    return is_live and (not has_pods or resource["spec"]["suspend"].boolean(False))
