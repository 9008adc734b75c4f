"""Sets of nodes, indexed by label so that thousands of selections stay cheap."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from gangplan.catalogue import product
from gangplan.kube.devices import RESOURCE_SLICE
from gangplan.kube.field import Field
from gangplan.kube.nodes import Node, with_slices
from gangplan.kube.quantity import Resources, times, total
from gangplan.view.cluster import Cluster, per_cluster


class Requirement(NamedTuple):
    """One term of a label selector."""

    key: str
    operator: str
    values: frozenset[str]

    @property
    def is_valid(self) -> bool:
        return self.operator in (("In", "NotIn") if self.values else ("Exists", "DoesNotExist"))

    def holds(self, labels: Mapping[str, str]) -> bool:
        found = labels.get(self.key) in self.values if self.values else self.key in labels
        return found == (self.operator in ("In", "Exists"))


def requirements_of(selector: Field) -> list[Requirement]:
    labels = selector["matchLabels"].text_map.items()
    return [Requirement(key, "In", frozenset([value])) for key, value in labels] + [
        Requirement(each["key"].text, each["operator"].text, frozenset(each["values"].texts))
        for each in selector["matchExpressions"]
    ]


class NodeSet:
    def __init__(self, nodes: Iterable[Node] = ()) -> None:
        self._nodes = tuple(nodes)
        self._by_label: dict[str, Mapping[str | None, NodeSet]] = {}

    @classmethod
    def union(cls, parts: Sequence["NodeSet"]) -> "NodeSet":
        return parts[0] if len(parts) == 1 else cls(dict.fromkeys(node for part in parts for node in part))

    def __iter__(self) -> Iterator[Node]:
        return iter(self._nodes)

    def __len__(self) -> int:
        return len(self._nodes)

    @cached_property
    def capacity(self) -> Resources:
        # The nodes of a pool share one map, so most sums are a single multiplication.
        maps = [node.allocatable for node in self]
        shapes, counts = dict(zip(map(id, maps), maps, strict=True)), Counter(map(id, maps))
        return total(times(shapes[shape], count) for shape, count in counts.items())

    @cached_property
    def today(self) -> "NodeSet":
        """Without the nodes that an autoscaler may add."""
        existing = [node for node in self if node.exists]
        return self if len(existing) == len(self) else NodeSet(existing)

    @cached_property
    def by_name(self) -> Mapping[str, Node]:
        return {node.name: node for node in self}

    @cached_property
    def label_keys(self) -> frozenset[str]:
        return frozenset[str]().union(*(node.labels for node in self))

    def by_label(self, key: str) -> Mapping[str | None, "NodeSet"]:
        """The nodes by their value for a label, with those that lack it under None."""
        if key not in self._by_label:
            index = defaultdict(list)
            for node in self:
                index[node.labels.get(key)].append(node)
            self._by_label[key] = {value: NodeSet(nodes) for value, nodes in index.items()}
        return self._by_label[key]

    def select(self, requirements: Sequence[Requirement]) -> "NodeSet":
        """The nodes that meet every requirement. Only those under the narrowest `In` are looked at."""
        narrowed = {each: self._with_any(each.key, each.values) for each in requirements if each.operator == "In"}
        narrowest = min(narrowed, key=lambda each: len(narrowed[each]), default=None)
        nodes = narrowed[narrowest] if narrowest else self
        for other in (each for each in requirements if each != narrowest):
            nodes = nodes._meeting(other)
        return nodes

    def _meeting(self, requirement: Requirement) -> "NodeSet":
        key, operator, values = requirement
        if operator == "In" and values:  # what every generated HyperNode asks of its nodes
            return NodeSet([node for node in self if node.labels.get(key) in values])
        return NodeSet([node for node in self if requirement.holds(node.labels)])

    def _with_any(self, key: str, values: Iterable[str]) -> "NodeSet":
        index = self.by_label(key)
        return NodeSet.union([index[value] for value in sorted(values) if value in index])


@per_cluster
def all_nodes(cluster: Cluster) -> NodeSet:
    """By name, each once, with pools at their `max`."""
    by_name = {node.name: node for node in with_slices(cluster.nodes, cluster.of_kind(RESOURCE_SLICE))}
    return NodeSet(by_name[name] for name in sorted(by_name))


@per_cluster
def as_it_is_today(cluster: Cluster) -> Cluster:
    """Without the nodes that an autoscaler may add."""
    existing = [node for node in cluster.nodes if node.exists]
    return cluster if len(existing) == len(cluster.nodes) else replace(cluster, nodes=existing)


@per_cluster
def may_grow(cluster: Cluster) -> bool:
    """Whether the nodes come from pools that an autoscaler may size, so that one with no nodes may exist."""
    labels = product("kubernetes").autoscaler_labels
    return not all_nodes(cluster).label_keys.isdisjoint(labels)


def label_pairs(cluster: Cluster, upper: str, lower: str) -> set[tuple[str, str]]:
    """The values of two labels that occur together on a node."""
    labels = (node.labels for node in cluster.nodes)
    return {(each[upper], each[lower]) for each in labels if upper in each and lower in each}
