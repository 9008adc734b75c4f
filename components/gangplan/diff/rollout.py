"""What stands between a change and one plain `pulumi up`, and the spec's settings that decide it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from gangplan.diff import kinds
from gangplan.diff.edits import edits_between
from gangplan.diff.model import Action, Change, Changes, topic
from gangplan.diff.scope import Pair
from gangplan.diff.sides import Side
from gangplan.diff.wording import in_words
from gangplan.findings import Severity
from gangplan.inputs.model import PRODUCTS
from gangplan.kube.field import Resource
from gangplan.rules import check_cluster
from gangplan.view.cluster import Cluster
from gangplan.view.queues import ROOT, volcano_queues

if TYPE_CHECKING:
    from gangplan.spec import Spec

_PROTECTED = ("queues", "topologies", "priorityClasses", "policies", "volcano")


def add_settings(changes: Changes, old: Side, new: Side) -> None:
    """These leave no trace in any object."""
    spec = topic("Spec")
    if not (old.plan and new.plan):
        return
    before, after = old.plan.spec, new.plan.spec
    edits = edits_between(_settings(before, after), _settings(after, before))
    if words := [in_words(spec, edit) for edit in edits]:
        changes[spec] = Change(spec, Action.CHANGED, words)


def add_protection(changes: Changes, pairs: Sequence[Pair], old: Side) -> None:
    """Pulumi goes by its state, so it is the old side's `protect` that counts."""
    for pair in pairs:
        item = pair.old if old.plan else pair.new
        change = changes.get(pair.id)
        if not (item and item.side.plan and item.side.plan.spec.protect and item.entry[0] in _PROTECTED):
            continue
        if change and change.action in (Action.REMOVED, Action.REPLACED) and not item.is_by_chart:
            change.say("protect will refuse this")
            change.steps.append("run pulumi up with only protect: false changed, and then make this change")


def add_second_runs(changes: Changes, old: Side, new: Side) -> None:
    """Pulumi deletes last, so Volcano's webhook judges the new quotas with the removed queues still in the tree."""
    gone = [key for key, each in changes.items() if key[:2] == kinds.VOLCANO_QUEUE and each.action is Action.REMOVED]
    if not gone:
        return
    before, after = (side.cluster.of_kind(*kinds.VOLCANO_QUEUE) for side in (old, new))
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


def _of_queues(cluster: Cluster, queues: Sequence[Resource]) -> Cluster:
    return replace(cluster, resources=queues, nodes=())


def _refused(queues: Cluster) -> set[tuple[str, str]]:
    """Of queues alone, the only errors are the webhook's."""
    errors = (each for each in check_cluster(queues) if each.severity is Severity.ERROR)
    return {(each.rule, each.object.rpartition("/")[2]) for each in errors}


def _settings(spec: "Spec", other: "Spec") -> dict[str, Any]:
    return {
        "protect": spec.protect,
        "adopt": spec.adopt,
        "batchScheduler": spec.kuberay and spec.kuberay.batch_scheduler,
        **{name: str(section.upstream.version) for name in PRODUCTS if (section := getattr(spec, name))},
        "ray": {
            name: {"onImmutableChange": each.on_immutable_change}
            for name, each in spec.ray.items()
            if name in other.ray
        },
    }
