"""Priorities that are meant to make room inside a queue, and cannot."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from gangplan.analysis.pod_groups import pod_groups
from gangplan.analysis.voting import admission, evictions
from gangplan.findings import Severity
from gangplan.kube.quantity import Resources
from gangplan.rules.engine import Fault, Faults, rule
from gangplan.rules.scheduler.scope import Served, served
from gangplan.view.cluster import Cluster
from gangplan.view.priority_classes import PriorityClass, priority_classes
from gangplan.view.scheduler_conf import QUEUE_PLUGINS
from gangplan.view.workloads import Workload


class Contest(NamedTuple):
    """The workloads with the highest and the lowest priority in one queue."""

    queue: str
    urgent: Workload
    routine: Workload
    priority: PriorityClass

    def __str__(self) -> str:
        urgent, routine = (f"{each.name} ({each.priority_class.text})" for each in (self.urgent, self.routine))
        return f"{urgent} outranks {routine} in queue {self.queue}"


def _contests(cluster: Cluster, scope: Served) -> Iterator[Contest]:
    classes = {name: each for name, each in priority_classes(cluster).items() if each.resource}
    by_queue = defaultdict(list)
    for workload in scope.workloads:
        if priority := classes.get(workload.priority_class.text):
            by_queue[workload.queue.text or "default"].append((priority, workload))
    for queue, ranked in sorted(by_queue.items()):
        (low, routine), *_, (high, urgent) = sorted(ranked * 2, key=lambda each: each[0].value)
        if high.value > low.value:
            yield Contest(queue, urgent, routine, high)


@rule(
    "priority-not-enforced",
    Severity.WARNING,
    summary="Workloads of different priorities share a queue, but the scheduler does not act on priority.",
    reason="The priority plugin only orders waiting jobs. Evicting running ones takes the preempt action.",
    sources=["volcano:pkg/scheduler/plugins/priority/priority.go", "volcano:pkg/scheduler/actions/preempt/preempt.go"],
)
def priority_not_enforced(cluster: Cluster) -> Faults:
    for scope in served(cluster):
        conf, contests = scope.conf, list(_contests(cluster, scope))
        preempting = [each for each in contests if each.priority.may_preempt]
        if contests and conf.lacks("priority") and not evictions(conf, across_queues=False):
            message = f"{contests[0]}, but without the priority plugin it neither goes first nor can preempt"
            yield Fault(conf.root["tiers"], message, "add priority to the first tier")
        elif preempting and conf.lacks_action("preempt", "gangpreempt"):
            message = f"{preempting[0]}, but cannot evict it, as actions has no preempt"
            fix = f"add preempt to actions, or set preemptionPolicy: Never on {preempting[0].priority.name}"
            yield Fault(conf.root["actions"], message, fix)


@rule(
    "enqueue-blocks-preempt",
    Severity.WARNING,
    summary="An urgent workload cannot enter its full queue, so it never gets to preempt.",
    reason="enqueue counts what lower priorities hold against the queue's limit, and preempt skips unadmitted jobs.",
    sources=["volcano:pkg/scheduler/actions/enqueue/enqueue.go", "volcano:pkg/scheduler/actions/preempt/preempt.go"],
)
def enqueue_blocks_preempt(cluster: Cluster) -> Faults:
    for scope in served(cluster):
        conf, queues = scope.conf, {queue.name: queue for queue in scope.queues}
        is_gated = any(use.name in QUEUE_PLUGINS for use in admission(conf).asked)
        for contest in _contests(cluster, scope) if is_gated and evictions(conf, across_queues=False) else ():
            urgent, routine = _minimum(cluster, contest.urgent), _minimum(cluster, contest.routine)
            limits = queues[contest.queue].capability if contest.queue in queues else {}
            full = [
                name
                for name, limit in sorted(limits.items())
                if 0 < urgent.get(name, 0) <= limit < urgent[name] + routine.get(name, 0)
            ]
            if full and contest.priority.may_preempt:
                message = (
                    f"{contest}, but together they pass its {cluster.word('capability')} of {full[0]}, "
                    f"so enqueue keeps {contest.urgent.name} out and it never gets to preempt"
                )
                yield Fault(
                    conf.root["actions"], message, "remove enqueue from actions: allocate still keeps the limit"
                )
                break


def _minimum(cluster: Cluster, workload: Workload) -> Resources:
    group = pod_groups(cluster).get(workload)
    return group.spec["minResources"].resources if group else {}
