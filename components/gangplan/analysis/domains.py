"""The parts of the network that a gang can be held to, such as racks, with their nodes and capacity."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from gangplan.kube.patterns import search_all
from gangplan.kube.quantity import Resources
from gangplan.records import record
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.node_sets import NodeSet, all_nodes
from gangplan.view.topologies import LabelTopology, Member, discovered_topologies, hypernodes, kai_topologies


@dataclass(eq=False)
class Domain:
    name: str
    level: str
    """The tier's name or the level's label. HyperNodes may have none."""
    tier: int
    """Higher is coarser."""
    own_nodes: NodeSet = field(default_factory=NodeSet, repr=False)
    children: list["Domain"] = field(default_factory=list, repr=False)
    """Hand-written HyperNodes can form a cycle."""

    @cached_property
    def nodes(self) -> NodeSet:
        below, seen = [self], {self}
        for domain in below:  # grows as it is walked
            below += [child for child in domain.children if child not in seen]
            seen.update(domain.children)
        return NodeSet.union([domain.own_nodes for domain in below if domain.own_nodes])

    @property
    def capacity(self) -> Resources:
        return self.nodes.capacity


@record
class Level:
    tier: int
    names: tuple[str, ...]
    """What a workload may call it: a tier name on Volcano, the label and then any alias on KAI."""
    domains: Sequence[Domain]


@record
class Network:
    levels: Sequence[Level]
    """Coarsest first."""
    is_complete: bool
    """False when the input has no nodes, or lacks a HyperNode that another names. The sizes then prove nothing."""

    def level_named(self, name: str) -> Level | None:
        return next((level for level in self.levels if name in level.names), None)

    def up_to(self, tier: int) -> list[Domain]:
        return [domain for level in self.levels if level.tier <= tier for domain in level.domains]

    @cached_property
    def tops(self) -> Sequence[Domain]:
        domains = [domain for level in self.levels for domain in level.domains]
        children = {child for domain in domains for child in domain.children}
        return [domain for domain in domains if domain not in children]

    @cached_property
    def nodes(self) -> NodeSet:
        return NodeSet.union([each.own_nodes for level in self.levels for each in level.domains if each.own_nodes])


@per_cluster
def volcano_network(cluster: Cluster) -> Network | None:
    """The HyperNodes in the input and those that discovery would add. None when there are neither."""
    written, selected = hypernodes(cluster), member_nodes(cluster)
    has_names = cluster.volcano.has("tier-names")
    domains = {
        name: Domain(
            name,
            each.tier_name if has_names else "",
            each.tier,
            NodeSet.union([selected[member] for member in each.members if member in selected]),
        )
        for name, each in written.items()
    }
    for name, each in written.items():
        domains[name].children = [domains[child] for child in sorted(each.children) if child in domains]
    to_discover = () if any(each.is_discovered for each in written.values()) else discovered_topologies(cluster)
    if not written and not to_discover:
        return None
    discovered = (domain for each in to_discover for domain in _discover(each, all_nodes(cluster), has_names))
    names = [(domain.tier, domain.level) for domain in domains.values()]
    for topology in to_discover:
        names += enumerate((label if has_names else "" for label in reversed(topology.labels)), start=1)
    is_whole = all(child in written for each in written.values() for child in each.children)
    return Network(_levels(names, [*domains.values(), *discovered]), is_whole and bool(cluster.nodes))


@per_cluster
def kai_networks(cluster: Cluster) -> Mapping[str, Network]:
    """By the name of their Topology. A node that lacks the label of any level is in no domain."""
    return {name: _kai_network(cluster, topology) for name, topology in kai_topologies(cluster).items()}


@per_cluster
def member_nodes(cluster: Cluster) -> Mapping[Member, NodeSet]:
    """The nodes that each member of type Node selects."""
    nodes = all_nodes(cluster)
    members = [member for each in hypernodes(cluster).values() for member in each.members if member.type == "Node"]
    matches = search_all((member.pattern for member in members if member.pattern), nodes.by_name)

    def select(member: Member) -> NodeSet:
        if "labelMatch" in member.selectors:
            is_usable = member.requirements and all(each.is_valid for each in member.requirements)
            return nodes.select(member.requirements) if is_usable else NodeSet()
        names = matches.get(member.pattern, [member.name])
        return NodeSet(nodes.by_name[name] for name in names if name in nodes.by_name)

    return {member: select(member) for member in members}


def _levels(names: Iterable[tuple[int, str]], domains: Iterable[Domain]) -> list[Level]:
    by_tier, names_by_tier = defaultdict(list), defaultdict(set)
    for domain in domains:
        by_tier[domain.tier].append(domain)
    for tier, name in names:
        names_by_tier[tier].add(name)
    tiers = sorted(names_by_tier, reverse=True)
    return [Level(tier, tuple(sorted(names_by_tier[tier] - {""})), by_tier[tier]) for tier in tiers]


def _discover(topology: LabelTopology, nodes: NodeSet, has_names: bool) -> list[Domain]:
    """One HyperNode for each value of a label, wherever it is found. A node climbs until it lacks a label."""
    labels = topology.labels[::-1]
    domains: dict[tuple[int, str], Domain] = {}
    links = set()
    for path in {tuple(node.labels.get(label) for label in labels) for node in nodes}:
        for tier, (label, value) in enumerate(zip(labels, path, strict=True), start=1):
            if value is None:
                break
            own_nodes = nodes.by_label(label)[value] if tier == 1 else NodeSet()
            domains.setdefault((tier, value), Domain(value, label if has_names else "", tier, own_nodes))
            if tier > 1:
                links.add((tier, value, str(path[tier - 2])))
    for tier, value, child in sorted(links):
        domains[tier, value].children.append(domains[tier - 1, child])
    return [domains[key] for key in sorted(domains)]


def _kai_network(cluster: Cluster, topology: LabelTopology) -> Network:
    labels = topology.labels
    by_path = defaultdict(list)
    for node in all_nodes(cluster):
        if all(label in node.labels for label in labels):
            by_path[tuple(node.labels[label] for label in labels)].append(node)
    levels: list[Level] = []
    below: dict[tuple[str, ...], Domain] = {}
    for tier, level in enumerate(reversed(topology.levels), start=1):
        label = level["nodeLabel"].text
        paths = sorted({path[:-1] for path in below} if levels else by_path)
        domains = {path: Domain(".".join(path), label, tier, NodeSet(by_path.get(path, ()))) for path in paths}
        for path, child in below.items():
            domains[path[:-1]].children.append(child)
        alias = level["alias"].text if cluster.kai.has("level-aliases") else ""
        levels.insert(0, Level(tier, (label, alias) if alias else (label,), list(domains.values())))
        below = domains
    return Network(levels, bool(cluster.nodes))
