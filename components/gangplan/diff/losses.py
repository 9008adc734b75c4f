"""The queues that have less after a change, whether or not their own object changed."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from gangplan.analysis.shares import NOTHING
from gangplan.catalogue import product
from gangplan.diff.figures import Figures, figures_of
from gangplan.diff.model import Action, Changes, Loss, Lost, Measure, topic
from gangplan.diff.scheduler import SchedulerDiff, queue_diffs
from gangplan.findings import listing
from gangplan.kube.kinds import GroupKind
from gangplan.kube.objects import ObjectId
from gangplan.view.cluster import Cluster
from gangplan.view.node_sets import all_nodes
from gangplan.view.scheduler import SchedulerView


def losses_between(old: Cluster, new: Cluster, changes: Changes) -> list[Loss]:
    found = (loss for kind, each in queue_diffs().items() for loss in _losses(each, kind, old, new, changes))
    return sorted(found, key=lambda loss: (-loss.size, loss.queue))


def _losses(scheduler: SchedulerDiff, kind: GroupKind, old: Cluster, new: Cluster, changes: Changes) -> Iterator[Loss]:
    view = SchedulerView.registered()[scheduler.name]
    if not (names := view.queues(old).queues.keys() - product(scheduler.name).comparison.get("root_queues", ())):
        return
    before, after, tree = figures_of(old, scheduler.name), figures_of(new, scheduler.name), view.queues(new)
    lost_nodes, capacity = dict(_lost_nodes(scheduler, old, new)), all_nodes(old).capacity
    edited = {key.name for key, each in changes.items() if key.group_kind == kind and each.edits}
    gainers = [name for name in sorted(edited) if _gains(scheduler, before.get(name), after.get(name, {}))]
    elsewhere = _elsewhere(changes, gainers)
    for name in names:
        queue = ObjectId(*kind, "", name)
        if queue in changes and changes[queue].action is Action.REMOVED:
            had = ((key, amount) for key, amount in before.get(name, {}).items() if key[0] is not Measure.CEILING)
            lost, cause = [Lost(*key, amount, NOTHING) for key, amount in had if amount], "as it is removed"
        elif name not in tree.queues:  # it stays, but the new side does not describe it
            continue
        else:
            lost = [*_lost(scheduler, before.get(name, {}), after.get(name, {}), capacity), *lost_nodes.get(name, ())]
            above = next((each.name for each in tree.ancestors(name) if each.name in edited), None) if lost else None
            cause = "" if name in edited else f"as {above} changes" if above else elsewhere
        if lost:
            yield Loss(queue, lost, cause)


def _lost(scheduler: SchedulerDiff, old: Figures, new: Figures, capacity: Mapping[str, Decimal]) -> Iterator[Lost]:
    if old == new:
        return
    unset = {Measure.CEILING: None, **dict.fromkeys((Measure.SHARE, Measure.GUARANTEE), scheduler.unset_share)}
    for measure, resource in sorted({*old, *new}, key=lambda key: (list(Measure).index(key[0]), key[1])):
        before, after = (figures.get((measure, resource), unset.get(measure, NOTHING)) for figures in (old, new))
        if after is None or (before is not None and after >= before):
            continue
        is_out_of_reach = resource in capacity and after >= capacity[resource]
        if not (is_out_of_reach and (before is None or measure is Measure.CEILING)):
            yield Lost(measure, resource, before, after)


def _lost_nodes(scheduler: SchedulerDiff, old: Cluster, new: Cluster) -> Iterator[tuple[str, list[Lost]]]:
    for name, *areas in scheduler.areas(old, new) if old.nodes else ():
        before, after = (sum(map(len, area.parts)) for area in areas)
        if after < before:
            yield name, [Lost(Measure.NODES, "", Decimal(before), Decimal(after))]


def _gains(scheduler: SchedulerDiff, old: Figures | None, new: Figures) -> bool:
    """Whether a queue takes more of what all share. A higher ceiling alone takes nothing."""
    more = _lost(scheduler, new, old or {}, {})
    return bool(new) and (old is None or any(each.measure is not Measure.CEILING for each in more))


def _elsewhere(changes: Changes, gainers: Sequence[str]) -> str:
    """Why a queue loses that was not edited, nor any above it."""
    causes = [f"{listing(gainers, most=3)} gain{'' if gainers[1:] else 's'}"] if gainers else []
    if topic("Nodes") in changes:
        causes.append("the nodes change")
    return f"as {' and '.join(causes)}" if causes else "through the other changes"
