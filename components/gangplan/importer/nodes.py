"""Like nodes, folded into types and pools."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import chain, count, takewhile
from typing import Any, get_args

from gangplan.catalogue.resources import is_accelerator
from gangplan.findings import Finding, counted, listing
from gangplan.importer.node_pools import Pool, folded
from gangplan.importer.ranges import as_ranges, by_number
from gangplan.importer.readings import Choice, Reading, amount, finding_at, written
from gangplan.kube.keys import HOSTNAME
from gangplan.kube.names import is_label_key, is_label_value, is_subdomain, to_dns_label
from gangplan.kube.nodes import UNEVEN_RESOURCES, Node, is_same_size
from gangplan.kube.quantity import format_resources
from gangplan.rules.importing import NOT_CARRIED_OVER, SIZES_EVENED_OUT
from gangplan.source.tree import KeyPath
from gangplan.spec.nodes import TaintEffect

_LARGEST_AMOUNT = 10**20
_TYPE_LABELS = ("nvidia.com/gpu.product", "node.kubernetes.io/instance-type")


def node_choices(nodes: Sequence[Node]) -> Iterator[Choice]:
    ordered = sorted({node.name: node for node in nodes}.values(), key=lambda node: by_number(node.name))
    valid = list(filter(_is_valid, ordered))
    invalid = sorted(set(ordered).difference(valid), key=lambda node: node.name)
    evened = _evened_out(valid)
    by_type: defaultdict[object, list[Node]] = defaultdict(list)
    for node in evened:
        by_type[frozenset(node.allocatable.items()), node.taints].append(node)
    entries: dict[KeyPath, Any] = {}
    for members in by_type.values():
        _add_pools(members, entries)
    smaller = [node for node, real in zip(evened, valid, strict=True) if node.allocatable != real.allocatable]
    yield [Reading(entries, findings=list(_findings(invalid, smaller)))]


def _labels(node: Node) -> frozenset[tuple[str, str]]:
    """A pool gives each node its hostname label."""
    return frozenset(node.labels.items()) - {(HOSTNAME, node.name)}


def _is_valid(node: Node) -> bool:
    pairs = (*_labels(node), *((taint.key, taint.value) for taint in node.taints))
    return (
        is_subdomain(node.name)
        and all(is_label_key(key) and is_label_value(value) for key, value in pairs)
        and all(is_label_key(resource) and 0 <= size < _LARGEST_AMOUNT for resource, size in node.allocatable.items())
        and all(taint.effect in ("", *get_args(TaintEffect)) for taint in node.taints)
    )


def _evened_out(nodes: Sequence[Node]) -> list[Node]:
    """Nodes that differ by a little memory or disk all get the least of those amounts."""
    least: dict[tuple[str, Decimal], Decimal] = {}
    for resource in UNEVEN_RESOURCES:
        floor = Decimal(0)
        for size in sorted({node.allocatable.get(resource, floor) for node in nodes}):
            if not is_same_size(resource, floor, size):
                floor = size
            least[resource, size] = floor
    return [
        replace(node, allocatable={name: least.get((name, size), size) for name, size in node.allocatable.items()})
        for node in nodes
    ]


def _findings(invalid: Sequence[Node], smaller: Sequence[Node]) -> Iterator[Finding]:
    if invalid:
        names = listing(node.name for node in invalid)
        message = f"nodes with a name, label, taint or amount that is not valid are left out: {names}"
        yield finding_at(NOT_CARRIED_OVER, invalid[0].written, message, "save kubectl get nodes -o yaml anew")
    if smaller:
        message = f"the spec gives {counted(len(smaller), 'node')} up to 0.1% less memory or disk, to match like nodes"
        yield finding_at(SIZES_EVENED_OUT, smaller[0].written, message, "for exact sizes, set nodes to the dump's path")


def _add_pools(nodes: Sequence[Node], entries: dict[KeyPath, Any]) -> None:
    """For nodes of one size. Those that differ in their labels share a type."""
    alike = defaultdict(list)
    for node in nodes:
        alike[_labels(node)].append(node.name)
    common, first = frozenset.intersection(*alike), nodes[0]
    shared: dict[str, Any] = {
        "labels": dict(sorted(common)),
        "allocatable": {resource: amount(text) for resource, text in format_resources(first.allocatable).items()},
        "taints": [written(taint._asdict(), effect="NoSchedule") for taint in first.taints],
    }
    kind = _type_name(first, dict(common))
    if len(alike) > 1:
        kind = _free_name("nodeTypes", [kind], entries)
        entries["nodeTypes", kind] = written(shared)
    for pool in folded([Pool(dict(sorted(labels - common)), (), len(names), names) for labels, names in alike.items()]):
        implied = pool.implied_name
        name = _free_name("nodes", [implied or "", *_name_ideas(pool, kind)], entries)
        size = {"count": pool.count} if name == implied else {"names": as_ranges(pool.names)}
        own = {"labels": pool.labels, "each": {key: as_ranges(values) for key, values in pool.each}}
        entries["nodes", name] = written({"type": kind} | size | own if len(alike) > 1 else size | shared, count=1)


def _type_name(node: Node, labels: Mapping[str, str]) -> str:
    resource = next(filter(is_accelerator, sorted(node.allocatable)), "cpu")
    size = f"{resource.rpartition('/')[2]}-{int(node.allocatable.get(resource, 0))}"
    return to_dns_label(next(filter(None, map(labels.get, _TYPE_LABELS)), size))


def _name_ideas(pool: Pool, kind: str) -> list[str]:
    """What the names start with, and then what tells the pool from others."""
    places = map(set, zip(*(name.split("-")[:-1] for name in pool.names), strict=False))
    prefix = to_dns_label("-".join(min(words) for words in takewhile(lambda words: len(words) == 1, places)))
    if not pool.each:
        return [prefix, to_dns_label(pool.names[0])]
    return [to_dns_label("-".join([prefix or kind, *pool.labels.values()]))]


def _free_name(section: str, ideas: Iterable[str], taken: Container[KeyPath]) -> str:
    valid = [name for name in ideas if is_subdomain(name)]
    numbered = (f"{valid[-1]}-{index}" for index in count(2))
    return next(name for name in chain(valid, numbered) if (section, name) not in taken)
