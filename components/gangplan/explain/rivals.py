"""A queue takes nothing from one with which it has no nodes in common."""

from collections import defaultdict
from dataclasses import replace

from gangplan.analysis.eligible_nodes import EligibleNodes
from gangplan.analysis.scheduler import SchedulerAnalysis
from gangplan.explain.evictions import Evictions, Rivals
from gangplan.view.cluster import Cluster


def among_rivals(cluster: Cluster, scheduler: str, evictions: Evictions) -> Evictions:
    claimants, lenders = set(evictions.claimants), set(evictions.lenders)
    groups = _on_common_nodes(cluster, scheduler, sorted(claimants | lenders))
    parties = ((nodes, sorted(group & claimants), sorted(group & lenders)) for group, nodes in groups.items())
    rivals = [Rivals(*each) for each in parties if each[1] and each[2] and len({*each[1], *each[2]}) > 1]
    if frozenset(claimants | lenders) in groups or not (claimants or lenders):
        return replace(evictions, rivals=[Rivals(None, evictions.claimants, evictions.lenders)] if rivals else [])
    lenders = {name for each in rivals for name in each.lenders if each.claimants != [name]}
    return replace(
        evictions,
        claimants=sorted({name for each in rivals for name in each.claimants if each.lenders != [name]}),
        lenders=sorted(lenders),
        unprotected=[name for name in evictions.unprotected if name in lenders],
        rivals=rivals,
        alone=sorted(set(evictions.claimants).union(evictions.lenders) - _with_company(groups)),
    )


def _on_common_nodes(cluster: Cluster, scheduler: str, queues: list[str]) -> dict[frozenset[str], str]:
    """Each set of queues that meet on some nodes, with the words for those. Unknown nodes may be any."""
    analysis, anywhere = SchedulerAnalysis.registered()[scheduler], set()
    users: dict[str, set[str]] = defaultdict(set)
    for name in queues:
        if eligible := analysis.eligible_nodes(cluster, name):
            for nodes in _groups_of_nodes(eligible):
                users[nodes].add(name)
        else:
            anywhere.add(name)
    groups = defaultdict(list)
    for nodes, names in sorted(users.items()) or [("any node", set())]:
        groups[frozenset(names | anywhere)].append(nodes)
    return {group: " and ".join(nodes) for group, nodes in groups.items()}


def _groups_of_nodes(eligible: EligibleNodes) -> list[str]:
    area = eligible.area
    if area.values is None:
        return [str(area)]
    present = (value for value in area.values if not eligible.has_nodes or value in area.among.by_label(area.label))
    return [str(replace(area, values=frozenset([value]))) for value in present]


def _with_company(groups: dict[frozenset[str], str]) -> set[str]:
    return {name for group in groups if len(group) > 1 for name in group}
