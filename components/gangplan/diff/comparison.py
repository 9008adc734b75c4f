"""The steps of a comparison."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gangplan.diff.affected import affected_jobs, rivalry_notes, unjudged_job_notes
from gangplan.diff.applied import applied_to
from gangplan.diff.clusters import cluster_pairs
from gangplan.diff.eligible_nodes import add_eligible_nodes
from gangplan.diff.findings import findings_only_in
from gangplan.diff.loading import Source
from gangplan.diff.losses import losses_between
from gangplan.diff.model import Action, Change, Changes, Diff, topic
from gangplan.diff.nodes import NodePairs, add_nodes
from gangplan.diff.objects import change_of
from gangplan.diff.pairs import Pair
from gangplan.diff.rollout import add_protection, add_settings, rewordings
from gangplan.diff.scheduler import SchedulerDiff
from gangplan.diff.scope import scope_of
from gangplan.diff.sides import Side, sides_of
from gangplan.diff.unread import unread_edits
from gangplan.diff.verdicts import add_verdicts
from gangplan.findings import UnusableInputError, listing
from gangplan.inputs import Input
from gangplan.inputs.unchecked import Unchecked, added_up
from gangplan.kube.objects import ObjectId, identity
from gangplan.view.cluster import Cluster
from gangplan.view.scheduler import SchedulerView


def compare_sources(old: Source, new: Source, running: Input | None = None) -> Diff:
    """Each cluster by itself, and then the rest of the files."""
    pairs = list(cluster_pairs(old, new))
    if running and len(pairs) > 1:
        names = listing(pair.name for pair in pairs)
        raise UnusableInputError(f"a running cluster is compared with one cluster's change; name one of {names}")
    diffs = {pair.name: compare(pair.before, pair.after, running) for pair in pairs}
    changes = [replace(change, cluster=name) for name, each in diffs.items() for change in each.changes]
    losses = [replace(loss, cluster=name) for name, each in diffs.items() for loss in each.losses]
    notes = [*old.notes, *(note for each in diffs.values() for note in each.notes)]
    unread = list(unread_edits(old, new, pairs))
    files = (topic("File")._replace(name=file) for file, bears_on_scheduling in unread if bears_on_scheduling)
    changes += [Change(key, Action.CHANGED, ["differs in a part whose effect gangplan does not know"]) for key in files]
    if others := [file for file, bears_on_scheduling in unread if not bears_on_scheduling]:
        notes.append(f"These differ, and are not compared, as they hold nothing for a scheduler: {listing(others)}.")
    if links := sorted({*old.linked_folders, *new.linked_folders}):
        notes.append(f"Links to folders are not followed; compare these by name: {listing(links)}.")
    return Diff(
        changes=sorted(changes, key=lambda each: not each.disruptive),
        new_findings=list(dict.fromkeys(finding for each in diffs.values() for finding in each.new_findings)),
        mended_findings=list(dict.fromkeys(finding for each in diffs.values() for finding in each.mended_findings)),
        notes=list(dict.fromkeys(notes)),
        is_partial=bool(others or links) or any(each.is_partial for each in diffs.values()),
        unchecked=_unchecked([*old.loaded.inputs, *filter(None, [running])], new.loaded.inputs),
        queue_parents={key: parent for each in diffs.values() for key, parent in each.queue_parents.items()},
        losses=sorted(losses, key=lambda each: -each.size),
        affected=[job for each in diffs.values() for job in each.affected],
        has_all_jobs=all(each.has_all_jobs for each in diffs.values()),
        clusters=diffs if len(diffs) > 1 else {},
    )


def compare(before: Input, after: Input, running: Input | None = None) -> Diff:
    old, new = sides_of(before, after)
    scope = scope_of(old, new)
    changes = Changes({change.id: change for change in map(change_of, scope.pairs) if change})
    for scheduler in SchedulerDiff.registered().values():
        scheduler.add_states(changes, old, new)
    add_settings(changes, old, new)
    is_whole = not (before.gaps or after.gaps)  # else what is missing would pass for a consequence
    if is_whole:
        _add_consequences(changes, old, new)
    add_protection(changes, scope.pairs, old)
    blind_spots = list(_blind_spots(before, after))
    has_consequences = is_whole and bool(changes)
    applied = applied_to(running, old, new, scope.pairs) if running and has_consequences else None
    unjudged = list(unjudged_job_notes(running.cluster)) if running and applied else []
    affected = affected_jobs(*applied) if applied else []
    return Diff(
        changes=sorted(changes.values(), key=lambda each: (not each.disruptive, each.id.kind, each.id)),
        new_findings=findings_only_in(new, old),
        mended_findings=findings_only_in(old, new),
        notes=[*blind_spots, *unjudged, *rivalry_notes(affected), *scope.notes, *rewordings(changes, scope.pairs)],
        is_partial=bool(blind_spots or before.cluster.unread),
        unchecked=_unchecked([before], [after]),
        queue_parents=_queue_parents(old.cluster) | _queue_parents(new.cluster),
        losses=losses_between(*_comparable(old, new, scope.pairs, applied), changes) if has_consequences else (),
        affected=affected,
        has_all_jobs=bool(applied) and not unjudged,
    )


def _comparable(
    old: Side, new: Side, pairs: Sequence[Pair], running: tuple[Cluster, Cluster] | None
) -> tuple[Cluster, Cluster]:
    """Two clusters that differ in the changes alone. A spec and a dump also differ in how much they show."""
    if running and not (old.is_like(new) and old.cluster.nodes and new.cluster.nodes):
        return running
    if old.is_like(new) and bool(old.cluster.nodes) == bool(new.cluster.nodes):
        return old.cluster, new.cluster
    fuller = max(old, new, key=lambda side: (not side.plan, side.is_live))
    return applied_to(fuller.input, old, new, pairs)


def _add_consequences(changes: Changes, old: Side, new: Side) -> None:
    nodes = NodePairs.of(old, new)
    if (old.plan and new.plan) or (nodes.old and nodes.new):
        add_nodes(changes, nodes)
    if changes:  # else the sides differ only in how much they show of the same cluster
        add_eligible_nodes(changes, old.cluster, new.cluster, nodes)
        add_verdicts(changes, old.cluster, new.cluster, with_unknowns=bool(old.plan) == bool(new.plan))
        for scheduler in SchedulerDiff.registered().values():
            scheduler.add_consequences(changes, old, new)


def _blind_spots(before: Input, after: Input) -> Iterator[str]:
    for name, one, other in (("old", before, after), ("new", after, before)):
        if one.gaps:
            yield f"The {name} side has errors that keep parts of it from being read, so this list may be inexact."
        if one.cluster.nodes and not (other.cluster.nodes or one.plan or other.plan):
            yield f"Only the {name} side has nodes, so they are taken to be those of both."


def _unchecked(old: Sequence[Input], new: Sequence[Input]) -> Sequence[Unchecked]:
    """As the new side has it, unless only the old side does. What clusters share counts once."""
    sides = (added_up({entry for each in inputs for entry in each.unchecked}) for inputs in (old, new))
    return added_up({(entry.kind, entry.why): entry for side in sides for entry in side}.values())


def _queue_parents(cluster: Cluster) -> dict[ObjectId, ObjectId | None]:
    queues = (queue for view in SchedulerView.registered().values() for queue in view.queues(cluster).queues.values())
    ids = ((identity(queue.resource.id), queue.parent) for queue in queues)
    return {own: own._replace(name=parent) if parent else None for own, parent in ids}
