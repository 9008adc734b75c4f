"""Plugins that reckon with the whole cluster, though each policy has only its own pool of nodes."""

from collections import defaultdict

from gangplan.findings import Severity, listing
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.schedulers.volcano.analysis.admission import admission
from gangplan.schedulers.volcano.rules.scope import leaves_among, side_by_side
from gangplan.schedulers.volcano.rules.sources import CAPACITY_GO, NODEGROUP_GO, OVERCOMMIT_GO, PROPORTION_GO
from gangplan.schedulers.volcano.view.queues import ROOT, volcano_queues
from gangplan.view.cluster import Cluster


@rule(
    "policies-share-accounting",
    Severity.WARNING,
    summary="Several schedulers use a figure for the whole cluster, or for a parent queue, that none of them owns.",
    reason="Weights and the overcommit factor apply to all nodes, and two cycles at once can overfill a parent.",
    sources=[PROPORTION_GO, OVERCOMMIT_GO, CAPACITY_GO],
)
def shared_accounting(cluster: Cluster) -> Findings:
    for _, conf, _, _ in side_by_side(cluster)[:1]:
        if (use := conf.plugins.get("proportion")) and "capacity" not in conf.plugins:
            message = "proportion divides the whole cluster by weight, not each policy's nodes"
            yield FindingAt(use.entry, message, "use capacity, and give each queue a deserved share")
        for use in admission(conf).asked:
            if use.name == "overcommit":
                message = "overcommit counts all waiting jobs together, so one policy's backlog can block another's"
                yield FindingAt(use.entry, message, "remove overcommit from every policy")
        if conf.provides("capacity", "Hierarchy"):
            yield from _spanning_limits(cluster)


def _spanning_limits(cluster: Cluster) -> Findings:
    tree, below = volcano_queues(cluster), defaultdict(set)
    for scope in side_by_side(cluster):
        for leaf in leaves_among(cluster, scope.queues):
            for parent in tree.ancestors(leaf.name):
                below[parent].add(scope.scheduler.names[0])
    for parent, names in below.items():
        if parent.capability and parent.name != ROOT and len(names) > 1:
            who, word = listing(sorted(names)), cluster.word("capability")
            message = f"{who} both schedule under {parent.name}, and together they can pass its {word}"
            fix = "limit the children, or give each policy its own parent"
            yield FindingAt(parent.spec["capability"], message, fix)


@rule(
    "policy-confinement-weak",
    Severity.WARNING,
    summary="On this version of Volcano, a scheduler can stray onto the nodes of another.",
    reason="In v1.12 a pod that names no queue passes nodegroup. A rejected file selects built-in plugins, without it.",
    sources=[NODEGROUP_GO, "volcano:pkg/scheduler/scheduler.go"],
)
def confinement_weak(cluster: Cluster) -> Findings:
    release, strict = cluster.releases["volcano"], "disable-default-scheduler-config"
    for scheduler, conf, _, _ in side_by_side(cluster)[1:2]:
        if not (use := conf.plugins.get("nodegroup")):
            continue
        if not release.has("nodegroup-hierarchy"):
            message = f"on {release} nodegroup lets a pod that names no queue run on the nodes of any policy"
            yield FindingAt(use.entry, message, f"run {release.needs('nodegroup-hierarchy')}")
        elif strict not in release.only(release.product.flags):
            message = f"on {release}, if {scheduler.names[0]} ever rejects its file, it runs on every node"
            fix = f"check every edit, or run {release.product.name} {release.product.flags[strict].versions}"
            yield FindingAt(use.entry, message, fix, Severity.INFO)


@rule(
    "policy-reclaims-alone",
    Severity.WARNING,
    summary="A policy has the reclaim action and a single queue.",
    reason="reclaim evicts pods of other queues from the nodes that the policy may use, and there are none.",
    sources=["volcano:pkg/scheduler/actions/reclaim/reclaim.go"],
)
def reclaims_alone(cluster: Cluster) -> Findings:
    for scheduler, conf, queues, _ in side_by_side(cluster)[1:]:
        base = side_by_side(cluster)[0].conf
        if len(queues) == 1 and "reclaim" in conf.actions and "reclaim" not in base.actions:
            message = f"reclaim has nothing to take in {scheduler.names[0]}, whose only queue is {queues[0].name}"
            yield FindingAt(conf.root["actions"], message, "remove reclaim")
