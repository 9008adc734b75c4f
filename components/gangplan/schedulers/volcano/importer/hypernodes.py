"""The topologies that HyperNodes were generated from, worked out from their names and selectors."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from gangplan.schedulers.kai.view.topologies import kai_topologies
from gangplan.schedulers.volcano.compiler.hypernodes import hypernode_name
from gangplan.schedulers.volcano.view.hypernodes import HyperNode, hypernodes
from gangplan.view.cluster import Cluster


class Branch(NamedTuple):
    """From a top HyperNode down to one that selects nodes by these labels."""

    path: Sequence[HyperNode]
    labels: Mapping[str, str]


@dataclass(eq=False)
class Fabric:
    levels: Mapping[str, str]
    """Each level's name by its label, coarsest first."""
    members: Sequence[HyperNode]


def generated_fabrics(cluster: Cluster) -> dict[str, Fabric]:
    """By topology name. HyperNodes that were named in any other way belong to none."""
    known = list(kai_topologies(cluster))
    named = [(name, branch) for branch in _branches(hypernodes(cluster)) if (name := _topology_of(branch, known))]
    fabrics = {}
    for name, group in groupby(sorted(named, key=lambda each: each[0]), key=lambda each: each[0]):
        branches = [branch for _, branch in group]
        if labels := _labels_in_order(name, branches):
            levels = {label: each.tier_name or label for label, each in zip(labels, branches[0].path, strict=True)}
            fabrics[name] = Fabric(levels, list(dict.fromkeys(each for branch in branches for each in branch.path)))
    return fabrics


def _branches(by_name: Mapping[str, HyperNode]) -> Iterator[Branch]:
    parents = {child: parent for parent in by_name.values() for child in parent.children}
    for leaf in by_name.values():
        if labels := leaf.resource["spec"]["members"][0]["selector"]["labelMatch"]["matchLabels"].text_map:
            path = [leaf]
            while len(path) < len(labels) and path[0].name in parents:
                path.insert(0, parents[path[0].name])
            if len(path) == len(labels):
                yield Branch(path, labels)


def _topology_of(branch: Branch, known: Sequence[str]) -> str | None:
    top = branch.path[0].name
    names = (*known, *(top[:end] for end, letter in enumerate(top) if letter == "-"))
    fitting = (name for name in names for value in branch.labels.values() if hypernode_name(name, (value,)) == top)
    return next(fitting, None)


def _labels_in_order(topology: str, branches: Sequence[Branch]) -> list[str]:
    """The API server sorts a selector's labels, so the names must tell which is at which level."""
    labels: list[str] = []

    def comes_next(label: str, branch: Branch) -> bool:
        domain = tuple(branch.labels[each] for each in (*labels, label))
        return hypernode_name(topology, domain) == branch.path[len(labels)].name

    remaining = sorted(branches[0].labels)
    if any(sorted(branch.labels) != remaining for branch in branches):
        return []
    while label := next((each for each in remaining if all(comes_next(each, branch) for branch in branches)), None):
        labels.append(label)
        remaining.remove(label)
    return [] if remaining else labels
