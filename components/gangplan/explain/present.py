"""How each workload of a dump is doing now, as `why` sees it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from gangplan.kube.field import Resource
from gangplan.usage import Job, usage
from gangplan.usage.owners import Owner
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.workload import Workload
from gangplan.why import Answer, State, why_cluster
from gangplan.why.answers import answer_at_rest


@dataclass(eq=False)
class Present:
    state: State
    cause: str | None
    message: str


def present_of(cluster: Cluster, workload: Workload) -> Present | None:
    """Of several PodGroups, one that waits. None unless the input is a dump that says anything of it."""
    if not usage(cluster).is_dump:
        return None
    answers, jobs = _answers(cluster), _jobs(cluster).get(workload.resource, ())
    keys = [*((job.namespace, job.name, job.group_name) for job in jobs), (workload.namespace, workload.name, None)]
    answer = next((answers[key] for key in keys if key in answers), None)
    if not answer and (submitted := [job for job in jobs if job.is_submitted]):
        answer = answer_at_rest(max(submitted, key=lambda job: len(job.bound)))
    return Present(answer.state, answer.cause, answer.message) if answer else None


def referenced_owner(cluster: Cluster, workload: Workload) -> Owner | None:
    """The owner of a PodGroup or a pod, which the dump has only as a reference."""
    resource = workload.resource
    is_a_piece = resource.id.kind in ("PodGroup", "Pod") and usage(cluster).is_dump
    owners = (job.owners[-1] for job in (_jobs(cluster).get(resource, ()) if is_a_piece else ()) if job.has_owner)
    return next(owners, None)


@per_cluster
def _answers(cluster: Cluster) -> Mapping[tuple[str, str, str | None], Answer]:
    """By namespace, name and PodGroup. One that is not submitted has None."""
    why = why_cluster(cluster)
    answers = sorted((*why.growing, *why.workloads), key=lambda each: each.cause is not None)
    return {
        (each.namespace, each.name, None if each.state is State.NEW else each.pod_group or ""): each for each in answers
    }


@per_cluster
def _jobs(cluster: Cluster) -> Mapping[Resource, Sequence[Job]]:
    """By each object that stands for them."""
    jobs = defaultdict(list)
    for job in usage(cluster).jobs:
        for each in {job.pod_group, *(owner.resource for owner in job.owners), *(pod.resource for pod in job.pods)}:
            if each:
                jobs[each].append(job)
    return jobs
