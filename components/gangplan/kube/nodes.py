"""Nodes, whether read from a cluster or described as pools."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from gangplan.kube import kinds
from gangplan.kube.field import Field, Resource
from gangplan.kube.objects import list_items
from gangplan.kube.quantity import Resources
from gangplan.records import record


class Taint(NamedTuple):
    key: str
    value: str
    effect: str


@record
class Node:
    __slots__ = ("allocatable", "labels", "name", "taints", "written")
    name: str
    labels: Mapping[str, str]
    allocatable: Resources
    taints: tuple[Taint, ...]
    written: Field
    """The node's labels in the input, to point at. The nodes of a pool share it."""

    @classmethod
    def of(cls, node: Resource) -> "Node":
        taints = (Taint(each["key"].text, each["value"].text, each["effect"].text) for each in node["spec"]["taints"])
        allocatable = node["status"]["allocatable"] or node["status"]["capacity"]
        return cls(node.name, node.labels.text_map, allocatable.resources, tuple(taints), node.labels)


def nodes_in(documents: Iterable[Any]) -> list[Node]:
    """The Nodes among documents and their Lists, by name."""
    resources = (Resource(item) for document in documents for item in list_items(document) if isinstance(item, dict))
    return sorted((Node.of(each) for each in resources if each.id.group_kind == kinds.NODE), key=lambda node: node.name)
