"""The demand that the user asks about, and how each scheduler divides the GPUs under it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from gangplan.analysis.demand.allotments import Demand, Division, busy_divisions, divisions, full_demand, gpu_resources
from gangplan.analysis.scheduler import SchedulerAnalysis
from gangplan.analysis.shares import NOTHING
from gangplan.explain.focus import Focus, require
from gangplan.explain.scheduler import SchedulerExplanation
from gangplan.findings import UnusableInputError, listing
from gangplan.kube.quantity import Resources, total
from gangplan.usage import Job, usage
from gangplan.view.cluster import Cluster
from gangplan.view.scheduler import SchedulerView
from gangplan.view.words import amount_of

_ASSUMPTION = "The figures assume pods of one GPU that start one by one, and that nothing but GPUs runs short."


@dataclass(eq=False)
class Asked:
    """What `--demand` says."""

    is_all_busy: bool = False
    gpus: Mapping[str, int] = field(default_factory=dict)
    """By queue. These come before all else."""


@dataclass(eq=False)
class LoanSummary:
    lender: str
    borrower: str
    gpus: int


@dataclass(eq=False)
class DemandSummary:
    scheduler: str
    resource: str | None
    """None when the input has no nodes with GPUs."""
    about: str
    loans: Sequence[LoanSummary]
    notes: Sequence[str]


@dataclass(eq=False)
class Divided:
    about: str
    by_resource: Mapping[str, Division]


def divide(cluster: Cluster, asked: Asked) -> Mapping[str, Divided]:
    """By scheduler. Empty if nothing is asked and the input is no dump."""
    _require_leaves(cluster, asked)
    if not (asked.is_all_busy or asked.gpus or usage(cluster).is_dump):
        return {}
    return {scheduler: _divided(cluster, scheduler, asked) for scheduler in SchedulerView.registered()}


def describe_demand(cluster: Cluster, focus: Focus, scheduler: str, divided: Divided) -> Iterator[DemandSummary]:
    if not (shown := set(focus.queues[scheduler])):
        return
    if not divided.by_resource:
        yield DemandSummary(scheduler, None, divided.about, (), ["The input has no nodes with GPUs to divide."])
    for resource, division in divided.by_resource.items():
        loans = division.loans(busy_divisions(cluster)[scheduler][resource].shares)
        summaries = [LoanSummary(*each) for each in loans if each.lender in shown or each.borrower in shown]
        notes = [*division.notes, *_outside_queues(cluster, scheduler, resource), _ASSUMPTION]
        yield DemandSummary(scheduler, resource, divided.about, summaries, notes)


def _divided(cluster: Cluster, scheduler: str, asked: Asked) -> Divided:
    if asked.is_all_busy and not asked.gpus:
        return Divided("every queue asks for all GPUs", busy_divisions(cluster)[scheduler])
    others: Demand = {}
    pinned: Demand = {}
    if asked.is_all_busy:
        others, about = full_demand(cluster, scheduler), "the other queues ask for all GPUs"
    elif usage(cluster).is_dump:
        others = _of_dump(cluster, scheduler, lambda job: True)
        is_pinned = SchedulerExplanation.registered()[scheduler].is_held_to_quota
        pinned = _of_dump(cluster, scheduler, lambda job: job.queue not in asked.gpus and is_pinned(job))
        about = "what runs and waits in the other queues" if asked.gpus else "what runs and waits"
    else:
        about = "the other queues are idle"
    named = {name: _of_each_kind(cluster, scheduler, name, gpus) for name, gpus in asked.gpus.items()}
    by_resource = divisions(cluster, scheduler, {**others, **named}, pinned)
    return Divided(f"as given; {about}" if named else about, by_resource)


def _of_dump(cluster: Cluster, scheduler: str, counts: Callable[[Job], bool]) -> Demand:
    return {
        name: total(each for job in use.jobs if counts(job) for each in (job.held, job.wanted))
        for (owner, name), use in usage(cluster).queues.items()
        if owner == scheduler
    }


def _outside_queues(cluster: Cluster, scheduler: str, resource: str) -> Iterator[str]:
    others = (job for job in usage(cluster).jobs if job.scheduler != scheduler or not job.queue)
    if gpus := sum((job.held.get(resource, NOTHING) for job in others), NOTHING):
        yield f"Pods outside these queues hold {amount_of(resource, gpus)}, which the figures count as free."


def _of_each_kind(cluster: Cluster, scheduler: str, queue: str, gpus: int) -> Resources:
    """Where there are several kinds of GPU, of those that the queue's nodes have."""
    kinds, eligible = gpu_resources(cluster), SchedulerAnalysis.registered()[scheduler].eligible_nodes(cluster, queue)
    own = [kind for kind in kinds if eligible and eligible.area.nodes.capacity.get(kind)]
    return dict.fromkeys(own or kinds, Decimal(gpus))


def _require_leaves(cluster: Cluster, asked: Asked) -> None:
    trees = [view.queues(cluster) for view in SchedulerView.registered().values()]
    known = {name for tree in trees for name in tree.queues}
    for name in asked.gpus:
        require("queue", name, known)
        if all(families := [tree.children(name) for tree in trees if name in tree.queues]):
            below = listing(child.name for child in families[0])
            raise UnusableInputError(f"queue {name} has children and so runs nothing itself; give a demand for {below}")
