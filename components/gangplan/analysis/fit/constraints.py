"""From what a PodGroup asks of the network to the domains that would do."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from gangplan.analysis.domains import Domain, Network, kai_networks, volcano_network
from gangplan.analysis.fit.spaces import Division
from gangplan.analysis.obstacles import Cause, Note, Obstacle
from gangplan.analysis.pod_groups import PodGroup
from gangplan.findings import did_you_mean
from gangplan.kube import keys
from gangplan.kube.field import Field
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.scheduler_conf import SchedulerConf

TOPOLOGY_PLUGIN = "network-topology-aware"


class Constraint(NamedTuple):
    division: Division
    at: Field
    is_certain: bool = True
    """Whether the scheduler is known to enforce it."""


def enforces_hard_mode(cluster: Cluster, conf: SchedulerConf | None) -> bool | None:
    if not cluster.volcano.has("hard-topology-in-plugin"):
        return True
    return conf.provides(TOPOLOGY_PLUGIN, "HyperNodeGradient") if conf else None


def volcano_constraint(
    cluster: Cluster, conf: SchedulerConf | None, group: PodGroup, asked: Field, notes: list[Note]
) -> Constraint | None:
    bound, enforced = asked["highestTierAllowed"] or asked["highestTierName"], enforces_hard_mode(cluster, conf)
    if asked and not _is_a_tree(cluster):
        notes.append("the HyperNodes do not form a tree")
    if asked["mode"].text == "soft" or not bound or enforced is False:
        return None
    network = volcano_network(cluster)
    if network is None or not network.is_complete:
        notes.extend(["the input lacks HyperNodes that it may be placed in"] if cluster.nodes else [])
        return None
    tier = asked["highestTierAllowed"].integer(-1)
    if named := network.level_named(asked["highestTierName"].text):
        tier = named.tier
    # Where the plugin enforces the bound, the whole cluster is one more tier on top.
    if tier < 0 or (tier > network.levels[0].tier and cluster.volcano.has("hard-topology-in-plugin")):
        return None
    division = _division(cluster, ("", tier), lambda: _hypernodes_up_to(network, tier))
    # A spec is told what the configuration must contain.
    return Constraint(division, group.source(bound), bool(enforced) or cluster.from_spec)


def _hypernodes_up_to(network: Network, tier: int) -> Division:
    domains = network.up_to(tier)
    inner = {child for domain in domains for child in domain.children}
    names = next((level.names for level in network.levels if level.tier == tier), ())
    word = _word(names[0]) if names else f"HyperNode of tier {tier}"
    return _of(word, [domain for domain in domains if domain not in inner] or domains)


@per_cluster
def _is_a_tree(cluster: Cluster) -> bool:
    if (network := volcano_network(cluster)) is None:
        return True
    links = [(domain, child) for level in network.levels for domain in level.domains for child in domain.children]
    return len({child for _, child in links}) == len(links) and all(child.tier < above.tier for above, child in links)


def kai_constraint(cluster: Cluster, group: PodGroup, asked: Field, notes: list[Note]) -> Constraint | None:
    name, required, preferred = asked["topology"].text, asked["requiredTopologyLevel"], asked["preferredTopologyLevel"]
    if not name:
        return None
    if not required.text and not preferred.text:
        fix = f"add a required or preferred level ({keys.KAI_REQUIRED_LEVEL}), or remove the topology"
        notes.append(Obstacle(Cause.LEVEL, group.source(asked["topology"]), f"names topology {name} but no level", fix))
        return None
    if (network := kai_networks(cluster).get(name)) is None:
        notes.append(f"topology {name} is not in the input")
        return None
    if faults := _level_faults(group, network, asked):
        notes += faults
        return None
    if level := network.level_named(required.text):
        division = _division(cluster, (name, level.tier), lambda: _of(_word(required.text), level.domains))
        return Constraint(division, group.source(required))
    # Even a preference keeps pods off the nodes that are outside the topology.
    whole = _division(cluster, (name, 0), lambda: Division(f"topology {name}", [(name, network.nodes)]))
    return Constraint(whole, group.source(preferred))


def _level_faults(group: PodGroup, network: Network, asked: Field) -> list[Obstacle]:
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


def _word(level: str) -> str:
    return "node" if level == keys.HOSTNAME else level.rpartition("/")[2]


def _of(word: str, domains: Sequence[Domain]) -> Division:
    return Division(word, [(domain.name, domain.nodes) for domain in domains])


def _division(cluster: Cluster, key: tuple[str, int], make: Callable[[], Division]) -> Division:
    """One object for each level, so that what is worked out for it is shared."""
    made = _divisions(cluster)
    return made[key] if key in made else made.setdefault(key, make())


@per_cluster
def _divisions(cluster: Cluster) -> dict[tuple[str, int], Division]:
    return {}
