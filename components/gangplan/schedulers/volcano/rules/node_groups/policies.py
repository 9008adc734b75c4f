"""Queues under several policies. Each policy is a scheduler, and schedulers do not coordinate."""

from collections import defaultdict
from collections.abc import Mapping

from gangplan.findings import Severity, listing
from gangplan.kube.quantity import total
from gangplan.rules.amounts import beyond_where_set, in_words
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.rules.typos import Typos
from gangplan.schedulers.volcano.analysis.eligible_nodes import volcano_eligible_nodes
from gangplan.schedulers.volcano.names import BASE_SCHEDULER, POLICY_CONFIG_MAP_PREFIX, QUEUE_POLICY, SHARES_NODES
from gangplan.schedulers.volcano.rules.scope import leaf_eligible_nodes
from gangplan.schedulers.volcano.rules.sources import CACHE_GO, CAPACITY_GO, NODEGROUP_GO
from gangplan.schedulers.volcano.view.deployments import conf_named, schedulers
from gangplan.schedulers.volcano.view.queues import DEFAULT, volcano_queues
from gangplan.schedulers.volcano.view.scheduler_conf import scheduler_confs
from gangplan.view.cluster import Cluster


@rule(
    "policies-share-nodes",
    Severity.ERROR,
    summary="Queues of two policies reach the same node group.",
    reason="Each scheduler binds without asking the other, so nodes get overfilled, and reclaim evicts the "
    "other's pods.",
    sources=[CACHE_GO, NODEGROUP_GO],
)
def policies_share_nodes(cluster: Cluster) -> Findings:
    for group, users in _users_by_group(cluster).items():
        if len(users) < 2:
            continue
        confs = [conf for name in users if (conf := conf_named(cluster, name))]
        opted_out = [conf for conf in confs if conf.config_map.annotations[SHARES_NODES].text != "true"]
        who = listing(f"{queue} ({scheduler})" for scheduler, queue in sorted(users.items()))
        where = f"the node group {group}" if group is not None else "the nodes in no group"
        message = f"the queues {who} all reach {where}, where their schedulers race and nodes get overfilled"
        fix, severity = "give each policy node groups of its own", None
        if any({"reclaim", "gangreclaim"}.intersection(conf.actions) for conf in confs):
            message += ", and reclaim evicts across policies"
        elif len(opted_out) > 1:
            in_spec, in_manifest = "sharesNodes: true on the policy", f'{SHARES_NODES}: "true" on its ConfigMap'
            fix += f", or accept the risk with {in_spec if cluster.from_spec else in_manifest}"
        else:
            severity = Severity.WARNING
        yield FindingAt(volcano_queues(cluster).queues[users[max(users)]].spec["affinity"], message, fix, severity)


def _users_by_group(cluster: Cluster) -> Mapping[str | None, Mapping[str, str]]:
    """For each group, one queue of each scheduler that may use it."""
    users: dict[str | None, dict[str, str]] = defaultdict(dict)
    leaves = [(queue.scheduler_name, queue.name, each) for queue, each in leaf_eligible_nodes(cluster).items()]
    if DEFAULT not in volcano_queues(cluster).queues and (eligible := volcano_eligible_nodes(cluster, DEFAULT)):
        leaves.append((BASE_SCHEDULER, DEFAULT, eligible))
    for scheduler, name, eligible in leaves:
        for group in sorted(eligible.area.values or (), key=repr):
            users[group].setdefault(scheduler, name)
    return users


@rule(
    "policy-on-parent-queue",
    Severity.ERROR,
    summary="A queue with children has a policy.",
    reason="Jobs run only in queues without children, and a policy does not pass down, so it would govern nothing.",
    sources=[CAPACITY_GO],
)
def policy_on_parent_queue(cluster: Cluster) -> Findings:
    tree = volcano_queues(cluster)
    for name, queue in tree.queues.items():
        if queue.scheduler_name != BASE_SCHEDULER and (children := tree.children(name)):
            message = f"queue {name} has the policy {queue.policy}, but jobs run only in the queues below it"
            fix = f"move the policy to {listing(child.name for child in children)}"
            yield FindingAt(queue.resource.annotations[QUEUE_POLICY], message, fix)


@rule(
    "policy-unknown",
    Severity.ERROR,
    summary="A queue names a policy that no scheduler runs.",
    reason="Volcano does not read the annotation. A policy takes effect only as a scheduler named volcano-<policy>.",
    sources=["volcano:pkg/scheduler/scheduler.go"],
)
def policy_unknown(cluster: Cluster) -> Findings:
    if cluster.from_spec:  # the compiler knows which policies a spec defines
        return
    known = {name.removeprefix("volcano-") for each in schedulers(cluster) for name in each.names}
    known |= {conf.config_map.name.removeprefix(POLICY_CONFIG_MAP_PREFIX) for conf in scheduler_confs(cluster)}
    typos = Typos(known)
    for queue in volcano_queues(cluster).queues.values():
        if queue.scheduler_name == BASE_SCHEDULER or queue.policy in known:
            continue
        at, name = queue.resource.annotations[QUEUE_POLICY], queue.scheduler_name
        message = f"queue {queue.name} has the policy {queue.policy}, but the input has no scheduler named {name}"
        if meant := typos.meant_by(queue.policy):
            yield FindingAt(at, message, f"did you mean {meant}?")
        elif known:
            yield FindingAt(at, message, f"deploy {name}, or remove the annotation", Severity.WARNING)


@rule(
    "limit-above-node-group",
    Severity.WARNING,
    summary="With several policies, a queue's capability is more than its node groups have.",
    reason="Admission is shared by all policies. Jobs that are admitted but find no node can keep an idle group's "
    "jobs from being admitted.",
    sources=[CAPACITY_GO],
)
def limit_above_node_group(cluster: Cluster) -> Findings:
    has_several_policies = any(queue.scheduler_name != BASE_SCHEDULER for queue in leaf_eligible_nodes(cluster))
    for queue, eligible in leaf_eligible_nodes(cluster).items() if has_several_policies else ():
        capacity = total(part.capacity for part in eligible.area.parts)
        if names := beyond_where_set(queue.limits, capacity):
            word, has = cluster.word("capability"), in_words(capacity, names)
            message = f"queue {queue.name} has a {word} of {in_words(queue.limits, names)}, and its nodes have {has}"
            yield FindingAt(queue.written("capability")[names[0]], message, f"lower the {word} to what its nodes have")
