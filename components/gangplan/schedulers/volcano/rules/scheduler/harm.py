"""Evictions that work, and do more or less than was meant."""

from collections.abc import Iterator

from gangplan.catalogue.resources import is_accelerator
from gangplan.findings import Severity, listing
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.schedulers.volcano.analysis.eviction_fixes import best_action
from gangplan.schedulers.volcano.analysis.eviction_limits import broken_gangs, large_gangs, other_groups, spanning
from gangplan.schedulers.volcano.analysis.lending import may_borrow, victim_blocker
from gangplan.schedulers.volcano.analysis.victims import can_be_stranded
from gangplan.schedulers.volcano.analysis.voting import Eviction, evictions
from gangplan.schedulers.volcano.rules.scope import Served, leaves_among, served
from gangplan.schedulers.volcano.rules.sources import CAPACITY_GO
from gangplan.schedulers.volcano.rules.wording import in_each, names_of
from gangplan.schedulers.volcano.view.queues import volcano_queues
from gangplan.view.cluster import Cluster
from gangplan.view.priority_classes import default_priority, priority_classes
from gangplan.view.workload import Workload

_ACTIONS = "volcano:pkg/scheduler/actions"
_GANGPREEMPT, _GANGRECLAIM = f"{_ACTIONS}/gangpreempt/gangpreempt.go", f"{_ACTIONS}/gangreclaim/gangreclaim.go"


def _working(scope: Served) -> list[Eviction]:
    both = (each for is_across in (False, True) for each in evictions(scope.conf, across_queues=is_across))
    return [each for each in both if each.is_certain and each.evicts({"gang-minimum"})]


@rule(
    "eviction-breaks-gangs",
    Severity.WARNING,
    summary="preempt or reclaim can evict part of a gang, whose other pods keep their GPUs and do no work.",
    reason="Without gang's protection these actions take single pods. It is only a note while the input has no such "
    "gang, unless a spec could use the gang actions as it is.",
    sources=[f"{_ACTIONS}/preempt/preempt.go", f"{_ACTIONS}/reclaim/reclaim.go", _GANGPREEMPT],
)
def breaks_gangs(cluster: Cluster) -> Findings:
    for scope in served(cluster):
        # A further policy has no queues but those in the input.
        may_reclaim = scope is served(cluster)[0] or _has_borrowers(cluster, scope)
        breaking = (each for each in _working(scope) if each.breaks_gangs)
        for eviction in (each for each in breaking if may_reclaim or not each.action.across_queues):
            at, reason, fix = broken_gangs(cluster, eviction)
            if names := [each.name for each in _victims(cluster, scope, eviction) if can_be_stranded(cluster, each)]:
                yield FindingAt(at, f"{reason}; that can happen to {listing(names)}", fix)
            elif cluster.from_spec and best_action(cluster, eviction).name not in scope.conf.actions:
                yield FindingAt(at, reason, fix)
            elif cluster.from_spec or not scope.workloads:
                yield FindingAt(at, reason, fix, Severity.INFO)


def _has_borrowers(cluster: Cluster, scope: Served) -> bool:
    leaves = leaves_among(cluster, scope.queues)
    return len(leaves) > 1 and any(may_borrow(each) and not victim_blocker(each) for each in leaves)


def _victims(cluster: Cluster, scope: Served, eviction: Eviction) -> Iterator[Workload]:
    """Those that the input gives someone a reason to evict."""
    if eviction.action.across_queues:
        queues, has_rivals = volcano_queues(cluster).queues, _has_borrowers(cluster, scope)
        lent = (each for each in scope.workloads if (own := queues.get(each.queue.text)) and not victim_blocker(own))
        yield from lent if has_rivals else ()
        return
    classes = priority_classes(cluster)
    highest = max((each.value for each in classes.values() if each.resource and each.may_preempt), default=None)
    for workload in scope.workloads:
        ranked = classes.get(workload.priority_class.text)
        if highest is not None and (ranked.value if ranked else default_priority(cluster)) < highest:
            yield workload


