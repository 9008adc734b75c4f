"""The change to one object, and whether that change by itself is disruptive."""

import re
from collections.abc import Sequence

from gangplan.diff.defaults import maps_at
from gangplan.diff.edits import Edit, edits_between
from gangplan.diff.model import Action, Change
from gangplan.diff.pairs import Pair
from gangplan.diff.schedulers import CONF, FLAGS, is_set_through_values
from gangplan.diff.scope import as_installed, is_upstreams_queue
from gangplan.diff.secrecy import may_equal
from gangplan.diff.sides import Item
from gangplan.diff.wording import in_words, outline
from gangplan.findings import listing
from gangplan.kube import kinds
from gangplan.schedulers.volcano.names import CHART_VALUES, CONFIG_HASH, HYPERNODE
from gangplan.source.tree import KeyPath, value_at
from gangplan.workloads.kuberay.edits import ignored_edits
from gangplan.workloads.kuberay.names import PLACEABLE_RAY, PLACEMENT

_ROLLS_THE_CHARTS_PODS = re.compile(r"scheduler_(?!replicas)|image_|leader_elect|ignored_provisioners")


def change_of(pair: Pair) -> Change | None:
    old, new = pair.old, pair.new
    if pair.is_overridden:
        return _overridden(pair)
    if old and new:
        return _changed(pair, old, new)
    if new:
        return _changed(pair, as_installed(new), new) if is_upstreams_queue(new) else _added(pair, new)
    assert old is not None
    if is_upstreams_queue(old):
        return Change(pair.id, Action.CHANGED, ["no longer set; it cannot be deleted, and keeps its settings"])
    if old.is_by_chart:
        return Change(pair.id, Action.CHANGED, ["no longer set through the values of Volcano's chart"], True)
    return Change(pair.id, Action.REMOVED, ["removed"], disruptive=True)


def _overridden(pair: Pair) -> Change | None:
    """It is no object of its own, but it is applied on the way, or is meant for another cluster."""
    if pair.old and pair.new:
        edits = [in_words(pair.id, edit) for edit in _edits(pair.old, pair.new)]
    else:
        edits = ["added" if pair.new else "removed"]
    return Change(pair.id, Action.CHANGED, edits, effects=["a later definition overrides this one"]) if edits else None


def _added(pair: Pair, new: Item) -> Change:
    return Change(pair.id, Action.ADDED, ["added", *outline(new)])


def _changed(pair: Pair, old: Item, new: Item) -> Change | None:
    edits = _edits(old, new)
    change = Change(pair.id, Action.CHANGED, [in_words(pair.id, edit) for edit in edits])
    if old.manifest and new.manifest and old.is_by_chart != new.is_by_chart:
        before, after = ("Volcano's chart" if each.is_by_chart else "gangplan" for each in (old, new))
        change.say(f"managed by {before} → {after}", disruptive=True)
    if new.kind in PLACEABLE_RAY and (edits or old.manifest):
        _judge_ray(change, old, new, edits)
    if edits and _immutable_values(old) != _immutable_values(new):
        change.action = Action.REPLACED
        change.say("replaced, since that cannot be changed in place", disruptive=True)
    if _restarts_a_scheduler(new, edits):
        change.say("restarts the scheduler", disruptive=True)
    if new.kind == HYPERNODE and any(edit.path == ("spec", "tier") for edit in edits):
        change.say("renumbers tiers", disruptive=True)
    if new.conf and new.conf.rejection and not (old.conf and old.conf.file.text.text == new.conf.file.text.text):
        change.say("Volcano rejects the new configuration")
    return change if change.details else None


def _edits(old: Item, new: Item) -> list[Edit]:
    is_configured = bool(new.conf or new.scheduler)
    if not is_configured and old.manifest and new.manifest and old.manifest.text == new.manifest.text:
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
    if is_configured and edits:
        # The defaults of a plugin or a flag that only one side has would drown what the user chose.
        chosen = old.meaning(defaults=False), new.meaning(defaults=False)
        edits = [each for each in edits if None not in each[1:] or _is_set_in(chosen, each.path)]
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
    if item.kind == CHART_VALUES and value is None:  # a spec's values are laid over the user's own
        return edit.path[0] == CONF
    return not may_equal(value, other) and (not item.is_by_chart or is_set_through_values(edit))


def _restarts_a_scheduler(new: Item, edits: Sequence[Edit]) -> bool:
    paths = [edit.path for edit in edits]
    if new.kind == CHART_VALUES:
        return any(_ROLLS_THE_CHARTS_PODS.match(str(key)) for path in paths for key in path[1:2])
    if new.scheduler:
        return any(path[0] == FLAGS or path[:2] == ("spec", "template") for path in paths)
    # Volcano reloads its file by itself. Pods roll only if they carry a hash of it.
    users = (each.deployment for each in new.side.deployed.values() if each.deployment and each.conf is new.conf)
    pods = (deployment["spec"]["template"]["metadata"] for deployment in users)
    is_hashed = (pod[section][CONFIG_HASH] for pod in pods for section in ("annotations", "labels"))
    return any(path[0] == CONF for path in paths) and any(is_hashed)


def _judge_ray(change: Change, old: Item, new: Item, edits: Sequence[Edit]) -> None:
    ignored = ignored_edits(old.meaning(), new.meaning()) if edits else []
    if old.manifest and new.manifest and old.manifest.text != new.manifest.text:
        written = ignored_edits(old.resource.raw, new.resource.raw)
        ignored += ["its placement"] if any(path.endswith(PLACEMENT) for path in written) else []
    if not ignored or not (change.details or "its placement" in ignored):
        return
    workload = new.side.plan.spec.ray.get(str(new.entry[1])) if new.side.plan and new.entry[0] == "ray" else None
    if workload and workload.on_immutable_change == "replace":
        change.action = Action.REPLACED
        change.say("replaced, as onImmutableChange says, which stops its running pods", disruptive=True)
        return
    change.say(f"a running Ray cluster would ignore the change to {listing(ignored, most=3)}", disruptive=True)
    if workload:
        change.steps.append("pulumi up will fail: set onImmutableChange: replace to create it anew, or undo the edit")
    else:
        change.steps.append("delete it and create it anew for the edit to take effect")
