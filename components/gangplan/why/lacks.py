"""What a dump lacks, and the command that would fetch it."""

from collections.abc import Iterator, Sequence
from itertools import filterfalse

from gangplan.catalogue import product
from gangplan.kube import kinds
from gangplan.kube.kinds import GroupKind
from gangplan.usage import Job, usage
from gangplan.usage.pods import is_submitted
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.declared_kinds import kinds_of
from gangplan.view.priority_classes import priority_classes
from gangplan.view.scheduler import SchedulerView
from gangplan.why.hindrances import Hindrance
from gangplan.why.model import Cause
from gangplan.why.scheduler import SchedulerWhy, scheduler_of
from gangplan.why.words import gpus_in, names_of, told_apart


def fetching(arguments: str) -> str:
    return f"kubectl get {arguments} -o yaml"


def lacking(what: str, arguments: str) -> Hindrance:
    return Hindrance(
        Cause.UNKNOWN, f"cannot be judged: the dump lacks {what}", f"add what this prints: {fetching(arguments)}"
    )


def lacks_kind(cluster: Cluster, kind: GroupKind) -> bool:
    return not (cluster.of_kind(kind) or kind in cluster.listed)


def lacks(job: Job) -> Iterator[Hindrance]:
    """What no answer for this job can do without."""
    cluster, view = job.cluster, SchedulerView.registered()[str(job.scheduler)]
    if not cluster.nodes:
        yield lacking("the Nodes", "nodes")
    if _has_lost_its_pods(cluster) or (job.is_submitted and not job.group_name and lacks_kind(cluster, kinds.POD)):
        yield lacking("the Pods of all namespaces", "pods -A")
    if not job.pod_group and job.is_submitted and job.pending and lacks_kind(cluster, view.pod_group_kind):
        yield lacking("the PodGroups", f"{_plural(view.pod_group_kind)} -A")
    if lacks_kind(cluster, view.queue_kind):
        yield lacking("the Queues", _plural(view.queue_kind))


def notes(cluster: Cluster, jobs: Sequence[Job]) -> Iterator[str]:
    """What makes the answers for these jobs less sure."""
    if not (usage(cluster).is_dump or kinds.POD in cluster.listed) or lacks_kind(cluster, kinds.POD):
        yield f"the input has no pods of a running cluster, so its nodes count as empty: {fetching('pods -A')}"
    elif names := running_without_pods(cluster):
        yield f"the dump lacks the pods of {names_of(names)}, so more may be taken than it shows: {fetching('pods -A')}"
    for name, scheduler in SchedulerWhy.registered().items():
        view = SchedulerView.registered()[name]
        if cluster.of_kind(view.queue_kind) and lacks_kind(cluster, view.pod_group_kind):
            command = fetching(f"{_plural(view.pod_group_kind)} -A")
            yield f"the dump shows no PodGroup of {product(name).name}: {command}"
        if any(job.scheduler == name and job.pod_group and not scheduler.has_settings(job) for job in jobs):
            whose = f"{product(name).name}'s configuration"
            yield f"the dump lacks {whose}, so the usual one is assumed: {fetching(scheduler.settings)}"
    if unanswered := names_of(_sent_elsewhere(cluster)):
        schedulers = " or ".join(product(name).name for name in SchedulerWhy.registered())
        yield f"nothing in the input sends {unanswered} to {schedulers}, so it is not answered"
    yield from _not_answered(cluster)
    if any(job.priority_class and job.priority_class not in priority_classes(cluster) for job in jobs):
        yield f"a priority class is not in the dump, so the order of jobs may differ: {fetching('priorityclasses')}"
    if any(not job.pods for job in jobs) and lacks_kind(cluster, kinds.RESOURCE_QUOTA):
        yield f"the dump shows no ResourceQuota, which could refuse new pods: {fetching('resourcequotas -A')}"


def _not_answered(cluster: Cluster) -> Iterator[str]:
    jobs = usage(cluster).jobs
    if others := told_apart(job for job in jobs if not job.scheduler and job.is_submitted and gpus_in(job.wanted)):
        yield f"another scheduler has pods of {names_of(others)} that wait for GPUs, and they are not answered"
    manifests = {each for kind in kinds_of(cluster) for each in cluster.of_kind(kind) if not is_submitted(each)}
    twins = (job for job in jobs if manifests and job.is_submitted and job.has_owner)
    if names := names_of(told_apart(job for job in twins if job.owners[-1].resource in manifests)):
        yield f"the dump already has pods of {names}; give the manifest another name to ask about a new job"


def _sent_elsewhere(cluster: Cluster) -> Iterator[str]:
    """The workloads that are not submitted, and that go to no scheduler of ours."""
    for key, kind in kinds_of(cluster).items() if not cluster.from_spec else ():
        for resource in filterfalse(is_submitted, cluster.of_kind(key)):
            if not ((workload := kind.read(cluster, resource)) and workload.scheduler):
                yield f"{resource.id.kind} {resource.name}"


@per_cluster
def running_without_pods(cluster: Cluster) -> Sequence[str]:
    """The names of PodGroups whose pods were left out of the dump."""
    groups = (job.pod_group for job in usage(cluster).jobs if job.pod_group and not job.pods)
    return [each.name for each in groups if each["status"]["phase"].text == "Running"]


@per_cluster
def only_namespace(cluster: Cluster) -> str | None:
    """That of all the pods, if they may have been listed without `-A`."""
    namespaces = {job.namespace for job in usage(cluster).jobs}
    return namespaces.pop() if len(namespaces) == 1 and kinds.POD not in cluster.listed else None


@per_cluster
def _has_lost_its_pods(cluster: Cluster) -> bool:
    """Without any pod, a dump may be of an idle cluster, unless one of its PodGroups is past admission."""
    admitted = (job.is_submitted and not scheduler_of(job).awaits_admission(job) for job in usage(cluster).jobs)
    return kinds.POD in cluster.unread or (lacks_kind(cluster, kinds.POD) and any(admitted))


def _plural(kind: GroupKind) -> str:
    return f"{kind[1].lower()}s.{kind[0]}"
