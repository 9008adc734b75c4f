"""The topologies that Volcano's controller discovers, and those that HyperNodes were generated from."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from gangplan.importer.readings import level_names, silenced_rules
from gangplan.importer.scheduler import FoundTopology
from gangplan.kube.keys import HOSTNAME
from gangplan.schedulers.volcano.compiler.hypernodes import hypernode_name
from gangplan.schedulers.volcano.view.hypernodes import HyperNode, discovered_topologies, hypernodes
from gangplan.view.cluster import Cluster
from gangplan.view.scheduler import SchedulerView

_LEFT_TO_OTHERS = ({"hyperNodes": "external"}, ())


class Branch(NamedTuple):
    """From a top HyperNode down to one that selects nodes by these labels."""

    path: Sequence[HyperNode]
    labels: Mapping[str, str]


def found_topologies(cluster: Cluster) -> dict[str, FoundTopology]:
    """A name stands for one topology: another scheduler's comes first, then a generated one, then a discovered one."""
    others = {
        topology.name: [label for label in topology.labels if label != HOSTNAME]
        for name, scheduler in SchedulerView.registered().items()
        if name != "volcano"
        for topology in scheduler.label_topologies(cluster)
    }
    candidates = (*_discovered(cluster), *_generated(cluster, others))
    return {name: each for name, each in candidates if name not in others or others[name] == [*each.levels]}


def _discovered(cluster: Cluster) -> Iterator[tuple[str, FoundTopology]]:
    topologies = discovered_topologies(cluster)
    config_map = [each.written.resource for each in topologies[:1]]
    readings = [({"hyperNodes": "discovery"}, config_map), _LEFT_TO_OTHERS]
    return ((each.name, FoundTopology(level_names(each), {}, readings, shares_objects=True)) for each in topologies)


def _generated(cluster: Cluster, known: Collection[str]) -> Iterator[tuple[str, FoundTopology]]:
    """Worked out from names and selectors. HyperNodes that were named in any other way belong to none."""
    by_topology = defaultdict(list)
    for branch in _branches(hypernodes(cluster)):
        if name := _topology_of(branch, known):
            by_topology[name].append(branch)
    for name, branches in by_topology.items():
        if labels := _labels_in_order(name, branches):
            levels = {label: each.tier_name or label for label, each in zip(labels, branches[0].path, strict=True)}
            objects = [each.resource for branch in branches for each in branch.path]
            readings = [({}, objects), _LEFT_TO_OTHERS] if cluster.nodes else [_LEFT_TO_OTHERS]
            yield name, FoundTopology(levels, silenced_rules(objects[0].annotations), readings)


def _branches(by_name: Mapping[str, HyperNode]) -> Iterator[Branch]:
    parents = {child: parent for parent in by_name.values() for child in parent.children}
    for leaf in by_name.values():
        if labels := leaf.resource["spec"]["members"][0]["selector"]["labelMatch"]["matchLabels"].text_map:
            path = [leaf]
            while len(path) < len(labels) and path[0].name in parents:
                path.insert(0, parents[path[0].name])
            if len(path) == len(labels):
                yield Branch(path, labels)


def _topology_of(branch: Branch, known: Collection[str]) -> str | None:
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
