"""What a job needs in order to start, from the pods that it has."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from gangplan.analysis.fit.constraints import Constraint
from gangplan.analysis.fit.gangs import Gang, Member, Part
from gangplan.analysis.fit.spaces import Division
from gangplan.kube.quantity import Resources, times, total
from gangplan.usage import Job, Pod
from gangplan.usage.scheduler import SchedulerUsage
from gangplan.view.obstacles import Reason
from gangplan.view.workload import Role
from gangplan.why.model import State
from gangplan.why.scheduler import PodSet, SchedulerWhy, scheduler_of


@dataclass(eq=False)
class Request:
    job: Job
    state: State
    gang: Gang
    """The pods that have yet to be placed, and must be placed together."""
    reasons: Sequence[Reason] = ()
    """What is wrong with its PodGroup, or cannot be told about it."""
    short: Sequence[tuple[str, int, int]] = ()
    """Each part that has too few pods, with how many it has and needs. The whole gang has no name."""
    uncreated: Sequence[tuple[Role, int]] = ()
    """The pods of `gang` that do not exist yet."""
    pods: Sequence[Pod] = ()
    """Those that do."""
    copies: int = 1
    """How many PodGroups like this one its owner will get."""

    @classmethod
    def without_gang(cls, job: Job) -> "Request":
        return cls(job, State.WAITING if job.is_submitted else State.NEW, Gang([], None, []), pods=job.pending)

    @property
    def scheduler(self) -> SchedulerWhy:
        return scheduler_of(self.job)

    @cached_property
    def members(self) -> Sequence[Member]:
        return [member for member in self.gang.members if member.count]

    @property
    def own_pods(self) -> Sequence[Pod]:
        """Those that hold room while the rest of the gang waits."""
        return [pod for pod in self.job.bound if not pod.is_terminating] if self.state is State.WAITING else []

    @cached_property
    def need(self) -> Resources:
        """What those pods count for in its queue."""
        accounts, cluster = SchedulerUsage.registered()[str(self.job.scheduler)], self.job.cluster
        return total(
            times(accounts.charged(cluster, each.role.annotations, each.role.requests), each.count)
            for each in self.members
        )


def request_of_pods(job: Job, *, padded: bool = False, one_more: bool = False) -> Request:
    """If `padded`, the pods that are missing are taken to come, and to be like the last that it has.

    `one_more` is for a job that has its minimum.
    """
    scheduler, reasons, state = scheduler_of(job), list[Reason](), Request.without_gang(job).state
    is_counted = scheduler.counts_succeeded_pods or not job.pending
    started = dict.fromkeys(pod for pod in job.started if is_counted or pod.phase != "Succeeded")
    pending = scheduler.in_order(sorted(job.pending, key=lambda pod: pod.resource.name))
    pods = [*started, *sorted(pending, key=lambda pod: bool(pod.gates))]
    whole = PodSet("", pods, job.minimum, scheduler.constraint(job, reasons))
    if one_more:
        whole = whole._replace(minimum=len(started) + 1)
        state = State.GROWING if any(pod.phase != "Succeeded" for pod in started) else state
    sets, chosen, short = [*scheduler.pod_sets(job, pods, reasons), whole], dict(started), []
    for each in sets:
        others = [pod for pod in each.pods if pod not in chosen]
        chosen |= dict.fromkeys(others[: max(each.minimum - len(each.pods) + len(others), 0)])
        if len(each.pods) < each.minimum:
            short.append((each.name, len(each.pods), each.minimum))
    placed = [pod for pod in chosen if pod not in started]
    counts = Counter(placed)
    missing = max((needs - has for _, has, needs in short), default=0) if padded and pods else 0
    if missing:
        counts[pods[-1]] += missing
    gang = _gang(job, counts, sets)
    uncreated = [(Role("", pods[-1].resource, missing), missing)] if missing else []
    return Request(job, state, gang, reasons, short, uncreated, placed)


def _gang(job: Job, counts: Mapping[Pod, int], sets: Sequence[PodSet]) -> Gang:
    *inner, whole = sets
    part_of = {pod: place for place, each in enumerate(inner) if each.constraint for pod in each.pods}
    alike: dict[tuple[int | None, int, str], list[Pod]] = defaultdict(list)
    for pod in counts:
        spec = pod.resource["spec"]
        wishes = repr([spec[key].raw for key in ("nodeSelector", "affinity", "tolerations")])
        alike[part_of.get(pod), id(pod.requests), wishes].append(pod)
    members = defaultdict(list)
    for (place, _, _), pods in alike.items():
        role = Role(pods[0].resource.name, pods[0].resource, sum(counts[pod] for pod in pods))
        shape = scheduler_of(job).shape(job, role)
        members[place].append(Member(role, shape, role.count, role.count))
    parts = [
        Part(each.name, members[place], constraint)
        for place, each in enumerate(inner)
        if place in members and (constraint := _beside_its_own(each))
    ]
    return Gang([member for each in members.values() for member in each], _beside_its_own(whole), parts)


def _beside_its_own(pods: PodSet) -> Constraint | None:
    """The pods that run have chosen the domain."""
    nodes = {pod.node for pod in pods.pods if pod.node and pod.phase != "Succeeded"}
    if not (pods.constraint and nodes):
        return pods.constraint
    division = pods.constraint.division
    own = [(name, domain) for name, domain in division.domains if not nodes.isdisjoint(domain.by_name)]
    return pods.constraint._replace(division=Division(division.word, own)) if own else pods.constraint
