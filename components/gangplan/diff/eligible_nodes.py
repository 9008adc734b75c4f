"""The nodes that each queue gains or loses, whether or not its own object changed."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from functools import cache, partial

from gangplan.analysis.eligible_nodes import Area
from gangplan.diff.model import Changes, topic
from gangplan.diff.nodes import NodePairs
from gangplan.diff.scheduler import queue_diffs
from gangplan.findings import counted, listing
from gangplan.kube.objects import ObjectId
from gangplan.view.cluster import Cluster
from gangplan.view.node_sets import NodeSet

_MOST_LISTED_ALONE = 20
_Moves = Mapping[str | None, Counter[str | None]]
"""The nodes of both sides, counted by their old and then their new value for a label."""


def add_eligible_nodes(changes: Changes, old: Cluster, new: Cluster, pairs: NodePairs) -> None:
    # Nodes are counted once for each label, so that a queue costs only as much as it has node groups.
    moves = cache(partial(_moves, pairs))
    shift = cache(partial(_shift_in_nodes, moves) if old.nodes and new.nodes else _shift_in_labels)
    bystanders = defaultdict(list)
    for kind, scheduler in queue_diffs().items():
        for name, before, after in scheduler.areas(old, new):
            queue, (words, is_loss) = ObjectId(*kind, "", name), shift(before, after)
            if words and queue in changes:
                changes[queue].say(words, disruptive=is_loss)
            elif words:
                bystanders[words, is_loss].append(queue)
    for (words, is_loss), queues in bystanders.items():
        if len(queues) > _MOST_LISTED_ALONE:
            names = listing(queue.name for queue in queues)
            changes.of(topic("Queues")).say(f"each of {names} {words}", disruptive=is_loss)
            changes[topic("Queues")].stands_for += queues
        else:
            for queue in queues:
                changes.of(queue).say(words, disruptive=is_loss)


def _shift_in_nodes(moves_of: Callable[..., _Moves], old: Area, new: Area) -> tuple[str, bool]:
    """The shift in words, if there is one, and whether it takes nodes away."""
    moves = moves_of(old.among, old.label, new.among, new.label)
    targets = (moves.get(value, Counter()) for value in (moves if old.values is None else old.values))
    kept = sum(count for each in targets for value, count in each.items() if new.values is None or value in new.values)
    before, after = old.count_today, new.count_today
    shifts = (("loses", before - kept), ("gains", after - kept))
    words = " and ".join(f"{verb} {counted(count, 'node')}" for verb, count in shifts if count)
    return words and f"{words} ({before:,} → {after:,})", before > kept


def _moves(pairs: NodePairs, old: NodeSet, old_label: str, new: NodeSet, new_label: str) -> _Moves:
    moves: dict[str | None, Counter[str | None]] = defaultdict(Counter)
    for node in old:
        if (later := pairs.successors.get(node)) and later.name in new.by_name:
            moves[node.labels.get(old_label)][later.labels.get(new_label)] += 1
    return moves


def _shift_in_labels(old: Area, new: Area) -> tuple[str, bool]:
    if old.values == new.values:
        return "", False
    is_loss = new.values is not None and (old.values is None or not old.values <= new.values)
    return f"may use {new}, where it had {old}", is_loss
