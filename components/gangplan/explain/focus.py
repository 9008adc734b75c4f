"""The part of a cluster that the user asks about."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from gangplan.findings import UnusableInputError, did_you_mean
from gangplan.schedulers.kai.view.queues import kai_queues
from gangplan.schedulers.volcano.names import BASE_SCHEDULER
from gangplan.schedulers.volcano.view.queues import VolcanoQueue, volcano_queues
from gangplan.view.cluster import Cluster
from gangplan.view.queues import Queue, QueueTree
from gangplan.view.workload import Workload
from gangplan.view.workloads import workloads


@dataclass(eq=False)
class Focus:
    queues: Sequence[Queue]
    workloads: Sequence[Workload]
    is_narrowed: bool

    @classmethod
    def on(cls, cluster: Cluster, queue: str | None = None, workload: str | None = None) -> "Focus":
        """A queue comes with its ancestors and all that is below it, a workload with its queue and the ancestors."""
        trees = _trees(cluster)
        queues = [each for tree in trees.values() for each in tree.queues.values()]
        chosen = workloads(cluster)
        if queue is not None:
            known = {each.name for each in queues} | {each.queue.text for each in chosen}
            _require("queue", queue, known - {""})
            below = {kind: _subtree(tree, queue) for kind, tree in trees.items()}
            queues = _with_ancestors(trees, below)
            chosen = [each for each in chosen if each.queue.text in below.get(str(each.scheduler), ())]
        if workload is not None:
            _require("workload", workload, {name for each in chosen for name in _names(each)})
            chosen = [each for each in chosen if workload in _names(each)]
            used = {kind: {each.queue.text for each in chosen if each.scheduler == kind} for kind in trees}
            queues = _with_ancestors(trees, used)
        return cls(queues, chosen, (queue, workload) != (None, None))

    @cached_property
    def volcano_names(self) -> frozenset[str]:
        """The names of the Volcano schedulers that serve it."""
        queues = {queue.name: queue for queue in self.queues if isinstance(queue, VolcanoQueue)}
        has_others = any(each.scheduler == "volcano" and each.queue.text not in queues for each in self.workloads)
        return frozenset(
            [*(each.scheduler_name for each in queues.values()), *([BASE_SCHEDULER] if has_others else [])]
        )

    @cached_property
    def uses_kai(self) -> bool:
        has_queues = any(not isinstance(queue, VolcanoQueue) for queue in self.queues)
        return has_queues or any(each.scheduler == "kai" for each in self.workloads)


def _trees(cluster: Cluster) -> Mapping[str, QueueTree[Any]]:
    return {"volcano": volcano_queues(cluster), "kai": kai_queues(cluster)}


def _names(workload: Workload) -> tuple[str, str]:
    return workload.name, f"{workload.namespace}/{workload.name}"


def _require(noun: str, name: str, known: Collection[str]) -> None:
    if name not in known:
        hint = did_you_mean(name, known) if known else "the input has none"
        raise UnusableInputError(f"there is no {noun} {name}; {hint}")


def _subtree(tree: QueueTree[Any], top: str) -> set[str]:
    names = [top]
    for name in names:  # grows as it is walked; only a cycle leads back, and then to the top
        names += [child.name for child in tree.children(name) if child.name != top]
    return set(names)


def _with_ancestors(trees: Mapping[str, QueueTree[Any]], names: Mapping[str, set[str]]) -> list[Queue]:
    queues: list[Queue] = []
    for kind, tree in trees.items():
        wanted = names[kind] | {above.name for name in names[kind] for above in tree.ancestors(name)}
        queues += [queue for name, queue in tree.queues.items() if name in wanted]
    return queues
