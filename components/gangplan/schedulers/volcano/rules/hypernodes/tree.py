"""The tree that HyperNodes form. Admission does not look at it."""

from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from gangplan.findings import Severity, listing
from gangplan.kube.field import Field
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.schedulers.volcano.analysis.network import member_nodes
from gangplan.schedulers.volcano.rules.hypernodes.members import loose_patterns
from gangplan.schedulers.volcano.rules.sources import HYPERNODE_INFO_GO
from gangplan.schedulers.volcano.view.hypernodes import HyperNode, discovered_topologies, hypernodes
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.node_sets import label_pairs
from gangplan.view.topologies import LabelTopology

_STALLS = "Either fault marks the whole tree as not ready, and jobs with a network topology wait all over the cluster."


@per_cluster
def _cycle(cluster: Cluster) -> list[str]:
    """One cycle, parent before child, or nothing."""
    try:
        TopologicalSorter({name: sorted(each.children) for name, each in hypernodes(cluster).items()}).prepare()
    except CycleError as error:
        return list(reversed(error.args[1][1:]))
    return []


@rule(
    "hypernode-cycle",
    Severity.ERROR,
    summary="A HyperNode contains itself.",
    reason=f"A tree has no cycles and one parent for each HyperNode. {_STALLS}",
    sources=[HYPERNODE_INFO_GO],
)
def hypernode_cycle(cluster: Cluster) -> Findings:
    if cycle := _cycle(cluster):
        links = zip(cycle, [*cycle[1:], cycle[0]], strict=True)
        parent, child = min(links, key=lambda link: (hypernodes(cluster)[link[0]].tier, link))
        message = f"HyperNode {parent} contains {child}, which closes a circle through {listing(sorted(cycle))}"
        fix = "remove the member that points upwards"
        yield FindingAt(hypernodes(cluster)[parent].children[child].name_at, message, fix)


@rule(
    "hypernode-two-parents",
    Severity.ERROR,
    summary="A HyperNode is a member of two others.",
    reason=f"A tree has no cycles and one parent for each HyperNode. {_STALLS}",
    sources=[HYPERNODE_INFO_GO],
)
def two_parents(cluster: Cluster) -> Findings:
    first: dict[str, str] = {}
    in_cycle = set(_cycle(cluster))
    for name, hypernode in hypernodes(cluster).items():
        for child, member in hypernode.children.items():
            if child not in in_cycle and first.setdefault(child, name) != name:
                message = f"HyperNode {child} is a member of both {first[child]} and {name}, which stalls topology jobs"
                yield FindingAt(member.name_at, message, "keep it in one of them")
    for topology in discovered_topologies(cluster):
        yield from _reused_values(cluster, topology)


def _reused_values(cluster: Cluster, topology: LabelTopology) -> Findings:
    """Discovery makes one HyperNode for each value, so a rack name that is used under two spines has two parents."""
    for level, (upper, lower) in zip(topology.levels[1:], pairwise(topology.labels), strict=True):
        pairs, parents = sorted(label_pairs(cluster, upper, lower)), defaultdict(list)
        for above, below in pairs:
            parents[below].append(above)
        is_upside_down = len({above for above, _ in pairs}) == len(pairs)  # a finding of its own
        if not is_upside_down and (reused := [below for below, above in parents.items() if len(above) > 1]):
            message = f"discovery puts {lower}={reused[0]} under each of {listing(parents[reused[0]])}"
            fix = f"use each value of {lower} in one place only"
            yield FindingAt(level, f"{message}, which stalls topology jobs", fix)


@rule(
    "hypernode-tiers-disordered",
    Severity.WARNING,
    summary="A HyperNode's tier is not above its child's, or one tier name is on two tiers.",
    reason="Tiers count upwards from the nodes. "
    "A job's highest tier, by number or by name, then allows the wrong domains.",
    sources=[HYPERNODE_INFO_GO],
)
def tiers_disordered(cluster: Cluster) -> Findings:
    spec_of = {name: each.resource["spec"] for name, each in hypernodes(cluster).items()}
    tiered = {name: each for name, each in hypernodes(cluster).items() if spec_of[name]["tier"].integer(-1) >= 0}
    first_named: dict[tuple[str, int], HyperNode] = {}
    for name, parent in tiered.items():
        children = (tiered[child] for child in sorted(parent.children) if child in tiered)
        high = [child for child in children if child.tier >= parent.tier]
        if high and not _cycle(cluster):
            message = f"HyperNode {name} is at tier {parent.tier}, and its member {high[0].name} at tier {high[0].tier}"
            yield FindingAt(spec_of[name]["tier"], message, "number the tiers from the nodes up: racks are tier 1")
        elif parent.tier_name:
            first_named.setdefault((parent.tier_name, parent.tier), parent)
    lowest: dict[str, HyperNode] = {}
    for (tier_name, tier), each in sorted(first_named.items()):
        if (other := lowest.setdefault(tier_name, each)) is not each:
            message = f"the tier name {tier_name} is tier {other.tier} on {other.name}, and tier {tier} on {each.name}"
            yield FindingAt(spec_of[each.name]["tierName"], message, "give each tier a name of its own")


@rule(
    "node-in-two-hypernodes",
    Severity.WARNING,
    summary="A node is a member of two HyperNodes of one tier.",
    reason="Its resources count in both, and scoring takes either one for the node's place.",
    sources=[HYPERNODE_INFO_GO],
)
def node_in_two_hypernodes(cluster: Cluster) -> Findings:
    homes: dict[int, dict[str, str]] = defaultdict(dict)
    for name, hypernode in hypernodes(cluster).items():
        home = homes[hypernode.tier]
        shared: dict[str, Field] = {}
        for member in hypernode.members:
            if member.type == "Node" and member not in loose_patterns(cluster):
                nodes = [member.name] if member.name else [each.name for each in member_nodes(cluster)[member]]
                shared |= {node: member.entry for node in nodes if home.setdefault(node, name) != name}
        if shared:
            others = listing(sorted({home[node] for node in shared}))
            message = f"HyperNode {name} shares {listing(sorted(shared))} with {others}"
            yield FindingAt(shared[min(shared)], message, "select each node in one HyperNode of a tier only")
