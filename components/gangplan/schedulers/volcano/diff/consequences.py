"""What a change does to Volcano's queues and network, beyond the edits to each object."""

from collections.abc import Sequence
from dataclasses import replace

from gangplan.diff.model import Action, Changes, topic
from gangplan.diff.sides import Side
from gangplan.findings import listing
from gangplan.kube.field import Resource
from gangplan.kube.objects import ObjectId
from gangplan.rules import check_cluster
from gangplan.schedulers.volcano.names import VOLCANO_QUEUE
from gangplan.schedulers.volcano.view.hypernodes import discovered_topologies, hypernodes
from gangplan.schedulers.volcano.view.queues import ROOT, volcano_queues
from gangplan.view.cluster import Cluster

_OPEN = "Open"
_WEBHOOK_RULES = "queue-"


def add_queue_states(changes: Changes, old: Side, new: Side) -> None:
    """Whether a queue is open is in its status, which says nothing else that anybody chose."""
    before, after = _not_open(old), _not_open(new)
    for key in before.keys() | after.keys():
        was, now = before.get(key, _OPEN), after.get(key, _OPEN)
        if was == now or (change := changes.of(key)).action is Action.REMOVED:
            continue
        if change.action is Action.AFFECTED:
            change.action = Action.CHANGED
        change.edits.append(f"state {was} → {now}")
        if now != _OPEN:
            change.say("it takes no new work", disruptive=was == _OPEN and change.action is not Action.ADDED)
        elif not new.is_live:
            change.steps.append(f"deploying does not open it: run vcctl queue operate --name {key.name} --action open")


def _not_open(side: Side) -> dict[ObjectId, str]:
    queues = ((key, item) for key, item in side.items.items() if item.kind == VOLCANO_QUEUE)
    return {key: state for key, item in queues if (state := item.resource["status"]["state"].text) not in ("", _OPEN)}


def add_second_runs(changes: Changes, old: Side, new: Side) -> None:
    """Pulumi deletes last, so Volcano's webhook judges the new quotas with the removed queues still in the tree."""
    gone = [key for key, each in changes.items() if key.group_kind == VOLCANO_QUEUE and each.action is Action.REMOVED]
    if not gone:
        return
    before, after = (side.cluster.of_kind(VOLCANO_QUEUE) for side in (old, new))
    meanwhile = _of_queues(new.cluster, [*after, *(old.items[key].resource for key in gone)])
    rejected_anyway = _rejected(_of_queues(new.cluster, after)) | _rejected(_of_queues(new.cluster, before))
    tree, names = volcano_queues(meanwhile), {name for _, name in _rejected(meanwhile) - rejected_anyway}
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


def _rejected(queues: Cluster) -> set[tuple[str, str]]:
    errors = (each for each in check_cluster(queues) if each.rule.startswith(_WEBHOOK_RULES))
    return {(each.rule, each.object.rpartition("/")[2]) for each in errors}


def add_tiers(changes: Changes, old: Cluster, new: Cluster) -> None:
    """Workloads name a tier by its number, so a level that moves changes what each of them asks for."""
    before, after = _tiers(old), _tiers(new)
    kept = sorted(before.keys() & after.keys(), key=lambda level: (after[level], level))
    if moved := [f"{level} {before[level]} → {after[level]}" for level in kept if before[level] != after[level]]:
        changes.of(topic("Network")).say(f"tiers are renumbered: {listing(moved)}", disruptive=True)


def _tiers(cluster: Cluster) -> dict[str, int]:
    """By the level's name, or the label that discovery reads."""
    named = {each.tier_name: each.tier for each in hypernodes(cluster).values() if each.tier_name}
    levels = (enumerate(reversed(topology.labels), start=1) for topology in discovered_topologies(cluster))
    return named | {label: tier for topology in levels for tier, label in topology}
