"""Queues and their tree, on any scheduler."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

from gangplan.kube.field import Field, Resource
from gangplan.kube.lineage import ancestors


@dataclass(eq=False)
class Queue:
    resource: Resource
    name: str
    parent: str
    """Empty at the top of the tree."""
    spec: Field


AnyQueue = TypeVar("AnyQueue", bound=Queue)


@dataclass(eq=False)
class QueueTree(Generic[AnyQueue]):
    """The queues in the input. The tree may have holes and cycles."""

    queues: Mapping[str, AnyQueue]

    def ancestors(self, name: str) -> list[AnyQueue]:
        """Nearest first, as far as the input goes."""
        return [self.queues[above] for above in ancestors(name, self._parents)]

    def children(self, name: str) -> Sequence[AnyQueue]:
        return self._children.get(name, ())

    @cached_property
    def top_down(self) -> Sequence[AnyQueue]:
        """Every queue after its parent. Those in or below a cycle are left out."""
        order = [queue for queue in self.queues.values() if queue.parent not in self.queues]
        for queue in order:  # grows as it is walked
            order.extend(self.children(queue.name))
        return order

    @cached_property
    def cycles(self) -> Sequence[Sequence[AnyQueue]]:
        """Each from its first name, child before parent."""
        cycles, seen = [], {queue.name for queue in self.top_down}
        for name in self.queues:
            walked = []
            while name not in seen:
                seen.add(name)
                walked.append(name)
                name = self.queues[name].parent
            if name in walked:
                first = min(walked[walked.index(name) :])
                cycles.append([self.queues[first], *self.ancestors(first)])
        return cycles

    @cached_property
    def _parents(self) -> Mapping[str, str]:
        return {name: queue.parent for name, queue in self.queues.items()}

    @cached_property
    def _children(self) -> Mapping[str, list[AnyQueue]]:
        children = defaultdict(list)
        for queue in self.queues.values():
            children[queue.parent].append(queue)
        return children
