"""Priorities that are meant to make room inside a queue, and cannot."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from gangplan.findings import Severity
from gangplan.kube.quantity import Resources
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.schedulers.volcano.analysis.admission import admission, overcommitted
from gangplan.schedulers.volcano.analysis.eviction_fixes import eviction_fix
from gangplan.schedulers.volcano.analysis.voting import evictions
from gangplan.schedulers.volcano.rules.scope import Served, minimum_of, served
from gangplan.schedulers.volcano.view.queues import DEFAULT, volcano_queues
from gangplan.schedulers.volcano.view.scheduler_conf import QUEUE_PLUGINS, SchedulerConf
from gangplan.view.cluster import Cluster
from gangplan.view.node_sets import all_nodes
from gangplan.view.priority_classes import PriorityClass, default_priority, priority_classes
from gangplan.view.workload import Workload


class Contest(NamedTuple):
    """The workloads with the highest and the lowest priority in one queue."""

    queue: str
    urgent: Workload
    routine: Workload
    priority: PriorityClass

    def __str__(self) -> str:
        return f"{_ranked(self.urgent)} outranks {_ranked(self.routine)} in queue {self.queue}"


def _ranked(workload: Workload) -> str:
    return f"{workload.name} ({workload.priority_class.text or 'no priority class'})"


def _contests(cluster: Cluster, scope: Served) -> Iterator[Contest]:
    by_queue = defaultdict(list)
    for workload in scope.workloads:
        by_queue[workload.queue.text or DEFAULT].append(workload)
    return filter(None, (_contest(cluster, rivals) for _, rivals in sorted(by_queue.items())))


def _contest(cluster: Cluster, rivals: Sequence[Workload]) -> Contest | None:
    classes = priority_classes(cluster)
    ranked = [(own, each) for each in rivals if (own := classes.get(each.priority_class.text)) and own.resource]
    if not ranked:
        return None
    ranked.sort(key=lambda each: each[0].value)
    (low, routine), (high, urgent) = ranked[0], ranked[-1]
    if high.value == low.value:
        unranked = next((each for each in rivals if not each.priority_class.text), None)
        if unranked is None or high.value <= default_priority(cluster):
            return None
        routine = unranked
    return Contest(routine.queue.text or DEFAULT, urgent, routine, high)


@rule(
    "priority-not-enforced",
    Severity.WARNING,
    summary="Workloads have different priorities, but the scheduler does not act on them.",
    reason="The priority plugin only orders waiting jobs. Evicting running ones takes the preempt action, "
    "which works only inside one queue.",
    sources=["volcano:pkg/scheduler/plugins/priority/priority.go", "volcano:pkg/scheduler/actions/preempt/preempt.go"],
)
def priority_not_enforced(cluster: Cluster) -> Findings:
    for scope in served(cluster):
        conf, contests = scope.conf, list(_contests(cluster, scope))
        preempting = [each for each in contests if each.priority.may_preempt]
        if contests and conf.lacks("priority") and not evictions(conf, across_queues=False):
            message = f"{contests[0]}, but without the priority plugin it neither goes first nor can preempt"
            yield FindingAt(conf.root["tiers"], message, eviction_fix(cluster, conf, across_queues=False))
        elif preempting and conf.lacks_action("preempt", "gangpreempt"):
            message = f"{preempting[0]}, but cannot evict it without the preempt action"
            evicting, name = eviction_fix(cluster, conf, across_queues=False), preempting[0].priority.name
            yield FindingAt(conf.root["actions"], message, f"{evicting}; or only set preemptionPolicy: Never on {name}")
        elif not contests and evictions(conf, across_queues=False) and conf.lacks_action("reclaim", "gangreclaim"):
            across = _contest(cluster, scope.workloads)
            if across and across.priority.may_preempt:
                queue = across.urgent.queue
                message = f"{across}, but is in queue {queue.text}, and preempt evicts only inside a queue"
                reclaiming = eviction_fix(cluster, conf, across_queues=True)
                yield FindingAt(queue, message, f"put both in one queue; or give the queues shares and {reclaiming}")


@rule(
    "enqueue-blocks-preempt",
    Severity.WARNING,
    summary="An urgent workload cannot enter its full queue, so it never gets to preempt.",
    reason="enqueue counts what lower priorities hold as taken, and preempt skips the jobs that it has not admitted.",
    sources=["volcano:pkg/scheduler/actions/enqueue/enqueue.go", "volcano:pkg/scheduler/actions/preempt/preempt.go"],
)
def enqueue_blocks_preempt(cluster: Cluster) -> Findings:
    for scope in served(cluster):
        if evictions(scope.conf, across_queues=False):
            contests = (each for each in _contests(cluster, scope) if each.priority.may_preempt)
            yield from islice((finding for each in contests for finding in _kept_out(cluster, scope.conf, each)), 1)


def _kept_out(cluster: Cluster, conf: SchedulerConf, contest: Contest) -> Findings:
    urgent, routine = minimum_of(cluster, contest.urgent), minimum_of(cluster, contest.routine)
    for words, limits in _gates(cluster, conf, contest.queue):
        for name, amount in sorted(urgent.items()):
            if name in limits and 0 < amount <= limits[name] < amount + routine.get(name, 0):
                effect = f"the enqueue action keeps {contest.urgent.name} out and it never gets to preempt"
                message = f"{contest}, but together they need more {name} than {words}, so {effect}"
                fix = "remove enqueue from actions: allocate still keeps limits"
                yield FindingAt(conf.root["actions"], message, fix)


def _gates(cluster: Cluster, conf: SchedulerConf, queue_name: str) -> Iterator[tuple[str, Resources]]:
    """The amounts up to which enqueue admits jobs."""
    size, queue = all_nodes(cluster).capacity, volcano_queues(cluster).queues.get(queue_name)
    for use in admission(conf).asked:
        if use.name in QUEUE_PLUGINS:
            yield f"its {cluster.word('capability')}", queue.capability if queue else {}
            yield "the nodes have", size
        elif use.name == "overcommit":
            yield "overcommit allows", overcommitted(size, use)
