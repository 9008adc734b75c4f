"""The domains of each network, and the largest gang that each level can hold."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from gangplan.analysis.domains import Domain, Level
from gangplan.analysis.scheduler import SchedulerAnalysis
from gangplan.analysis.verdicts import largest_gangs
from gangplan.explain.focus import Focus
from gangplan.kube.quantity import format_resources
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
    """If there is just one workload: for each of its roles, how many such pods one domain holds."""
    domains: Sequence[DomainSummary]


@dataclass(eq=False)
class TopologySummary:
    name: str
    scheduler: str
    complete: bool
    levels: Sequence[LevelSummary]
    """Coarsest first."""


def describe_topologies(cluster: Cluster, focus: Focus, scheduler: str) -> Iterator[TopologySummary]:
    is_alone = len(focus.workloads) == 1 and focus.workloads[0].scheduler == scheduler
    roles = [role for role in focus.workloads[0].roles if role.requests] if is_alone and cluster.nodes else []
    for name, network in SchedulerAnalysis.registered()[scheduler].networks(cluster).items():
        parents = {child: each.name for level in network.levels for each in level.domains for child in each.children}
        levels = [_describe_level(cluster, level, parents, roles) for level in network.levels]
        yield TopologySummary(name, scheduler, network.is_complete, levels)


def _describe_level(
    cluster: Cluster, level: Level, parents: Mapping[Domain, str], roles: Sequence[Role]
) -> LevelSummary:
    name = level.names[-1] if level.names else f"tier {level.tier}"
    counts = largest_gangs(cluster, (role.requests for role in roles), level) if roles else []
    by_role = {role.name: count for role, count in zip(roles, counts, strict=True)}
    domains = [
        DomainSummary(
            each.name, parents.get(each), len(each.nodes) if cluster.nodes else None, format_resources(each.capacity)
        )
        for each in level.domains
    ]
    return LevelSummary(name, level.tier, format_resources(_largest(level)), by_role, domains)


def _largest(level: Level) -> dict[str, Decimal]:
    largest: dict[str, Decimal] = {}
    for domain in level.domains:
        largest |= {name: amount for name, amount in domain.capacity.items() if amount > largest.get(name, 0)}
    return largest
