"""What stands between a change and one plain `pulumi up`, and the spec's settings that decide it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from gangplan.catalogue.loading import PRODUCTS
from gangplan.diff.edits import edits_between
from gangplan.diff.model import Action, Change, Changes, topic
from gangplan.diff.pairs import Pair
from gangplan.diff.sides import Side
from gangplan.diff.wording import in_words
from gangplan.findings import listing
from gangplan.kube.field import Resource
from gangplan.rules import check_cluster
from gangplan.schedulers.volcano.names import VOLCANO_QUEUE
from gangplan.schedulers.volcano.view.queues import ROOT, volcano_queues
from gangplan.view.cluster import Cluster
from gangplan.workloads.kuberay.edits import ignored_edits
from gangplan.workloads.kuberay.names import RAY_KINDS

if TYPE_CHECKING:
    from gangplan.spec import Spec

_WEBHOOK_RULES = "queue-"


def add_settings(changes: Changes, old: Side, new: Side) -> None:
    """These leave no trace in any object."""
    spec = topic("Spec")
    if not (old.plan and new.plan):
        return
    before, after = old.plan.spec, new.plan.spec
    edits = edits_between(_settings(before, old, after), _settings(after, new, before))
    if words := [in_words(spec, edit) for edit in edits]:
        changes[spec] = Change(spec, Action.CHANGED, words)


def add_protection(changes: Changes, pairs: Sequence[Pair], old: Side) -> None:
    """Pulumi goes by its state, so it is the old side's `protect` that counts."""
    for pair in pairs:
        item = pair.old if old.plan else pair.new
        change = changes.get(pair.id)
        if not (
            item and item.side.plan and item.side.plan.spec.protect and item.manifest and item.manifest.is_protectable
        ):
            continue
        if change and change.action in (Action.REMOVED, Action.REPLACED) and not item.is_by_chart:
            change.say("protect will refuse this")
            change.steps.append("run pulumi up with only protect: false changed, and then make this change")


def add_second_runs(changes: Changes, old: Side, new: Side) -> None:
    """Pulumi deletes last, so Volcano's webhook judges the new quotas with the removed queues still in the tree."""
    gone = [key for key, each in changes.items() if key.group_kind == VOLCANO_QUEUE and each.action is Action.REMOVED]
    if not gone:
        return
    before, after = (side.cluster.of_kind(VOLCANO_QUEUE) for side in (old, new))
    meanwhile = _of_queues(new.cluster, [*after, *(old.items[key].resource for key in gone)])
    refused = _refused(meanwhile) - _refused(_of_queues(new.cluster, after)) - _refused(_of_queues(new.cluster, before))
    tree, names = volcano_queues(meanwhile), {name for _, name in refused}
    crowded = names | {tree.queues[name].parent for name in names if name in tree.queues}
    for key in gone:
        if not crowded.isdisjoint({key.name, *(each.name for each in tree.ancestors(key.name))} - {ROOT}):
            changes[key].say("takes two runs, since Volcano counts its quota until Pulumi deletes it, last")
            changes[key].steps += [
                f"remove {key.name} with no other quota changed, and run pulumi up",
                "change the quotas of its siblings and ancestors, and run pulumi up again",
            ]


def rewordings(changes: Changes, pairs: Sequence[Pair]) -> Iterator[str]:
    """Deploying goes by the text in two places, so there even an equal meaning has an effect."""
    restarted, edited, inert = [], [], []
    for key, old, new, _ in pairs:
        if key in changes or not (old and new):
            continue
        if not (old.manifest and new.manifest):
            if old.conf and new.conf and not (old.manifest or new.manifest) and old.conf.root.raw != new.conf.root.raw:
                inert.append(f"{key} on {new.conf.release}")
        elif old.conf and new.conf and old.conf.file.text.text != new.conf.file.text.text:
            restarted.append(str(key))
        elif new.entry[0] == "ray" and new.kind in RAY_KINDS and old.manifest.text != new.manifest.text:
            edited += [str(key)] if ignored_edits(old.resource.raw, new.resource.raw) else []
    if inert:
        yield f"Edited only in defaults, or in keys that its version does not read: {listing(inert)}."
    if restarted:
        yield f"Only reworded, but deploying a new text still restarts the scheduler: {listing(restarted)}."
    if edited:
        yield f"Only reworded, but onImmutableChange still applies to a new text: {listing(edited)}."


def _of_queues(cluster: Cluster, queues: Sequence[Resource]) -> Cluster:
    return replace(cluster, resources=queues, nodes=())


def _refused(queues: Cluster) -> set[tuple[str, str]]:
    errors = (each for each in check_cluster(queues) if each.rule.startswith(_WEBHOOK_RULES))
    return {(each.rule, each.object.rpartition("/")[2]) for each in errors}


def _settings(spec: "Spec", side: Side, other: "Spec") -> dict[str, Any]:
    return {
        "protect": spec.protect,
        "adopt": spec.adopt,
        "batchScheduler": spec.kuberay and spec.kuberay.batch_scheduler,
        **{name: str(section.upstream.version) for name in PRODUCTS if (section := getattr(spec, name))},
        "external": sorted(f"{kind} {name}" for kind, name in side.cluster.external) or None,
        "ray": {
            name: {"onImmutableChange": each.on_immutable_change}
            for name, each in spec.ray.items()
            if name in other.ray
        },
    }
