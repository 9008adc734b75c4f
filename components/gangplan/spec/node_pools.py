"""One pool, as the nodes that it stands for."""

from collections.abc import Iterator, Mapping
from itertools import islice, product

from gangplan.findings import Position
from gangplan.kube.field import Resource
from gangplan.kube.keys import HOSTNAME
from gangplan.kube.nodes import Node, PotentialNode, Taint
from gangplan.kube.quantity import parse_resources
from gangplan.source.locate import locate
from gangplan.source.tree import KeyPath
from gangplan.spec.nodes import NodePool, NodeType
from gangplan.spec.ranges import expanded
from gangplan.spec.report import Report


def groups_of(name: str, pool: NodePool, node_type: NodeType, report: Report) -> Iterator[list[Node]]:
    """The nodes of each combination of values under `each`: today's, and then those up to `max`."""

    def origin(path: KeyPath) -> Position | None:
        label = str(path[2]) if len(path) > 2 else ""
        if label in pool.each:
            return locate(report.tree, ("nodes", name, "each", label))
        is_inherited = label in node_type.labels and label not in pool.labels
        return locate(report.tree, (*(("nodeTypes", str(pool.type)) if is_inherited else ("nodes", name)), *path[1:]))

    allocatable = parse_resources(node_type.allocatable | pool.allocatable)
    listed = (pool if "taints" in pool.model_fields_set else node_type).taints
    taints = tuple(Taint(taint.key, taint.value, taint.effect) for taint in listed)
    real_names, size, largest_size = expanded(pool.names), pool.size, pool.largest_size
    for own_labels in _combinations(pool):
        labels = node_type.labels | pool.labels | own_labels
        written = Resource({"kind": "NodePool", "metadata": {"name": name, "labels": labels}}, origin).labels
        names, stem = list(islice(real_names, size)), name_stem(name, own_labels)
        names += (f"{stem}-{index}" for index in range(len(names), largest_size))
        yield [
            (Node if index < size else PotentialNode)(node, {HOSTNAME: node, **labels}, allocatable, taints, written)
            for index, node in enumerate(names)
        ]


def name_stem(pool: str, own_labels: Mapping[str, str]) -> str:
    """A label's value may have capitals and `_`, and a node's name may not."""
    return "-".join([pool, *own_labels.values()]).lower().replace("_", "-")


def _combinations(pool: NodePool) -> Iterator[dict[str, str]]:
    for values in product(*map(expanded, pool.each.values())):
        yield dict(zip(pool.each, values, strict=True))
