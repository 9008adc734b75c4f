"""The GPUs, in cells: the nodes of one cell are open to the very same queues."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from gangplan.analysis.demand.claims import Claim, whole
from gangplan.kube.nodes import Node
from gangplan.view.node_sets import NodeSet

_OUT_OF_SERVICE = {f"node.kubernetes.io/{state}" for state in ("unschedulable", "not-ready", "unreachable")}


@dataclass(eq=False)
class Cells:
    sizes: list[int]
    of: Mapping[Claim, tuple[int, ...]]
    """Each leaf queue's cells, as indexes into `sizes`, in the order in which the queue fills them."""

    @classmethod
    def among(cls, leaves: Iterable[Claim], resource: str) -> "Cells":
        areas = {leaf: tuple(leaf.nodes) for leaf in leaves}
        parts_with: dict[Node, list[NodeSet]] = defaultdict(list)
        for part in dict.fromkeys(part for area in areas.values() for part in area):
            for node in part:
                parts_with[node].append(part)
        sizes: Counter[tuple[NodeSet, ...]] = Counter()
        for node, parts in parts_with.items():
            if gpus := gpus_on(node, resource):
                sizes[tuple(parts)] += gpus
        places = defaultdict(list)
        for place, cell in enumerate(sizes):
            for part in cell:
                places[part].append(place)
        cells = {area: tuple(place for part in area for place in places[part]) for area in set(areas.values())}
        return cls(list(sizes.values()), {leaf: cells[area] for leaf, area in areas.items()})

    def size(self, cells: Iterable[int]) -> int:
        return sum(self.sizes[cell] for cell in cells)

    @cached_property
    def users(self) -> Mapping[int, list[Claim]]:
        """The leaves that may use each cell."""
        users = defaultdict(list)
        for leaf, cells in self.of.items():
            for cell in cells:
                users[cell].append(leaf)
        return users

    @cached_property
    def overlap_in_part(self) -> bool:
        """Whether a busy queue can choose between nodes that differ in who else wants them."""
        areas = {frozenset(cells) for leaf, cells in self.of.items() if leaf.demand}
        rivals = Counter(cell for area in areas for cell in area)
        return any(count > 1 for count in rivals.values())


def gpus_on(node: Node, resource: str) -> int:
    """A node that is cordoned or down takes no pods."""
    is_out = any(taint.key in _OUT_OF_SERVICE for taint in node.taints)
    return 0 if is_out else whole(node.allocatable.get(resource, 0))
