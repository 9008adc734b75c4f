"""Evictions that repeat, because the room that they make goes back to the borrower."""

from collections.abc import Iterable, Iterator, Sequence

from gangplan.catalogue.resources import is_accelerator
from gangplan.findings import Severity
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.schedulers.volcano.analysis.branches import branches
from gangplan.schedulers.volcano.analysis.lending import claimant_blocker
from gangplan.schedulers.volcano.analysis.overtaking import Branch, Overtaking, overtakings
from gangplan.schedulers.volcano.analysis.voting import evictions
from gangplan.schedulers.volcano.rules.scope import Served, leaves_among, served
from gangplan.schedulers.volcano.rules.sources import CAPACITY_GO
from gangplan.schedulers.volcano.rules.wording import in_each, names_of
from gangplan.schedulers.volcano.view.queues import VolcanoQueue
from gangplan.view.cluster import Cluster


@rule(
    "reclaim-never-ends",
    Severity.WARNING,
    summary="What a queue reclaims can go straight back to the borrower, which is then evicted again, without end.",
    reason="Volcano keeps nothing for the job that made the room. capacity serves the queue of higher priority first, "
    "and then the one whose parent has used less of its share, even if that queue is above its own.",
    sources=[CAPACITY_GO, "volcano:pkg/scheduler/actions/allocate/allocate.go"],
)
def reclaim_never_ends(cluster: Cluster) -> Findings:
    for scope in served(cluster):
        by_priority: list[Overtaking] = []
        by_parents: list[Overtaking] = []
        for each in _overtakings(cluster, scope):
            higher = [borrower for borrower in each.borrowers if borrower.priority > each.short.priority]
            (by_priority if higher else by_parents).append(Overtaking(each.short, higher or each.borrowers))
        if by_priority:
            yield _finding(cluster, by_priority, "priority", "a higher priority is served first", "the same priority")
        if by_parents:
            why = "the branch of the tree that has used less of its share is served first"
            yield _finding(cluster, by_parents, "deserved", why, "the same parent")


def _overtakings(cluster: Cluster, scope: Served) -> Iterator[Overtaking]:
    conf, leaves = scope.conf, set(leaves_among(cluster, scope.queues))
    working = [
        each for each in evictions(conf, across_queues=True) if each.is_certain and each.evicts({"gang-minimum"})
    ]
    if not (working and conf.provides("capacity", "QueueOrder") and conf.lacks("proportion")):
        return
    is_nested = conf.provides("capacity", "Hierarchy")
    if len({(each.spec["priority"].integer(0), is_nested and each.parent) for each in leaves}) < 2:
        return
    shared = {name for each in leaves for name in each.counted("deserved")}
    for resource in sorted(set(filter(is_accelerator, shared)) or shared):
        top, sizes = branches(cluster, leaves, resource, is_nested=is_nested)
        found = overtakings(top, sizes, by_gangs=working[0].action.by_gangs)
        yield from (each for each in found if each.short.queue and not claimant_blocker(conf, each.short.queue))


def _finding(cluster: Cluster, found: Sequence[Overtaking], key: str, why: str, alike: str) -> FindingAt:
    short = _queues(each.short for each in found)
    borrowers = _queues(borrower for each in found for borrower in each.borrowers)
    message = (
        f"on a full cluster, what is reclaimed for {names_of(short)} can go straight back to {names_of(borrowers)}, "
        f"so the evictions never end: {why}"
    )
    fix = f"give the queues that compete for the same nodes {alike}"
    if all(each.deserved for each in borrowers):
        fix += f", or set the {cluster.word('capability')} of {names_of(borrowers)} to the deserved share"
    return in_each([each.spec[key] for each in borrowers], message, fix)


def _queues(found: Iterable[Branch]) -> list[VolcanoQueue]:
    return sorted({each.queue for each in found if each.queue}, key=lambda queue: queue.name)
