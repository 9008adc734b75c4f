"""The nodes that a spec describes."""

from collections.abc import Iterator, Mapping, Sequence

from gangplan.findings import counted
from gangplan.kube.nodes import Node, PotentialNode, nodes_in
from gangplan.source.reader import INPUT_TOO_LARGE
from gangplan.spec.node_pools import groups_of
from gangplan.spec.nodes import MAX_NODES, NodePool, NodeType
from gangplan.spec.overlays import read_named_file
from gangplan.spec.ranges import has_range
from gangplan.spec.report import Report
from gangplan.spec.root import Spec
from gangplan.spec.rules import CONFLICTING_SETTINGS, INVALID_VALUE, UNKNOWN_REFERENCE, UNREADABLE_FILE
from gangplan.view.node_sets import NodeSet, Requirement

_AT = ("nodes",)
_MAX_LABELS = 10_000_000
_NO_TYPE = NodeType.model_construct()


def nodes_of(spec: Spec, report: Report, real: Sequence[Node] | None = None) -> Sequence[Node]:
    """With those that pools may grow to. `real` nodes stand in for the ones that the spec says there are today."""
    if isinstance(spec.nodes, str):
        return _read_nodes(spec.nodes, report) if real is None else real
    if real is None:
        return [node for group in _groups(spec.nodes, spec.node_types, report) for node in group]
    growing = {name: pool for name, pool in spec.nodes.items() if pool.max}
    today = NodeSet(real)
    return [
        *real,
        *(node for group in _groups(growing, spec.node_types, report) for node in _yet_to_come(group, today)),
    ]


def _read_nodes(file: str, report: Report) -> list[Node]:
    parsed = read_named_file(report.tree, _AT, report)
    nodes = nodes_in(parsed.documents) if parsed else []
    if parsed and not nodes:
        report.add(UNREADABLE_FILE, _AT, f"{file} holds no Node", "save kubectl get nodes -o yaml in it")
    if not nodes:
        report.damage(_AT)
    return nodes


def _groups(pools: Mapping[str, NodePool], types: Mapping[str, NodeType], report: Report) -> Iterator[list[Node]]:
    typed = {name: (pool, _type_of(name, pool, types, report)) for name, pool in sorted(pools.items())}
    if _are_too_many(typed, report):
        return
    owners: dict[str, str] = {}
    # Names that are all written out may repeat, and then stand for one node.
    may_clash = any(pool.each or pool.max or any(map(has_range, pool.names)) for pool in pools.values())
    for name, (pool, node_type) in typed.items():
        _check_pool(name, pool, report)
        for group in groups_of(name, pool, node_type, report):
            for node in group if may_clash else ():
                if node.name in owners:
                    _report_clash(node.name, owners[node.name], name, report)
                owners[node.name] = name
            yield group


def _type_of(name: str, pool: NodePool, types: Mapping[str, NodeType], report: Report) -> NodeType:
    at = ("nodes", name, "type")
    if pool.type and not report.is_sound(("nodeTypes", pool.type)):
        report.damage(at)
    elif pool.type and pool.type not in types:
        message = f"nodes.{name}.type names {pool.type}, which is not in nodeTypes"
        report.add(UNKNOWN_REFERENCE, at, message, report.suggest(pool.type, types, f"define nodeTypes.{pool.type}"))
    return types.get(pool.type or "", _NO_TYPE)


def _are_too_many(typed: Mapping[str, tuple[NodePool, NodeType]], report: Report) -> bool:
    # A value under `each` costs as much as a node, even if it has none.
    counts = {name: pool.repeats * max(pool.size, pool.max or 0, bool(pool.each)) for name, (pool, _) in typed.items()}
    labels = (counts[name] * len({*kind.labels, *pool.labels, *pool.each}) for name, (pool, kind) in typed.items())
    if sum(counts.values()) <= MAX_NODES and sum(labels) <= _MAX_LABELS:
        return False
    if counts[largest := max(counts, key=counts.__getitem__)] > MAX_NODES:
        at = ("nodes", largest, "each" if typed[largest][0].each else "names")
        report.add(INPUT_TOO_LARGE, at, f"pool {largest} holds more than {MAX_NODES:,} nodes", "check its ranges")
    message = f"the pools hold more than {MAX_NODES:,} nodes, or {_MAX_LABELS:,} labels on them"
    report.add(INPUT_TOO_LARGE, _AT, message, "check their counts")
    return True


def _check_pool(name: str, pool: NodePool, report: Report) -> None:
    if pool.largest_size < pool.size and report.is_sound(("nodes", name)):
        message = f"pool {name} has {counted(pool.size, 'node')}, and a max of {pool.max}"
        report.add(INVALID_VALUE, ("nodes", name, "max"), message, "raise max, or lower count")
    for key in pool.each.keys() & pool.labels.keys():
        message = f"pool {name} has {key} under both labels and each"
        report.add(CONFLICTING_SETTINGS, ("nodes", name, "each", key), message, "remove it from one of them")


def _report_clash(node: str, first: str, second: str, report: Report) -> None:
    if first == second:
        message, fix = f"pool {first} has two nodes named {node}", "list each value or name once"
    else:
        message, fix = f"pools {first} and {second} both have a node named {node}", "rename one of the pools"
    report.add(CONFLICTING_SETTINGS, ("nodes", second), message, fix)


def _yet_to_come(group: Sequence[Node], today: NodeSet) -> list[Node]:
    """A real node with all the labels of a pool counts towards its `max`."""
    labels = group[0].written.text_map.items()
    there = today.select([Requirement(key, "In", frozenset([value])) for key, value in labels])
    spare = [node for node in group if node.name not in today.by_name][: max(len(group) - len(there), 0)]
    return [PotentialNode(node.name, node.labels, node.allocatable, node.taints, node.written) for node in spare]