@rule(
    "gang-eviction-limited",
    Severity.INFO,
    summary="gangpreempt or gangreclaim can evict too little with a topology, and too much with node groups.",
    reason="They take victims inside one domain, in an order that ignores which nodes the waiting job may use. "
    "capacity votes pod by pod, and stops at the share.",
    sources=[_GANGPREEMPT, _GANGRECLAIM, f"{_ACTIONS}/utils/bundle.go"],
)
def gang_eviction_limited(cluster: Cluster) -> Findings:
    for scope in served(cluster)[:1]:
        has_rivals = _has_borrowers(cluster, scope)
        by_gangs = (each for each in _working(scope) if each.action.by_gangs)
        active = [each for each in by_gangs if has_rivals or not each.action.across_queues]
        gaps, fixes = [], []
        if any(map(spanning, active)):
            gaps.append("evict just part of a job that spans network domains")
            fixes.append("have jobs restart when they lose a pod")
        if elsewhere := next(filter(None, (other_groups(cluster, each) for each in active)), None):
            gaps.append("evict from node groups that the waiting job cannot use")
            fixes.append(elsewhere.fix)
        if gaps and any(map(large_gangs, active)):  # this holds wherever gangreclaim runs, so alone it draws no note
            gaps.append("spare a job that is only partly above its queue's share")
        if gaps:
            fix = f"if that matters, {', and '.join(fixes)}; gangplan explain says more"
            yield FindingAt(scope.conf.root["actions"], f"Volcano may {', or '.join(gaps)}", fix)


@rule(
    "gangpreempt-ignores-never",
    Severity.WARNING,
    summary="A priority class has preemptionPolicy: Never, which gangpreempt does not read.",
    reason="The gang actions compare only the values. A job of that class evicts jobs of a lower one in its queue.",
    sources=[_GANGPREEMPT, f"{_ACTIONS}/preempt/preempt.go"],
)
def ignores_never(cluster: Cluster) -> Findings:
    defined = [each for each in priority_classes(cluster).values() if each.resource]
    for scope in served(cluster):
        if not any(each.name == "gangpreempt" for each in _working(scope)):
            continue
        unranked = [default_priority(cluster)] * any(not each.priority_class.text for each in scope.workloads)
        lowest = min((*(each.value for each in defined), *unranked), default=0)
        for each in defined:
            if each.resource and not each.may_preempt and each.value > lowest:
                message = f"gangpreempt ignores preemptionPolicy: Never, so a job of {each.name} evicts lower ones"
                fix = f"give {each.name} the lowest value, {lowest}, or keep its jobs in a queue of their own"
                yield FindingAt(each.resource["preemptionPolicy"], message, fix)


@rule(
    "share-reclaimed-in-turn",
    Severity.INFO,
    summary="Shares have CPU or memory beside accelerators, so two queues can take spare accelerators from each other.",
    reason="capacity lets a queue reclaim while any one resource is within its share, and takes from a queue as soon "
    "as any one is above it.",
    sources=[CAPACITY_GO],
)
def reclaimed_in_turn(cluster: Cluster) -> Findings:
    for scope in served(cluster):
        conf, reclaims = scope.conf, any(each.action.across_queues for each in _working(scope))
        if not (reclaims and conf.provides("capacity", "Preemptive") and conf.release.has("reclaim-by-any-resource")):
            continue
        borrowers = (
            each for each in leaves_among(cluster, scope.queues) if may_borrow(each) and not victim_blocker(each)
        )
        mixed = [each for each in borrowers if len(set(map(is_accelerator, each.deserved))) > 1]
        if len(mixed) > 1:
            when = "while they are above their share of accelerators and within that of CPU or memory"
            fix = "deserve no more CPU and memory than the pods that fill the share of accelerators request"
            if conf.release.has("share-of-listed-resources"):
                fix = "list only accelerators in deserved"
            message = f"{when}, {names_of(mixed)} can evict each other without end"
            yield in_each([each.spec["deserved"] for each in mixed], message, fix)
