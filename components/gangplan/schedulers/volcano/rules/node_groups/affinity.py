"""Affinity that does something other than it says."""

from gangplan.findings import Severity, listing
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.schedulers.volcano.analysis.eligible_nodes import affinity_owners, conf_of
from gangplan.schedulers.volcano.rules.node_groups.leaves import NODEGROUP, leaf_eligible_nodes
from gangplan.schedulers.volcano.view.queues import affinity_lists, volcano_queues
from gangplan.view.cluster import Cluster


@rule(
    "affinity-not-enforced",
    Severity.ERROR,
    summary="Queues are tied to node groups, but the nodegroup plugin does not filter nodes.",
    reason="Only that plugin reads a queue's affinity. Without it the queue's pods go to any node.",
    sources=[NODEGROUP],
)
def affinity_not_enforced(cluster: Cluster) -> Findings:
    unread = [
        (queue, queue.affinity)
        for queue in volcano_queues(cluster).queues.values()
        if queue.affinity and any(queue.affinity) and (conf := conf_of(cluster, queue))
        if conf.lacks("nodegroup") or ("nodegroup" in conf.plugins and not conf.provides("nodegroup", "Predicate"))
    ]
    if unread:
        names, word = listing(queue.name for queue, _ in unread), cluster.word("affinity")
        is_binding = any(affinity.required or affinity.forbidden for _, affinity in unread)
        message = f"no nodegroup plugin enforces the {word} of {names}, so any node will do"
        fix = "add the nodegroup plugin to a tier, and leave its enablePredicate on"
        first, *others = (queue.spec["affinity"] for queue, _ in unread)
        yield FindingAt(first, message, fix, None if is_binding else Severity.WARNING, others)


@rule(
    "affinity-not-inherited",
    Severity.WARNING,
    summary="A queue does not get the node groups of the queue above it.",
    reason="Affinity passes down only when the nodegroup plugin has enableHierarchy, and an empty affinity stops it.",
    sources=[NODEGROUP],
)
def affinity_not_inherited(cluster: Cluster) -> Findings:
    word = cluster.word("affinity")
    for queue, eligible in leaf_eligible_nodes(cluster).items():
        donor = affinity_owners(cluster).get(queue.parent)
        if not eligible.is_unlabelled_only or eligible.count == 0 or not donor or not any(donor.affinity or ()):
            continue
        if queue.affinity is None:
            message = (
                f"nodegroup does not pass down the {word} of {donor.name}, so the queues below use ungrouped nodes"
            )
            yield FindingAt(donor.spec["affinity"], message, "set enableHierarchy: true on the nodegroup plugin")
        else:
            message = f"the empty {word} of queue {queue.name} stands in for that of {donor.name}"
            yield FindingAt(queue.spec["affinity"], message, f"remove {word} to inherit it")


@rule(
    "affinity-not-soft",
    Severity.WARNING,
    summary="A queue's preferred or avoided node groups also decide where it may run.",
    reason="The plugin allows every group that is required, preferred or avoided, and no other. Avoiding a group even "
    "overrides forbidding it.",
    sources=[NODEGROUP],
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
            effect = (
                "may run there, outside its required groups"
                if required
                else "can run in no group that it does not list"
            )
            message = f"queue {queue.name} prefers {listing(added)}, and so {effect}"
            yield FindingAt(
                at_preferred, message, "list every group that it may use as required, and prefer among those"
            )
