"""What a change does to the jobs that run."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from gangplan.analysis.fit.ceilings import queue_or_ancestor
from gangplan.analysis.scheduler import SchedulerAnalysis
from gangplan.diff.figures import counted_as, enforced_ceilings
from gangplan.diff.model import Effect
from gangplan.usage import Job, usage
from gangplan.view.cluster import Cluster
from gangplan.view.queues import Queue, QueueTree
from gangplan.view.scheduler import SchedulerView
from gangplan.view.words import scarcest_first
from gangplan.why.words import amount_of, names_of, number

Outcome = tuple[Job, Effect, str]


def job_key(job: Job) -> tuple[str | None, ...]:
    """What identifies a job both before and after the change."""
    return job.scheduler, job.namespace, job.name, job.group_name


def on_running_jobs(old: Cluster, new: Cluster) -> Iterator[Outcome]:
    yield from _on_removed_nodes(old, new)
    for name, view in SchedulerView.registered().items():
        jobs = [job for job in usage(new).jobs if job.scheduler == name and job.bound]
        gone = view.queues(old).queues.keys() - view.queues(new).queues.keys()
        for job in (job for job in jobs if job.queue in gone):
            yield job, Effect.QUEUE_REMOVED, f"runs in queue {job.queue}, which is removed"
        yield from _over_limits(name, old, new, jobs)


def _on_removed_nodes(old: Cluster, new: Cluster) -> Iterator[Outcome]:
    """The jobs of any scheduler, except DaemonSets, whose pods are meant to go with their nodes."""
    gone = {node.name for node in old.nodes} - {node.name for node in new.nodes}
    for job in usage(new).jobs if gone else ():
        nodes = sorted(gone.intersection(pod.node for pod in job.bound))
        if nodes and job.kind != "DaemonSet":
            yield job, Effect.NODE_REMOVED, f"may lose its pods on {names_of(nodes)}, as the change removes such nodes"


def _over_limits(scheduler: str, old: Cluster, new: Cluster, jobs: Sequence[Job]) -> Iterator[Outcome]:
    """No scheduler picks one job as the excess, so all that hold the resource are named."""
    tree = SchedulerView.registered()[scheduler].queues(new)
    before, after = (SchedulerAnalysis.registered()[scheduler].shares(each) for each in (old, new))
    for name, below in _by_ancestor(tree, jobs).items():
        ceilings = enforced_ceilings(after[name])
        former = enforced_ceilings(before[name]) if name in before else {}
        for resource in scarcest_first(ceilings):
            most, names = ceilings[resource], counted_as(scheduler, resource)
            held = {job: amount for job in below if (amount := sum(job.held.get(each, 0) for each in names))}
            is_lower = resource not in former or most < former[resource]
            if is_lower and (whole := Decimal(sum(held.values()))) > most:
                excess = f"holds {amount_of(names[0], whole)} and may have {number(names[0], most)}"
                for job in held:
                    queue = queue_or_ancestor(job.queue, tree.queues[name])
                    yield job, Effect.OVER_LIMIT, f"exceeds a limit, though that alone stops no pod: {queue} {excess}"


def _by_ancestor(tree: QueueTree[Queue], jobs: Sequence[Job]) -> Mapping[str, Sequence[Job]]:
    """The jobs in and below each queue."""
    below = defaultdict(list)
    for job in (job for job in jobs if job.queue in tree.queues):
        for name in dict.fromkeys([job.queue, *(each.name for each in tree.ancestors(job.queue))]):
            below[name].append(job)
    return below
