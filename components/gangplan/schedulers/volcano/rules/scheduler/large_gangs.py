"""Gangs that borrow, and that gangreclaim can then never take."""

from collections import defaultdict

from gangplan.findings import Severity
from gangplan.kube.quantity import Resources, times, total
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.schedulers.volcano.analysis.eviction_limits import large_gangs
from gangplan.schedulers.volcano.analysis.lending import victim_blocker
from gangplan.schedulers.volcano.analysis.victims import shields_of
from gangplan.schedulers.volcano.analysis.voting import evictions
from gangplan.schedulers.volcano.rules.scope import leaf_eligible_nodes, minimum_of, served
from gangplan.schedulers.volcano.rules.sources import CAPACITY_GO
from gangplan.schedulers.volcano.view.queues import VolcanoQueue, volcano_queues
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.workload import Workload
from gangplan.view.workloads import pod_groups


@rule(
    "gang-never-reclaimed",
    Severity.WARNING,
    summary="A gang needs more than its queue's share, and gangreclaim cannot take back what it borrows.",
    reason="capacity offers a queue's pods only until the queue is down to its share, and gangreclaim takes a gang "
    "only if all its pods are offered.",
    sources=[CAPACITY_GO, "volcano:pkg/scheduler/actions/utils/bundle.go"],
)
def never_reclaimed(cluster: Cluster) -> Findings:
    for scope in served(cluster):
        working = (each for each in evictions(scope.conf, across_queues=True) if each.evicts({"gang-minimum"}))
        limit = next(filter(None, map(large_gangs, working)), None)
        for workload in scope.workloads if limit else ():
            queue = volcano_queues(cluster).queues.get(workload.queue.text)
            if limit and queue and (resource := _withheld(cluster, workload, queue)):
                borrows = f"{workload.name} needs more {resource} than {queue.name} deserves"
                effect = "once it runs alone there, other queues cannot take their shares back"
                yield FindingAt(workload.queue, f"{borrows} and is too large for gangreclaim, so {effect}", limit.fix)


def _withheld(cluster: Cluster, workload: Workload, queue: VolcanoQueue) -> str | None:
    """A resource of which the gang can run with so much that the other queues on its nodes fall short."""
    eligible, share, group = leaf_eligible_nodes(cluster).get(queue), queue.deserved, pod_groups(cluster).get(workload)
    if not share or victim_blocker(queue) or not eligible or not group or group.spec["minMember"].integer(0) < 2:
        return None
    needs = _needs(cluster, workload)
    borrowed = [
        name
        for name in sorted(share)
        if share[name] < needs.get(name, 0) <= queue.capability.get(name, needs.get(name, 0))
    ]
    # A last pod that is above the share by itself is offered too.
    if not borrowed or any(role.requests.get(name, 0) > share[name] for role in workload.roles for name in share):
        return None
    size, promised = eligible.nodes.capacity if eligible.nodes else {}, _promised(cluster)[eligible.area.values]
    return next(
        (name for name in borrowed if 0 <= size.get(name, 0) - needs[name] < promised[name] - share[name]), None
    )


def _needs(cluster: Cluster, workload: Workload) -> Resources:
    """From its pods where it needs them all, since minResources can leave out what is only a limit."""
    if "gang-minimum" in shields_of(cluster, workload):
        return total(times(role.requests, role.count) for role in workload.roles)
    return minimum_of(cluster, workload)


@per_cluster
def _promised(cluster: Cluster) -> dict[frozenset[str | None] | None, Resources]:
    """The shares of the queues that have the same node groups, together."""
    shares = defaultdict(list)
    for queue, eligible in leaf_eligible_nodes(cluster).items():
        shares[eligible.area.values].append(queue.deserved)
    return {groups: total(each) for groups, each in shares.items()}
