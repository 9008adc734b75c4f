"""Queues whose jobs no node will take."""

from gangplan.analysis.eligible_nodes import EligibleNodes
from gangplan.findings import Severity, listing
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.rules.typos import Typos
from gangplan.schedulers.volcano.analysis.eligible_nodes import affinity_owners, volcano_eligible_nodes
from gangplan.schedulers.volcano.names import NODE_GROUP
from gangplan.schedulers.volcano.rules.node_groups.leaves import NODEGROUP, leaf_eligible_nodes
from gangplan.schedulers.volcano.view.deployments import conf_named
from gangplan.schedulers.volcano.view.queues import DEFAULT, Affinity, VolcanoQueue, affinity_lists, volcano_queues
from gangplan.view.cluster import Cluster
from gangplan.view.node_sets import all_nodes, may_grow
from gangplan.view.origins import is_from_server
from gangplan.view.queues import Queue


@rule(
    "no-node-allowed",
    Severity.ERROR,
    summary="The nodegroup plugin allows a queue no node at all.",
    reason="A queue runs only on the groups that its affinity allows. With no affinity it runs nowhere, or with "
    "strict: false only on nodes that are in no group. Anti-affinity alone allows nothing.",
    sources=[NODEGROUP],
)
def no_node_allowed(cluster: Cluster) -> Findings:
    for queue, eligible in leaf_eligible_nodes(cluster).items():
        owner = eligible.set_by
        if not _is_stranded(eligible) or _is_mistyped(owner or queue):
            continue
        if owner and any(Affinity.of(owner.spec["affinity"])):
            message = (
                f"the {cluster.word('affinity')} of queue {owner.name} only rules groups out, so it allows no node"
            )
            yield FindingAt(owner.spec["affinity"], message, "list the groups that it may use as required")
            continue
        why, fix = _without_groups(cluster, queue, eligible)
        # Nobody wrote the default queue that a cluster prints, and it may well be unused.
        severity = Severity.WARNING if queue.name == DEFAULT and is_from_server(queue.resource) else None
        yield FindingAt(queue.spec["affinity"], f"queue {queue.name} can run on no node: {why}", fix, severity)


def _is_stranded(eligible: EligibleNodes) -> bool:
    return eligible.is_nowhere or (eligible.is_unlabelled_only and eligible.count == 0)


def _is_mistyped(queue: Queue) -> bool:
    """Something is written under affinity that is not one of its lists, which is a finding of its own."""
    affinity = queue.spec["affinity"]
    return any(side.raw for side in affinity.entries().values()) and not any(Affinity.of(affinity))


def _without_groups(cluster: Cluster, queue: VolcanoQueue, eligible: EligibleNodes) -> tuple[str, str]:
    word = cluster.word("affinity")
    give = f"give it {word} with a required group"
    can_inherit = cluster.releases["volcano"].has("nodegroup-hierarchy")
    donor = affinity_owners(cluster).get(queue.parent)
    if donor and any(donor.affinity or ()):
        if queue.affinity is not None:
            return f"its empty {word} stands in for that of {donor.name}", f"{give}, or remove {word}"
        switch = ", or set enableHierarchy: true on the nodegroup plugin" if can_inherit else ""
        return f"nodegroup does not pass down the {word} of {donor.name}", give + switch
    if not eligible.is_nowhere:
        return f"it has no {word}, and every node is in a node group", give
    lenient = ", or set the nodegroup argument strict: false to let it use nodes in no group" if can_inherit else ""
    return f"it has no {word}, and the nodegroup plugin is strict", give + lenient


@rule(
    "default-queue-stranded",
    Severity.WARNING,
    summary="The default queue has no node group, and the nodegroup plugin is strict or every node is in a group.",
    reason="Every job that names no queue goes to default, which Volcano creates without an affinity.",
    sources=[NODEGROUP],
)
def default_queue_stranded(cluster: Cluster) -> Findings:
    conf, eligible = conf_named(cluster), volcano_eligible_nodes(cluster, DEFAULT)
    if conf is None or eligible is None or not _is_stranded(eligible) or DEFAULT in volcano_queues(cluster).queues:
        return
    nodegroup, has_choice = conf.plugins["nodegroup"], cluster.releases["volcano"].has("nodegroup-hierarchy")
    if nodegroup.entry["strict"]:  # beside the name and not under arguments, which is a finding of its own
        return
    if not eligible.is_nowhere:
        message = "every node is in a node group, so jobs in the queue default, which has none, run nowhere"
        yield FindingAt(
            nodegroup.entry, message, "give the queue default a required group, or leave some nodes in no group"
        )
        return
    message = "the nodegroup plugin is strict, so jobs in the queue default, which has no node group, run nowhere"
    fix = "give the queue default a required group" + (", or set the argument strict: false" if has_choice else "")
    is_accident = has_choice and not nodegroup.arguments["strict"]
    yield FindingAt(nodegroup.entry, message, fix, None if is_accident else Severity.INFO)


@rule(
    "node-group-unknown",
    Severity.ERROR,
    summary="A queue names a node group that no node is in.",
    reason=f"A group is the nodes with one value of the label {NODE_GROUP}, and nothing checks that "
    "there are any. This is a warning where an autoscaler may have the group at zero.",
    sources=[NODEGROUP],
)
def node_group_unknown(cluster: Cluster) -> Findings:
    queues = [queue for queue in volcano_queues(cluster).queues.values() if queue.affinity]
    if not queues or not cluster.nodes:
        return
    groups = {group for group in all_nodes(cluster).by_label(NODE_GROUP) if group is not None}
    typos = Typos(groups)
    for queue in queues:
        allowed = queue.affinity.allowed if queue.affinity else frozenset()
        items = [item for names in affinity_lists(queue.spec["affinity"]) for item in names if item.text not in groups]
        for group, item in {item.text: item for item in reversed(items)}.items():
            message = f"queue {queue.name} names the node group {group}, which no node is in"
            if meant := typos.meant_by(group):
                yield FindingAt(item, message, f"did you mean {meant}?")
            elif group in allowed:
                others = f", or use one of {listing(sorted(groups))}" if groups else ""
                severity = None if allowed.isdisjoint(groups) and not may_grow(cluster) else Severity.WARNING
                yield FindingAt(item, message, f"label its nodes {NODE_GROUP}={group}{others}", severity)
