"""The steps of a comparison."""

from collections.abc import Iterator, Sequence

from gangplan.diff.context import sides_of
from gangplan.diff.findings import findings_only_in
from gangplan.diff.model import Changes, Diff
from gangplan.diff.node_pairs import NodePairs
from gangplan.diff.nodes import add_nodes, add_tiers
from gangplan.diff.objects import change_of
from gangplan.diff.reach import add_reach
from gangplan.diff.rollout import add_protection, add_second_runs, add_settings, rewordings
from gangplan.diff.scope import scope_of
from gangplan.diff.sides import Side, identity
from gangplan.diff.verdicts import add_verdicts
from gangplan.findings import listing
from gangplan.inputs import Input
from gangplan.kube.objects import ObjectId
from gangplan.view.cluster import Cluster
from gangplan.view.queues import Queue, kai_queues, volcano_queues


def compare(before: Input, after: Input) -> Diff:
    old, new = sides_of(before, after)
    scope = scope_of(old, new)
    changes = Changes({change.id: change for change in map(change_of, scope.pairs) if change})
    add_settings(changes, old, new)
    if not (before.gaps or after.gaps):  # else what is missing would pass for a consequence
        _add_consequences(changes, old, new)
    add_protection(changes, scope.pairs, old)
    return Diff(
        changes=sorted(changes.values(), key=lambda each: (not each.disruptive, each.id.kind, each.id)),
        new_findings=findings_only_in(new, old),
        mended_findings=findings_only_in(old, new),
        notes=[*_notes(old, new, scope.left_out), *rewordings(changes, scope.pairs)],
        queue_parents=_queue_parents(old.cluster) | _queue_parents(new.cluster),
    )


def _add_consequences(changes: Changes, old: Side, new: Side) -> None:
    nodes = NodePairs.of(old, new)
    if (old.plan and new.plan) or (nodes.old and nodes.new):
        add_nodes(changes, nodes)
    if changes:  # else the sides differ only in how much they show of the same cluster
        add_tiers(changes, old.cluster, new.cluster)
        add_reach(changes, old.cluster, new.cluster, nodes)
        add_verdicts(changes, old.cluster, new.cluster, with_doubts=bool(old.plan) == bool(new.plan))
        add_second_runs(changes, old, new)


def _notes(old: Side, new: Side, left_out: Sequence[ObjectId]) -> Iterator[str]:
    for name, side in (("old", old), ("new", new)):
        if side.input.gaps:
            yield f"The {name} side has errors that keep parts of it from being read, so this list may be inexact."
    if left_out:
        yield f"Not compared, as only one side describes them: {listing(map(str, left_out))}."


def _queue_parents(cluster: Cluster) -> dict[ObjectId, ObjectId | None]:
    queues: list[Queue] = [*volcano_queues(cluster).queues.values(), *kai_queues(cluster).queues.values()]
    ids = ((identity(queue.resource.id), queue.parent) for queue in queues)
    return {own: own._replace(name=parent) if parent else None for own, parent in ids}
