"""The members of a HyperNode."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence

from gangplan.catalogue import Release
from gangplan.findings import Severity, listing
from gangplan.kube.keys import HOSTNAME
from gangplan.kube.names import is_label_key, is_subdomain
from gangplan.kube.patterns import pattern_error, search_all
from gangplan.rules.engine import FindingAt, Findings, case_of, rule
from gangplan.rules.topology_levels import levels_by_label, node_outside_topology, nodes_left_out
from gangplan.rules.typos import Typos
from gangplan.schedulers.volcano.analysis.network import member_nodes, volcano_network
from gangplan.schedulers.volcano.rules.sources import HYPERNODE_INFO_GO
from gangplan.schedulers.volcano.view.hypernodes import SELECTORS, HyperNode, Member, hypernodes
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.node_sets import all_nodes


def _members(cluster: Cluster) -> Iterator[tuple[HyperNode, Member]]:
    return ((each, member) for each in hypernodes(cluster).values() for member in each.members)


@rule(
    "hypernode-refused",
    Severity.ERROR,
    summary="A HyperNode has no members, or a member's selector is not valid.",
    reason="Admission wants at least one member, each with exactly one selector: a valid name, a pattern that Go "
    "compiles, or labels.",
    sources=[
        "volcano:pkg/webhooks/admission/hypernodes/validate/admit_hypernode.go",
        "volcano:config/crd/volcano/bases/topology.volcano.sh_hypernodes.yaml",
    ],
)
def hypernode_refused(cluster: Cluster) -> Findings:
    for hypernode in hypernodes(cluster).values():
        spec = hypernode.resource["spec"]
        if not spec["members"].raw and spec.entries().keys() <= {"tier", "tierName", "members"}:
            yield FindingAt(spec["members"], f"HyperNode {hypernode.name} has no members", "add one, or remove it")
        for member in hypernode.members:
            if finding := _rejections(cluster)[member]:
                yield finding._replace(message=f"a member of HyperNode {hypernode.name} {finding.message}")


@per_cluster
def _rejections(cluster: Cluster) -> Mapping[Member, FindingAt | None]:
    return {member: _rejection(member, cluster.releases["volcano"]) for _, member in _members(cluster)}


def _rejection(member: Member, volcano: Release) -> FindingAt | None:
    selector, name, pattern = member.selector, member.name, member.pattern
    is_empty = selector.raw == {} or (_lacks_selector(member) and not volcano.has("optional-member-selector"))
    if is_empty or len(member.selectors) > 1:
        fix = f"give it exactly one of {listing(SELECTORS)}"
        return FindingAt(selector, f"has {len(member.selectors)} selectors", fix)
    for kind, key, text in (("exactMatch", "name", name), ("regexMatch", "pattern", pattern)):
        if not text and kind in member.selectors and selector[kind].raw in ({}, {key: ""}, {key: None}):
            return FindingAt(selector[kind], f"has no {key}", f"set {kind}.{key}")
    is_name = is_subdomain if volcano.has("subdomain-member-names") else is_label_key
    if name and not is_name(name):
        fix = "write the exact name of one node or HyperNode; for several nodes use regexMatch or labelMatch"
        return FindingAt(member.name_at, f"has the name {name}, which {volcano} does not allow", fix)
    if pattern and (error := pattern_error(pattern)):
        fix = "use RE2 syntax, which has no look-around or back-references; any text is .* and not *"
        return FindingAt(member.pattern_at, f"has a pattern that Go cannot compile: {error}", fix)
    return None


def _lacks_selector(member: Member) -> bool:
    """With nothing else written that was meant for one."""
    return not member.selector and member.entry.entries().keys() <= {"type", "selector"}


@rule(
    "hypernode-member-empty",
    Severity.ERROR,
    summary="A member of a HyperNode selects nothing.",
    reason="Admission does not look at what a member selects. A HyperNode can be selected only by exactMatch, and an "
    "empty or invalid labelMatch matches no node.",
    sources=[HYPERNODE_INFO_GO],
)
def hypernode_member_empty(cluster: Cluster) -> Findings:
    for hypernode, member in _members(cluster):
        if member.type in ("Node", "HyperNode") and not _rejections(cluster)[member]:
            finding = _cannot_match(member) or _wrong_name(cluster, hypernode, member) or _no_match(cluster, member)
            if finding:
                yield finding._replace(message=f"a member of HyperNode {hypernode.name} {finding.message}")


def _cannot_match(member: Member) -> FindingAt | None:
    selector = member.selector
    if _lacks_selector(member):
        return FindingAt(member.entry, "has no selector", f"give it one of {listing(SELECTORS)}")
    if member.type == "HyperNode" and member.selectors.keys() - {"exactMatch"}:
        message = f"selects HyperNodes by {min(member.selectors)}, which the scheduler skips"
        return FindingAt(selector, message, "give each child a member of its own, with exactMatch")
    if labels := member.selectors.get("labelMatch"):
        if isinstance(labels.raw, dict) and not any(labels.raw.values()):
            return FindingAt(labels, "has an empty labelMatch, which matches no node", "add matchLabels")
        if invalid := [each for each in member.requirements if each.key and each.operator and not each.is_valid]:
            fix = "use In or NotIn with values, or Exists or DoesNotExist without"
            return FindingAt(labels, f"has the invalid expression {invalid[0].key} {invalid[0].operator}", fix)
    return None


def _wrong_name(cluster: Cluster, parent: HyperNode, member: Member) -> FindingAt | None:
    name, other = member.name, "HyperNode" if member.type == "Node" else "Node"
    if not name or name in _known_names(cluster, member.type):
        return None
    if name in _known_names(cluster, other) and name != parent.name:
        message = f"has the type {member.type}, but {name} is a {other}"
        return FindingAt(member.entry["type"], message, f"write type: {other}")
    if meant := _typos(cluster)[member.type].meant_by(name, other_than=[parent.name]):
        message = f"names the {member.type} {name}, which does not exist"
        return FindingAt(member.name_at, message, f"did you mean {meant}?")
    return None


def _known_names(cluster: Cluster, member_type: str) -> Container[str]:
    return all_nodes(cluster).by_name if member_type == "Node" else hypernodes(cluster)


@per_cluster
def _typos(cluster: Cluster) -> Mapping[str, Typos]:
    """Only names that no member has claimed can be the one that was meant."""
    claimed = {member.name for _, member in _members(cluster)}
    nodes = all_nodes(cluster).by_name.keys()
    return {"Node": Typos(nodes - claimed), "HyperNode": Typos(hypernodes(cluster).keys() - claimed)}


def _no_match(cluster: Cluster, member: Member) -> FindingAt | None:
    if member.type != "Node" or not cluster.nodes or not member.selectors or member_nodes(cluster)[member]:
        return None
    fix = "check it against the nodes' names and labels, or remove it"
    return FindingAt(member.selector, "selects none of the nodes in the input", fix, Severity.WARNING)


@rule(
    "hypernode-pattern-unanchored",
    Severity.WARNING,
    summary="A HyperNode's pattern also matches longer node names.",
    reason="The pattern is searched for anywhere in the name, so node-1 takes node-10 too.",
    sources=[HYPERNODE_INFO_GO],
)
def pattern_unanchored(cluster: Cluster) -> Findings:
    for member, extra in loose_patterns(cluster).items():
        taken = listing(extra) or "every name that goes on with more digits"
        message = f"the pattern {member.pattern} of HyperNode {member.entry.resource.name} also takes {taken}"
        core = member.pattern.removeprefix("^").removesuffix("$")
        yield FindingAt(member.pattern_at, message, f"anchor it: ^({core})$" if "|" in core else f"anchor it: ^{core}$")


@per_cluster
def loose_patterns(cluster: Cluster) -> Mapping[Member, Sequence[str]]:
    """The members whose pattern looks meant for whole names, and the further nodes that each one takes."""
    members = [each for _, each in _members(cluster) if each.type == "Node" and each.pattern]
    if not cluster.nodes:
        ends_in_digit = (each for each in members if re.search(r"\d[\])]?\Z", each.pattern))
        return {each: [] for each in ends_in_digit if not pattern_error(each.pattern)}
    anchored = {each: f"^(?:{each.pattern})$" for each in members}
    whole = search_all(anchored.values(), all_nodes(cluster).by_name)
    exact = {each: whole[pattern] for each, pattern in anchored.items() if whole.get(pattern)}
    extra = {each: sorted(member_nodes(cluster)[each].by_name.keys() - names) for each, names in exact.items()}
    return {each: names for each, names in extra.items() if names}


@case_of(node_outside_topology.rule)
def node_outside_hypernodes(cluster: Cluster) -> Findings:
    """HyperNodes that all select by the same labels are a topology with those levels."""
    network = volcano_network(cluster)
    if not network or len(network.nodes) >= len(all_nodes(cluster)):
        return
    written = (member.selector["labelMatch"]["matchLabels"] for _, member in _members(cluster))
    selectors = [labels for labels in written if labels.text_map]
    key_sets = {frozenset(labels.raw) for labels in selectors}
    topologies = (set(labels) for _, labels in levels_by_label(cluster))
    if len(key_sets) == 1 and not any(each ^ set(selectors[0].raw) <= {HOSTNAME} for each in topologies):
        yield from nodes_left_out(cluster, [("the HyperNode tree", dict(sorted(selectors[0].entries().items())))])
