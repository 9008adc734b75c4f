"""The change to one object, and whether that change by itself is disruptive."""

from collections.abc import Sequence

from gangplan.catalogue import product
from gangplan.diff.defaults import maps_at
from gangplan.diff.edits import Edit, edits_between
from gangplan.diff.model import Action, Change
from gangplan.diff.pairs import Pair
from gangplan.diff.scheduler import CONF, FLAGS, SchedulerDiff, queue_diffs
from gangplan.diff.scope import as_installed, is_upstreams_queue
from gangplan.diff.secrecy import may_equal
from gangplan.diff.sides import Item
from gangplan.diff.wording import in_words, outline
from gangplan.diff.workload_kind import workload_diff
from gangplan.findings import listing
from gangplan.kube import kinds
from gangplan.kube.keys import PLACEMENT
from gangplan.registry import SCHEDULERS
from gangplan.source.tree import KeyPath, value_at
from gangplan.view.workload_kind import workload_kinds


def change_of(pair: Pair) -> Change | None:
    old, new = pair.old, pair.new
    if pair.is_overridden:
        return _overridden(pair)
    if old and new:
        return _changed(pair, old, new)
    if new and is_upstreams_queue(new):
        return _changed(pair, as_installed(new), new)
    if new:
        return Change(pair.id, Action.ADDED, ["added", *outline(new)])
    assert old is not None
    if is_upstreams_queue(old):
        return Change(pair.id, Action.CHANGED, ["no longer set; it cannot be deleted, and keeps its settings"])
    if old.is_by_chart:
        return Change(
            pair.id, Action.CHANGED, [f"no longer set through the values of {_manager(old)}"], disruptive=True
        )
    return Change(pair.id, Action.REMOVED, ["removed"], disruptive=True)


def _overridden(pair: Pair) -> Change | None:
    """An overridden definition still counts: it is applied on the way, or is meant for another cluster."""
    if pair.old and pair.new:
        edits = [in_words(pair.id, edit) for edit in _edits(pair.old, pair.new)]
    else:
        edits = ["added" if pair.new else "removed"]
    return Change(pair.id, Action.CHANGED, edits, effects=["a later definition overrides this one"]) if edits else None


def _changed(pair: Pair, old: Item, new: Item) -> Change | None:
    edits = _edits(old, new)
    change = Change(pair.id, Action.CHANGED, [in_words(pair.id, edit) for edit in edits])
    if old.manifest and new.manifest and old.is_by_chart != new.is_by_chart:
        change.say(f"managed by {_manager(old)} → {_manager(new)}", disruptive=True)
    if queues := queue_diffs().get(new.kind):
        change.disruptive |= any(told and told.is_cut_to_zero for told in map(queues.queue_edit, edits))
    _add_ignored_edits(change, old, new, edits)
    if edits and _immutable_values(old) != _immutable_values(new):
        change.action = Action.REPLACED
        change.say("replaced, since that cannot be changed in place", disruptive=True)
    for scheduler in SchedulerDiff.registered().values():
        scheduler.add_effects(change, old, new, edits)
    return change if change.details else None


def _manager(item: Item) -> str:
    scheduler = next((name for name in SCHEDULERS if item.entry[:1] == (name,)), SCHEDULERS[0])
    return f"{product(scheduler).name}'s chart" if item.is_by_chart else "gangplan"


def _edits(old: Item, new: Item) -> list[Edit]:
    if not new.sets and old.manifest and new.manifest and old.manifest.text == new.manifest.text:
        return []
    edits = list(edits_between(old.meaning(), new.meaning()))
    are_written_alike = not (old.is_live or new.is_live) and bool(old.side.plan) == bool(new.side.plan)
    # A server shows an object in any version.
    if old.is_live or new.is_live or (new.resource.id.group == kinds.ADMISSION_GROUP and not are_written_alike):
        edits = [each for each in edits if each.path != ("apiVersion",)]
    if are_written_alike:
        edits += [each for each in edits_between(old.written, new.written) if each not in edits]
        if old.id.namespace != new.id.namespace:
            edits.append(Edit(("metadata", "namespace"), old.id.namespace or None, new.id.namespace or None))
    if new.sets and edits:
        # The defaults of a plugin or a flag that only one side has would drown what the user chose.
        chosen = old.meaning(defaults=False), new.meaning(defaults=False)
        edits = [each for each in edits if None not in (each.old, each.new) or _is_set_in(chosen, each.path)]
    if bool(old.side.plan) != bool(new.side.plan):
        edits = [each for each in edits if _is_known(each, old, new)]
    return edits


def _immutable_values(item: Item) -> list[object]:
    return [
        holder.get(key)
        for path, _, key in (each.rpartition(".") for each in kinds.facts_of(item.kind).immutable)
        for holder in maps_at(item.meaning(), path)
    ]


def _is_set_in(bodies: Sequence[object], path: KeyPath) -> bool:
    return path[0] not in (CONF, FLAGS) or any(value_at(body, path) is not None for body in bodies)


def _is_known(edit: Edit, old: Item, new: Item) -> bool:
    """Between a spec and plain manifests, whether the spec tells what the value will be."""
    item, value, other = (old, edit.old, edit.new) if old.side.plan else (new, edit.new, edit.old)
    is_decided = all(each.is_up_to_the_spec(item, edit, value) for each in SchedulerDiff.registered().values())
    return is_decided and not may_equal(value, other)


def _add_ignored_edits(change: Change, old: Item, new: Item, edits: Sequence[Edit]) -> None:
    # An object with only a generateName is a new one each time.
    if not (kind := workload_kinds().get(new.kind)) or not new.resource.metadata["name"]:
        return
    words = workload_diff(new.kind)
    if any(words.is_restarted_by(edit.path) for edit in edits):
        change.say(f"a running {words.noun} would be stopped and run again", disruptive=True)
    ignored = list(kind.ignored_edits(old.meaning(), new.meaning())) if edits else []
    is_placed_anew = any(path.endswith(PLACEMENT) for path in ignored_text_edits(old, new))
    if not (ignored or is_placed_anew):
        return
    placed = new.side.plan and new.side.plan.spec.placed_workloads.get(new.entry[:2])
    if placed and placed.on_immutable_change == "replace":
        change.action = Action.REPLACED
        change.say("replaced, as onImmutableChange says, which stops its running pods", disruptive=True)
        return
    what = listing([*ignored, "its placement"] if is_placed_anew else ignored, most=3)
    change.say(f"a running {words.noun} would {kind.fate_of_edits} the change to {what}", disruptive=True)
    if placed:
        change.steps.append("pulumi up will fail: set onImmutableChange: replace to create it anew, or undo the edit")
    else:
        change.steps.append("delete it and create it anew for the edit to take effect")


def ignored_text_edits(old: Item, new: Item) -> Sequence[str]:
    """Between two specs, the paths that deploying would take for edits which a running workload ignores."""
    kind = workload_kinds().get(new.kind)
    is_edited = old.manifest and new.manifest and old.manifest.text != new.manifest.text
    return kind.ignored_edits(old.resource.raw, new.resource.raw) if kind and is_edited else ()
