"""The domains that HyperNodes make."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from gangplan.analysis.domains import Domain, Level, Network
from gangplan.analysis.fit.constraints import Constraint, division_of, level_word, shared_division
from gangplan.analysis.fit.spaces import Division
from gangplan.kube.field import Field
from gangplan.kube.patterns import search_all
from gangplan.schedulers.volcano.view.hypernodes import Member, discovered_topologies, hypernodes
from gangplan.schedulers.volcano.view.scheduler_conf import SchedulerConf
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.node_sets import NodeSet, all_nodes
from gangplan.view.obstacles import Reason, UnseenTopology
from gangplan.view.pod_group import PodGroup
from gangplan.view.topologies import LabelTopology


@per_cluster
def volcano_network(cluster: Cluster) -> Network | None:
    """The HyperNodes in the input and those that discovery would add. None when there are neither."""
    written, selected = hypernodes(cluster), member_nodes(cluster)
    has_names = cluster.releases["volcano"].has("tier-names")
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


TOPOLOGY_PLUGIN = "network-topology-aware"


def enforces_hard_mode(cluster: Cluster, conf: SchedulerConf | None) -> bool | None:
    if not cluster.releases["volcano"].has("hard-topology-in-plugin"):
        return True
    return conf.provides(TOPOLOGY_PLUGIN, "HyperNodeGradient") if conf else None


def volcano_constraint(
    cluster: Cluster, conf: SchedulerConf | None, group: PodGroup, asked: Field, reasons: list[Reason]
) -> Constraint | None:
    bound, enforced = asked["highestTierAllowed"] or asked["highestTierName"], enforces_hard_mode(cluster, conf)
    if asked and not _is_a_tree(cluster):
        reasons.append("the HyperNodes do not form a tree")
    if asked["mode"].text == "soft" or not bound or enforced is False:
        return None
    network = volcano_network(cluster)
    if network is None or not network.is_complete:
        reasons.extend([UnseenTopology("the input lacks HyperNodes that it may be placed in")] if cluster.nodes else [])
        return None
    tier = asked["highestTierAllowed"].integer(-1)
    if named := network.level_named(asked["highestTierName"].text):
        tier = named.tier
    # Where the plugin enforces the bound, the whole cluster is one more tier on top.
    if tier < 0 or (tier > network.levels[0].tier and cluster.releases["volcano"].has("hard-topology-in-plugin")):
        return None
    division = shared_division(cluster, ("", tier), lambda: _hypernodes_up_to(network, tier))
    # A spec is told what the configuration must contain.
    return Constraint(division, group.source(bound), bool(enforced) or cluster.from_spec)


def _hypernodes_up_to(network: Network, tier: int) -> Division:
    domains = network.up_to(tier)
    inner = {child for domain in domains for child in domain.children}
    names = next((level.names for level in network.levels if level.tier == tier), ())
    word = level_word(names[0]) if names else f"HyperNode of tier {tier}"
    return division_of(word, [domain for domain in domains if domain not in inner] or domains)


@per_cluster
def _is_a_tree(cluster: Cluster) -> bool:
    if (network := volcano_network(cluster)) is None:
        return True
    links = [(domain, child) for level in network.levels for domain in level.domains for child in domain.children]
    return len({child for _, child in links}) == len(links) and all(child.tier < above.tier for above, child in links)
