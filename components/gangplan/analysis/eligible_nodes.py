"""The nodes that a queue may use. Selectors, taints and the size of a pod narrow this further."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.node_sets import NodeSet
from gangplan.view.queues import Queue


@dataclass(eq=False)
class Area:
    """The nodes with one of some values for a label. Queues with the same area share one object."""

    label: str
    values: frozenset[str | None] | None
    """None for any node. Among the values, None stands for the nodes without the label."""
    among: NodeSet

    @cached_property
    def parts(self) -> Sequence[NodeSet]:
        """Disjoint, and shared with other areas, so cheaper to count than `nodes`."""
        if self.values is None:
            return [self.among]
        index = self.among.by_label(self.label)
        return [index[value] for value in sorted(self.values, key=repr) if value in index]

    @cached_property
    def nodes(self) -> NodeSet:
        return NodeSet.union(self.parts)

    @property
    def count_today(self) -> int:
        return sum(len(part.today) for part in self.parts)

    def __str__(self) -> str:
        if not self.values:
            return "any node" if self.values is None else "no node"
        if named := sorted(value for value in self.values if value is not None):
            return f"nodes with {self.label}={' or '.join(named)}"
        return f"nodes without {self.label}"


@dataclass(eq=False)
class EligibleNodes:
    area: Area
    set_by: Queue | None
    """The queue, or the ancestor, whose affinity or node pool decides."""
    has_nodes: bool
    """Whether the input has any nodes to count."""

    @property
    def is_nowhere(self) -> bool:
        """No node could ever qualify, whatever the cluster has."""
        return self.area.values == frozenset()

    @property
    def is_unlabelled_only(self) -> bool:
        return self.area.values == frozenset([None])

    @property
    def nodes(self) -> NodeSet | None:
        return self.area.nodes if self.has_nodes or self.is_nowhere else None

    @property
    def count(self) -> int | None:
        return sum(map(len, self.area.parts)) if self.has_nodes or self.is_nowhere else None


def eligible_among(
    cluster: Cluster, label: str, values: frozenset[str | None] | None, among: NodeSet, set_by: Queue | None
) -> EligibleNodes:
    return EligibleNodes(_shared_areas(cluster)(label, values, among), set_by, bool(cluster.nodes))


@per_cluster
def _shared_areas(cluster: Cluster) -> Callable[..., Area]:
    return cache(Area)
