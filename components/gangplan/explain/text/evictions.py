"""Who can evict whom."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from gangplan.explain import Explanation
from gangplan.explain.evictions import Evictions, Preemption, Scope
from gangplan.explain.workloads import WorkloadSummary
from gangplan.findings import listing
from gangplan.reporting.layout import Section, heading, indented

_MOST = 10


def eviction_section(explanation: Explanation) -> Iterator[Section]:
    for each in explanation.evictions:
        section: Section = [heading(f"Eviction by {each.scheduler}")]
        section += _scope("Inside a queue (preemption)", each.inside_queue, ())
        section += _scope(
            "Across queues (reclaim, by which a queue takes back its share)", each.across_queues, _between_queues(each)
        )
        yield section
    if rivalries := list(islice(_between_workloads(explanation.workloads), 2 * _MOST + 1)):
        more = ["… pick a queue with --queue to see more"] if rivalries[2 * _MOST :] else []
        yield [heading("Preemption among these workloads"), *map(indented, [*rivalries[: 2 * _MOST], *more])]


def _scope(title: str, scope: Scope, parties: Sequence[str]) -> Section:
    section: Section = [indented(title if scope.ways else f"{title}: nobody can evict anybody")]
    for way in scope.ways:
        section.append(indented(f"the {way.action} action evicts a pod if {'; or else if '.join(way.when)}", 2))
        section.append(indented(f"it evicts {way.takes}", 3))
    section += [indented(each, 2) for each in parties]
    labelled = [
        *(("caveat", each) for each in scope.limits),
        *(("held back", each) for each in scope.held_back_by[:_MOST]),
    ]
    for label, setting in labelled:
        place = f" ({setting.file}:{setting.line})" if setting.file else ""
        section.append(indented(f"{label}: {setting.reason}{place}", 2, "yellow"))
        section.append(indented(f"to change that: {setting.fix}", 3))
    if len(scope.held_back_by) > _MOST:
        section.append(indented(f"… {len(scope.held_back_by) - _MOST:,} more such settings", 2))
    if not scope.certain:
        section.append(indented("a plugin that gangplan does not know may vote too", 2))
    return section


def _between_queues(evictions: Evictions) -> list[str]:
    parties = []
    for each in evictions.rivals[:_MOST]:
        lenders = "one another" if each.claimants == each.lenders else listing(each.lenders)
        parties.append(
            f"{listing(each.claimants)} can reclaim from {lenders}" + (f", on {each.nodes}" if each.nodes else "")
        )
    if len(evictions.rivals) > _MOST:
        parties.append(f"… and so on, on {len(evictions.rivals) - _MOST:,} more groups of nodes")
    if evictions.alone:
        parties.append(f"no other queue uses the nodes of {listing(evictions.alone)}, so nothing is reclaimed there")
    if evictions.rivals and evictions.unprotected:
        parties.append(f"with no CPU or no memory in it, the share of {listing(evictions.unprotected)} protects no pod")
    return parties


def _between_workloads(workloads: Sequence[WorkloadSummary]) -> Iterator[str]:
    """Workloads that rank alike are spoken of together, so a crowded queue takes few lines."""
    queues: dict[tuple[str | None, str | None], dict[Preemption, list[str]]] = defaultdict(lambda: defaultdict(list))
    for each in workloads:
        if each.preemption and each.verdict != "never":
            queues[each.scheduler, each.queue][each.preemption].append(each.name)
    for (_, queue), ranks in queues.items():
        for preemption, names in sorted(ranks.items(), key=lambda rank: -(rank[0].priority or 0)):
            priority = "unknown" if preemption.priority is None else preemption.priority
            who = f"in {queue}, {listing(names)} (priority {priority})"
            victims = [name for other, others in ranks.items() if _evicts(preemption, other) for name in others]
            if preemption.cannot_preempt:
                yield f"{who} cannot evict: {preemption.cannot_preempt}"
            elif victims == names and len(names) > 1:
                yield f"{who} can evict one another"
            elif victims := [name for name in victims if [name] != names]:
                yield f"{who} can evict {listing(victims)}"
            if preemption.protection:
                yield f"{who} cannot be evicted: {preemption.protection}"


def _evicts(claimant: Preemption, victim: Preemption) -> bool:
    if victim.yields_to != "higher":
        return victim.yields_to == "any"
    return claimant.priority is not None and victim.priority is not None and claimant.priority > victim.priority
