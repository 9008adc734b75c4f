"""Affinity that does something other than it says, or that leaves a queue no node."""

from gangplan.analysis.eligible_nodes import EligibleNodes
from gangplan.findings import Severity, listing
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.rules.typos import Typos
from gangplan.schedulers.volcano.analysis.eligible_nodes import affinity_owners, conf_of, volcano_eligible_nodes
from gangplan.schedulers.volcano.names import NODE_GROUP
from gangplan.schedulers.volcano.rules.scope import leaf_eligible_nodes
from gangplan.schedulers.volcano.rules.sources import NODEGROUP_GO
from gangplan.schedulers.volcano.rules.wording import in_each, names_of
from gangplan.schedulers.volcano.view.deployments import conf_named
from gangplan.schedulers.volcano.view.queues import DEFAULT, Affinity, VolcanoQueue, affinity_lists, volcano_queues
from gangplan.view.cluster import Cluster
from gangplan.view.node_sets import all_nodes, may_grow
from gangplan.view.origins import is_from_server
from gangplan.view.queues import Queue


@rule(
    "affinity-not-enforced",
    Severity.ERROR,
    summary="Queues are tied to node groups, but the nodegroup plugin does not filter nodes.",
    reason="Only that plugin reads a queue's affinity. Without it the queue's pods go to any node.",
    sources=[NODEGROUP_GO],
)
def affinity_not_enforced(cluster: Cluster) -> Findings:
    unread = {
        queue: queue.affinity
        for queue in volcano_queues(cluster).queues.values()
        if queue.affinity and any(queue.affinity) and (conf := conf_of(cluster, queue))
        if conf.lacks("nodegroup") or ("nodegroup" in conf.plugins and not conf.provides("nodegroup", "Predicate"))
    }
    if unread:
        names, word = names_of(unread), cluster.word("affinity")
        severity = None if any(each.required or each.forbidden for each in unread.values()) else Severity.WARNING
        message = f"no nodegroup plugin enforces the {word} of {names}, so any node will do"
        fix = "add the nodegroup plugin to a tier, and leave its enablePredicate on"
        yield in_each([queue.spec["affinity"] for queue in unread], message, fix, severity)


@rule(
    "affinity-not-inherited",
    Severity.WARNING,
    summary="A queue does not get the node groups of the queue above it.",
    reason="Affinity passes down only when the nodegroup plugin has enableHierarchy, and an empty affinity stops it.",
    sources=[NODEGROUP_GO],
)
def affinity_not_inherited(cluster: Cluster) -> Findings:
    word = cluster.word("affinity")
    for queue, eligible in leaf_eligible_nodes(cluster).items():
        if not eligible.is_unlabelled_only or eligible.count == 0 or not (donor := _donor(cluster, queue)):
            continue
        if queue.affinity is None:
            effect = "the queues below use ungrouped nodes"
            message = f"nodegroup does not pass down the {word} of {donor.name}, so {effect}"
            yield FindingAt(donor.spec["affinity"], message, "set enableHierarchy: true on the nodegroup plugin")
        else:
            message = f"the empty {word} of queue {queue.name} stands in for that of {donor.name}"
            yield FindingAt(queue.spec["affinity"], message, f"remove {word} to inherit it")


def _donor(cluster: Cluster, queue: VolcanoQueue) -> VolcanoQueue | None:
    """The ancestor whose node groups it could inherit."""
    owner = affinity_owners(cluster).get(queue.parent)
    return owner if owner and any(owner.affinity or ()) else None


@rule(
    "affinity-not-soft",
    Severity.WARNING,
    summary="A queue's preferred or avoided node groups also decide where it may run.",
    reason="The plugin allows every group that is required, preferred or avoided, and no other. Avoiding a group even "
    "overrides forbidding it.",
    sources=[NODEGROUP_GO],
)
def affinity_not_soft(cluster: Cluster) -> Findings:
    for queue in volcano_queues(cluster).queues.values():
        conf = conf_of(cluster, queue)
        if not queue.affinity or (conf and not conf.provides("nodegroup", "Predicate")):
            continue
        required, preferred, forbidden, avoided = map(set, queue.affinity)
        _, at_preferred, _, at_avoided = affinity_lists(queue.spec["affinity"])
        if granted := sorted(avoided - ((required | preferred) - forbidden)):
            message = f"by avoiding {listing(granted)}, queue {queue.name} is allowed to run there"
            fix = "to keep it out, take the group off this list; to allow it, list it as required too"
            yield FindingAt(at_avoided, message, fix)
        if added := sorted(preferred - required - forbidden):
            beside, only = "may run there, outside its required groups", "can run in no group that it does not list"
            message = f"queue {queue.name} prefers {listing(added)}, and so {beside if required else only}"
            fix = "list every group that it may use as required, and prefer among those"
            yield FindingAt(at_preferred, message, fix)


@rule(
    "no-node-allowed",
    Severity.ERROR,
    summary="The nodegroup plugin allows a queue no node at all.",
    reason="A queue runs only on the groups that its affinity allows. With no affinity it runs nowhere, or with "
    "strict: false only on nodes that are in no group. Anti-affinity alone allows nothing.",
    sources=[NODEGROUP_GO],
)
def no_node_allowed(cluster: Cluster) -> Findings:
    for queue, eligible in leaf_eligible_nodes(cluster).items():
        owner = eligible.set_by
        if not _is_stranded(eligible) or _is_mistyped(owner or queue):
            continue
        if owner and any(Affinity.of(owner.spec["affinity"])):
            word = cluster.word("affinity")
            message = f"the {word} of queue {owner.name} only rules groups out, so it allows no node"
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
    if donor := _donor(cluster, queue):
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
    sources=[NODEGROUP_GO],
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
        fix = "give the queue default a required group, or leave some nodes in no group"
        yield FindingAt(nodegroup.entry, message, fix)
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
    sources=[NODEGROUP_GO],
)
def node_group_unknown(cluster: Cluster) -> Findings:
    queues = {queue: queue.affinity for queue in volcano_queues(cluster).queues.values() if queue.affinity}
    if not queues or not cluster.nodes:
        return
    groups = {group for group in all_nodes(cluster).by_label(NODE_GROUP) if group is not None}
    typos = Typos(groups)
    for queue, affinity in queues.items():
        items = [item for names in affinity_lists(queue.spec["affinity"]) for item in names if item.text not in groups]
        for group, item in {item.text: item for item in reversed(items)}.items():
            message = f"queue {queue.name} names the node group {group}, which no node is in"
            if meant := typos.meant_by(group):
                yield FindingAt(item, message, f"did you mean {meant}?")
            elif group in affinity.allowed:
                others = f", or use one of {listing(sorted(groups))}" if groups else ""
                severity = None if affinity.allowed.isdisjoint(groups) and not may_grow(cluster) else Severity.WARNING
                yield FindingAt(item, message, f"label its nodes {NODE_GROUP}={group}{others}", severity)
