"""The nodes that a spec describes."""

from gangplan.findings import Position
from gangplan.kube.field import Resource
from gangplan.kube.keys import HOSTNAME
from gangplan.kube.nodes import Node, Taint, nodes_in
from gangplan.kube.quantity import parse_resources
from gangplan.source.locate import locate
from gangplan.source.reader import INPUT_TOO_LARGE
from gangplan.source.tree import KeyPath
from gangplan.spec.nodes import MAX_NODES, NodePool
from gangplan.spec.overlays import read_named_file
from gangplan.spec.report import Report
from gangplan.spec.root import Spec
from gangplan.spec.rules import UNREADABLE_FILE

_AT = ("nodes",)
_MAX_LABELS = 10_000_000


def nodes_of(spec: Spec, report: Report) -> list[Node]:
    if isinstance(spec.nodes, str):
        return _read_nodes(spec.nodes, report)
    sizes = [(len(pool.names) or pool.count, len(pool.labels)) for pool in spec.nodes.values()]
    if sum(count for count, _ in sizes) > MAX_NODES or sum(count * labels for count, labels in sizes) > _MAX_LABELS:
        message = f"the pools hold more than {MAX_NODES:,} nodes, or {_MAX_LABELS:,} labels on them"
        report.add(INPUT_TOO_LARGE, _AT, message, "check their counts")
        return []
    return [node for name, pool in sorted(spec.nodes.items()) for node in _expand(name, pool, report)]


def _read_nodes(file: str, report: Report) -> list[Node]:
    parsed = read_named_file(report.tree, _AT, report)
    nodes = nodes_in(parsed.documents) if parsed else []
    if parsed and not nodes:
        report.add(UNREADABLE_FILE, _AT, f"{file} holds no Node", "save kubectl get nodes -o yaml in it")
    if not nodes:
        report.damage(_AT)
    return nodes


def _expand(name: str, pool: NodePool, report: Report) -> list[Node]:
    def in_pool(path: KeyPath) -> Position | None:
        return locate(report.tree, ("nodes", name, *path[1:]))

    written = Resource({"kind": "NodePool", "metadata": {"name": name, "labels": pool.labels}}, in_pool).labels
    allocatable = parse_resources(pool.allocatable)
    taints = tuple(Taint(taint.key, taint.value, taint.effect) for taint in pool.taints)
    names = pool.names or [f"{name}-{index}" for index in range(pool.count)]
    return [Node(node, {HOSTNAME: node, **pool.labels}, allocatable, taints, written) for node in names]
