"""The part of a cluster that the user asks about."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from gangplan.findings import not_in_input
from gangplan.usage import usage
from gangplan.view.cluster import Cluster
from gangplan.view.queues import QueueTree
from gangplan.view.scheduler import SchedulerView
from gangplan.view.workload import Workload
from gangplan.view.workloads import workloads


@dataclass(eq=False)
class Focus:
    queues: Mapping[str, Sequence[str]]
    """Their names, by scheduler."""
    workloads: Sequence[Workload]
    is_narrowed: bool

    @classmethod
    def on(cls, cluster: Cluster, queue: str | Sequence[str] | None = None, workload: str | None = None) -> "Focus":
        """Each queue comes with its ancestors and all that is below it, a workload with its queue and the ancestors."""
        asked = [queue] if isinstance(queue, str) else queue or ()
        trees = {name: view.queues(cluster) for name, view in SchedulerView.registered().items()}
        queues = {scheduler: set(tree.queues) for scheduler, tree in trees.items()}
        chosen = workloads(cluster)
        if asked:
            known = {each.queue.text for each in chosen}.union(*queues.values()) - {""}
            for name in asked:
                require("queue", name, known)
            queues = {scheduler: _subtrees(tree, asked) for scheduler, tree in trees.items()}
            chosen = [each for each in chosen if each.queue.text in queues.get(str(each.scheduler), ())]
        if workload is not None:
            groups = {job.pod_group for job in usage(cluster).jobs if job.pod_group and workload in job.names}
            named = [each for each in chosen if workload in _names(each)]
            if not (named := named or [each for each in chosen if each.pod_group in groups]):
                require("workload", workload, {name for each in chosen for name in _names(each)})
            chosen = named
            queues = {name: {each.queue.text for each in chosen if each.scheduler == name} for name in trees}
        shown = {scheduler: _with_ancestors(tree, queues[scheduler]) for scheduler, tree in trees.items()}
        return cls(shown, chosen, bool(asked) or workload is not None)

    def uses(self, scheduler: str) -> bool:
        return bool(self.queues[scheduler]) or any(each.scheduler == scheduler for each in self.workloads)


def _names(workload: Workload) -> tuple[str, str]:
    return workload.name, f"{workload.namespace}/{workload.name}"


def require(noun: str, name: str, known: Collection[str]) -> None:
    if name not in known:
        raise not_in_input(noun, name, known)


def _subtrees(tree: QueueTree[Any], tops: Sequence[str]) -> set[str]:
    names = list(tops)
    for name in names:  # grows as it is walked; only a cycle leads back, and then to a top
        names += [child.name for child in tree.children(name) if child.name not in tops]
    return set(names)


def _with_ancestors(tree: QueueTree[Any], names: set[str]) -> list[str]:
    wanted = names | {above.name for name in names for above in tree.ancestors(name)}
    return [name for name in tree.queues if name in wanted]
