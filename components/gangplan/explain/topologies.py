"""The domains of each network, and the largest gang that each level can hold."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from gangplan.analysis.domains import Level, Network
from gangplan.analysis.verdicts import largest_gangs
from gangplan.explain.focus import Focus
from gangplan.kube.quantity import format_resources
from gangplan.schedulers.kai.analysis.network import kai_networks
from gangplan.schedulers.volcano.analysis.network import volcano_network
from gangplan.view.cluster import Cluster
from gangplan.view.workload import Role


@dataclass(eq=False)
class DomainSummary:
    name: str
    parent: str | None
    nodes: int | None
    capacity: Mapping[str, str]


@dataclass(eq=False)
class LevelSummary:
    name: str
    tier: int
    largest_gang: Mapping[str, str]
    """For each resource, the most that one domain has."""
    largest_groups: Mapping[str, int]
    """If there is just one workload: for each of its groups, how many such pods one domain holds."""
    domains: Sequence[DomainSummary]


@dataclass(eq=False)
class TopologySummary:
    name: str
    scheduler: str
    complete: bool
    levels: Sequence[LevelSummary]
    """Coarsest first."""


def describe_topologies(cluster: Cluster, focus: Focus) -> list[TopologySummary]:
    found = []
    if (focus.volcano_names or not focus.is_narrowed) and (network := volcano_network(cluster)):
        found.append(_describe(cluster, focus, "HyperNodes", "volcano", network))
    if focus.uses_kai or not focus.is_narrowed:
        found += [_describe(cluster, focus, name, "kai", network) for name, network in kai_networks(cluster).items()]
    return found


def _describe(cluster: Cluster, focus: Focus, name: str, scheduler: str, network: Network) -> TopologySummary:
    parents = {child: each.name for level in network.levels for each in level.domains for child in each.children}
    is_alone = len(focus.workloads) == 1 and focus.workloads[0].scheduler == scheduler
    groups = [pods for pods in focus.workloads[0].roles if pods.requests] if is_alone and cluster.nodes else []
    levels = [
        LevelSummary(
            level.names[-1] if level.names else f"tier {level.tier}",
            level.tier,
            format_resources(_largest(level)),
            _largest_groups(cluster, groups, level),
            [
                DomainSummary(
                    each.name,
                    parents.get(each),
                    len(each.nodes) if cluster.nodes else None,
                    format_resources(each.capacity),
                )
                for each in level.domains
            ],
        )
        for level in network.levels
    ]
    return TopologySummary(name, scheduler, network.is_complete, levels)


def _largest_groups(cluster: Cluster, groups: Sequence[Role], level: Level) -> dict[str, int]:
    counts = largest_gangs(cluster, (pods.requests for pods in groups), level) if groups else []
    return {pods.name: count for pods, count in zip(groups, counts, strict=True)}


def _largest(level: Level) -> dict[str, Decimal]:
    largest: dict[str, Decimal] = {}
    for domain in level.domains:
        largest |= {name: amount for name, amount in domain.capacity.items() if amount > largest.get(name, 0)}
    return largest
