"""The domains that Topologies make."""

from collections import defaultdict
from collections.abc import Mapping

from gangplan.analysis.domains import Domain, Level, Network
from gangplan.analysis.fit.constraints import Constraint, division_of, level_word, shared_division
from gangplan.analysis.fit.spaces import Division
from gangplan.findings import did_you_mean
from gangplan.kube.field import Field
from gangplan.schedulers.kai.names import KAI_REQUIRED_LEVEL
from gangplan.schedulers.kai.view.topologies import kai_topologies
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.node_sets import NodeSet, all_nodes
from gangplan.view.obstacles import Cause, Obstacle, Reason, UnseenTopology
from gangplan.view.pod_group import PodGroup
from gangplan.view.topologies import LabelTopology


@per_cluster
def kai_networks(cluster: Cluster) -> Mapping[str, Network]:
    """By the name of their Topology. A node that lacks the label of any level is in no domain."""
    return {name: _kai_network(cluster, topology) for name, topology in kai_topologies(cluster).items()}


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
        alias = level["alias"].text if cluster.releases["kai"].has("level-aliases") else ""
        levels.insert(0, Level(tier, (label, alias) if alias else (label,), list(domains.values())))
        below = domains
    return Network(levels, bool(cluster.nodes))


def kai_constraint(cluster: Cluster, group: PodGroup, asked: Field, reasons: list[Reason]) -> Constraint | None:
    name, required, preferred = asked["topology"].text, asked["requiredTopologyLevel"], asked["preferredTopologyLevel"]
    if not name:
        return None
    if not required.text and not preferred.text:
        fix = f"add a required or preferred level ({KAI_REQUIRED_LEVEL}), or remove the topology"
        reasons.append(
            Obstacle(Cause.LEVEL, group.source(asked["topology"]), f"names topology {name} but no level", fix)
        )
        return None
    if (network := kai_networks(cluster).get(name)) is None:
        if cluster.submitted_to and ("Topology", name) not in cluster.external:
            reason, fix = f"names topology {name}, which the spec does not have", "use another topology"
            reasons.append(Obstacle(Cause.ELSEWHERE, group.source(asked["topology"]), reason, fix))
        else:
            reasons.append(UnseenTopology(f"topology {name} is not in the input"))
        return None
    if findings := _level_findings(group, network, asked):
        reasons += findings
        return None
    if level := network.level_named(required.text):
        division = shared_division(
            cluster, (name, level.tier), lambda: division_of(level_word(required.text), level.domains)
        )
        return Constraint(division, group.source(required))
    # Even a preference keeps pods off the nodes that are outside the topology.
    whole = shared_division(cluster, (name, 0), lambda: Division(f"topology {name}", [(name, network.nodes)]))
    return Constraint(whole, group.source(preferred))


def _level_findings(group: PodGroup, network: Network, asked: Field) -> list[Obstacle]:
    fields = asked["requiredTopologyLevel"], asked["preferredTopologyLevel"]
    required, preferred = (network.level_named(field.text) for field in fields)
    if required and preferred and preferred.tier > required.tier:
        reason = f"prefers level {fields[1].text}, which is coarser than its required level {fields[0].text}"
        return [
            Obstacle(Cause.LEVEL, group.source(fields[1]), reason, "swap the two levels, or remove the preferred one")
        ]
    known = [name for level in network.levels for name in level.names]
    return [
        Obstacle(
            Cause.LEVEL,
            group.source(field),
            f"names {field.text}, which is not a level of topology {asked['topology'].text}",
            did_you_mean(field.text, [name for name in known if name.endswith(f"/{field.text}")] or known),
        )
        for field in fields
        if field.text and known and field.text not in known
    ]
