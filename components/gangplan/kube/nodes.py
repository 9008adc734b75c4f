"""Nodes, whether read from a cluster or described as pools."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, ClassVar, NamedTuple

from gangplan.kube import kinds
from gangplan.kube.devices import gpus_by_node
from gangplan.kube.field import Field, Resource
from gangplan.kube.objects import objects_in
from gangplan.kube.quantity import Resources, total

UNEVEN_RESOURCES = ("memory", "ephemeral-storage")
"""Machines of one model report slightly different amounts of these."""


class Taint(NamedTuple):
    key: str
    value: str
    effect: str


@dataclass(eq=False)
class Node:
    __slots__ = ("allocatable", "labels", "name", "taints", "written")
    name: str
    labels: Mapping[str, str]
    allocatable: Resources
    taints: tuple[Taint, ...]
    written: Field
    """The node's labels in the input, to point at. The nodes of a pool share it."""
    exists: ClassVar[bool] = True

    @classmethod
    def of(cls, node: Resource) -> "Node":
        taints = (Taint(each["key"].text, each["value"].text, each["effect"].text) for each in node["spec"]["taints"])
        allocatable = node["status"]["allocatable"] or node["status"]["capacity"]
        return cls(node.name, node.labels.text_map, allocatable.resources, tuple(taints), node.labels)


class PotentialNode(Node):
    """One that an autoscaler may add to a pool."""

    __slots__ = ()
    exists = False


@dataclass(eq=False)
class DraNode(Node):
    """A node with GPUs in ResourceSlices."""

    in_slices: Resources
    """The part of `allocatable` that comes from them."""


def is_same_size(resource: str, one: Decimal, other: Decimal) -> bool:
    """To within a thousandth, for the uneven resources."""
    return one == other or (resource in UNEVEN_RESOURCES and abs(one - other) * 1000 <= min(one, other))


def with_slices(nodes: Iterable[Node], resources: Iterable[Resource]) -> list[Node]:
    """The nodes, with the GPUs of the ResourceSlices among the resources. None is counted twice."""
    gpus = gpus_by_node(resources)
    return [
        DraNode(node.name, node.labels, total([node.allocatable, more]), node.taints, node.written, more)
        if (more := gpus.get(node.name)) and not isinstance(node, DraNode)
        else node
        for node in nodes
    ]


def nodes_in(documents: Iterable[Any]) -> list[Node]:
    """The Nodes among documents and their Lists, by name."""
    resources = list(map(Resource, objects_in(documents)))
    nodes = (Node.of(each) for each in resources if each.id.group_kind == kinds.NODE)
    return sorted(with_slices(nodes, resources), key=lambda node: node.name)
