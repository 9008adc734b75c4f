"""HyperNodes, and the topologies that Volcano's controller would discover."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from gangplan.kube.field import Field, Resource
from gangplan.schedulers.volcano.names import DISCOVERY_SOURCE, HYPERNODE, LONGEST_DISCOVERED_NAME
from gangplan.schedulers.volcano.view.controller import controller_confs
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.node_sets import Requirement, requirements_of
from gangplan.view.topologies import LabelTopology

SELECTORS = ("exactMatch", "regexMatch", "labelMatch")


@dataclass(eq=False)
class Member:
    entry: Field
    type: str
    selector: Field
    selectors: Mapping[str, Field]
    """A valid member has exactly one."""
    name: str
    pattern: str

    @classmethod
    def of(cls, entry: Field) -> "Member":
        selector = entry["selector"]
        selectors = {key: part for key, part in selector.entries().items() if key in SELECTORS and part}
        name = selectors["exactMatch"]["name"].text if "exactMatch" in selectors else ""
        pattern = selectors["regexMatch"]["pattern"].text if "regexMatch" in selectors else ""
        return cls(entry, entry["type"].text, selector, selectors, name, pattern)

    @property
    def name_at(self) -> Field:
        return self.selector["exactMatch"]["name"]

    @property
    def pattern_at(self) -> Field:
        return self.selector["regexMatch"]["pattern"]

    @cached_property
    def requirements(self) -> Sequence[Requirement]:
        """Those of its labelMatch."""
        return requirements_of(self.selector["labelMatch"])


@dataclass(eq=False)
class HyperNode:
    resource: Resource
    name: str
    tier: int
    tier_name: str
    members: Sequence[Member]

    @classmethod
    def of(cls, resource: Resource) -> "HyperNode":
        spec = resource["spec"]
        members = [Member.of(entry) for entry in spec["members"]]
        return cls(resource, resource.name, spec["tier"].integer(0), spec["tierName"].text, members)

    @cached_property
    def children(self) -> Mapping[str, Member]:
        """By the name of the HyperNode that each stands for."""
        return {each.name: each for each in self.members if each.type == "HyperNode" and each.name}

    @property
    def is_discovered(self) -> bool:
        return bool(self.resource.labels[DISCOVERY_SOURCE])


@per_cluster
def hypernodes(cluster: Cluster) -> Mapping[str, HyperNode]:
    resources = sorted(cluster.of_kind(HYPERNODE), key=lambda each: each.name)
    return {resource.name: HyperNode.of(resource) for resource in resources if resource.name}


@per_cluster
def discovered_topologies(cluster: Cluster) -> Sequence[LabelTopology]:
    """Those that Volcano's controller would build from node labels, without the last entry that it throws away."""
    if not cluster.releases["volcano"].has("label-discovery"):
        return []
    topologies = []
    for conf in controller_confs(cluster):
        for name, levels in sorted(conf.label_topologies.items()):
            labels = [level["nodeLabel"].text for level in levels]
            if len(name.encode()) <= LONGEST_DISCOVERED_NAME and len(set(labels)) == len(labels) > 1:
                topologies.append(LabelTopology(name, levels, list(levels)[:-1]))
    return topologies
