"""Shares that a queue is meant to get back, and cannot."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from gangplan.findings import Severity, listing
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.schedulers.volcano.analysis.admission import admission, overcommitted
from gangplan.schedulers.volcano.analysis.eviction_fixes import eviction_fix
from gangplan.schedulers.volcano.analysis.lending import claimant_blocker, may_borrow, unprotected_in, victim_blocker
from gangplan.schedulers.volcano.analysis.voting import evictions
from gangplan.schedulers.volcano.rules.scope import Served, leaves_among, minimum_of, served
from gangplan.schedulers.volcano.rules.sources import CAPACITY_GO
from gangplan.schedulers.volcano.rules.wording import in_each, names_of
from gangplan.schedulers.volcano.view.queues import ROOT, VolcanoQueue, volcano_queues
from gangplan.schedulers.volcano.view.scheduler_conf import PluginUse, SchedulerConf
from gangplan.view.cluster import Cluster
from gangplan.view.node_sets import all_nodes
from gangplan.view.origins import is_from_server

_RECLAIM = "volcano:pkg/scheduler/actions/reclaim/reclaim.go"


@rule(
    "enqueue-blocks-reclaim",
    Severity.WARNING,
    summary="Once a parent queue or the cluster is full, queues cannot take their shares back from one another.",
    reason="enqueue refuses a job that a full parent or overcommit has no room for, and reclaim skips such jobs.",
    sources=[CAPACITY_GO, _RECLAIM],
)
def enqueue_blocks_reclaim(cluster: Cluster) -> Findings:
    for scope in served(cluster):
        conf = scope.conf
        gates = {use.name: use for use in admission(conf).asked} if evictions(conf, across_queues=True) else {}
        is_by_tree = "capacity" in gates and gates["capacity"].provides("Hierarchy")
        if is_by_tree and (parents := list(_fillable_parents(cluster, scope.queues))):
            refused = "enqueue refuses the jobs of a child that is below its share"
            message = f"when {listing(parents)} is full, {refused}, so reclaim never runs for them"
            yield FindingAt(conf.root["actions"], message, "remove enqueue from actions: allocate still keeps limits")
        elif "overcommit" in gates and (large := list(_beyond_overcommit(cluster, scope, gates["overcommit"]))):
            message = f"when the nodes are full, overcommit has enqueue refuse {listing(large)}, so reclaim never runs"
            yield FindingAt(gates["overcommit"].entry, message, "remove overcommit, or raise overcommit-factor to 2")


def _beyond_overcommit(cluster: Cluster, scope: Served, overcommit: PluginUse) -> Iterator[str]:
    """The workloads that fit the nodes, but not the margin that is admitted on top of full ones."""
    size = all_nodes(cluster).capacity
    admitted = overcommitted(size, overcommit)
    for workload in scope.workloads if len(scope.queues) > 1 else ():
        needs = minimum_of(cluster, workload).items()
        if any(name in admitted and admitted[name] - size[name] < amount <= size[name] for name, amount in needs):
            yield workload.name


def _fillable_parents(cluster: Cluster, queues: Sequence[VolcanoQueue]) -> Iterator[str]:
    """Those whose children have shares, and may together ask for more than the parent can hold."""
    tree = volcano_queues(cluster)
    for name in sorted({queue.parent for queue in queues if queue.deserved}):
        children = tree.children(name)
        if len(children) < 2:
            continue
        if name == ROOT and not cluster.releases["volcano"].has("unbounded-root") and any(map(may_borrow, children)):
            yield "the cluster"
        elif name in tree.queues:
            top_down = (*reversed(tree.ancestors(name)), tree.queues[name])
            limits = {key: limit for each in top_down for key, limit in each.capability.items()}
            shared = {key: limit for key, limit in limits.items() if any(key in each.deserved for each in children)}
            if any(sum(each.capability.get(key, limit) for each in children) > limit for key, limit in shared.items()):
                yield name


@rule(
    "share-not-reclaimed",
    Severity.WARNING,
    summary="Queues have shares and may borrow from one another, but cannot take a share back.",
    reason="Only reclaim evicts across queues. Before v1.13.1 it needs a share of all that a pod requests.",
    sources=[CAPACITY_GO, _RECLAIM],
)
def share_not_reclaimed(cluster: Cluster) -> Findings:
    for _, conf, queues, _ in served(cluster):
        fix = eviction_fix(cluster, conf, across_queues=True)
        lenders = _lenders(cluster, queues) if "capacity" in conf.plugins and conf.lacks("proportion") else []
        if lenders and conf.lacks_action("reclaim", "gangreclaim"):
            names = names_of(lenders)
            message = f"without the reclaim action, {names} cannot take back a deserved share once it is borrowed"
            yield FindingAt(conf.root["actions"], message, fix)
        elif evictions(conf, across_queues=True):
            blockers = filter(None, (claimant_blocker(conf, queue) for queue in lenders))
            yield from (FindingAt(*each) for each in {each.fix: each for each in reversed(list(blockers))}.values())
            yield from _unreclaimable(cluster, conf, queues)
        elif "proportion" in conf.plugins and conf.lacks("capacity") and conf.lacks_action("reclaim", "gangreclaim"):
            # The webhook writes reclaimable: true into every queue, so only an author's own says what was meant.
            written = (each for each in queues if not is_from_server(each.resource))
            offers = [each for each in written if each.spec["reclaimable"].boolean(False)]
            if len({each.weight for each in offers}) > 1:
                names = names_of(offers)
                message = f"{names} are reclaimable, but without the reclaim action no queue takes anything back"
                yield FindingAt(conf.root["actions"], message, fix)


def _unreclaimable(cluster: Cluster, conf: SchedulerConf, queues: Sequence[VolcanoQueue]) -> Findings:
    """Where reclaim runs, and the queues themselves leave it nothing to do."""
    leaves = leaves_among(cluster, queues)
    if len(leaves) < 2 or not conf.lacks("proportion") or "capacity" not in conf.plugins:
        return
    if not any(each.deserved or each.guarantee or each.weight != 1 for each in queues):
        if blocker := claimant_blocker(conf, leaves[0]):
            yield FindingAt(*blocker, others=[each.spec["deserved"] for each in leaves])
    elif sharers := [each for each in leaves if each.deserved]:
        for queue, blocker in ((each, found) for each in sharers if (found := victim_blocker(each))):
            rival = next((each for each in sharers[:2] if each is not queue and each.affinity == queue.affinity), None)
            if rival and may_borrow(queue):
                message = f"{blocker.reason}, so {rival.name} cannot take back the deserved share that it borrows"
                yield FindingAt(blocker.at, message, f"{blocker.fix}, or lower its {cluster.word('capability')}")


def _lenders(cluster: Cluster, queues: Sequence[VolcanoQueue]) -> list[VolcanoQueue]:
    """The leaves with a share that another leaf with a share, on the same node groups, may use."""
    pools = defaultdict(list)
    for queue in leaves_among(cluster, queues):
        if queue.deserved:
            pools[queue.affinity].append(queue)
    lenders = []
    for pool in pools.values():
        borrowers = list(islice((each for each in pool if may_borrow(each) and not victim_blocker(each)), 2))
        sharers = (each for each in pool if each.deserved != each.guarantee)
        lenders += [each for each in sharers if any(other is not each for other in borrowers)]
    return lenders


@rule(
    "share-unprotected",
    Severity.WARNING,
    summary="A queue's share leaves out CPU or memory, so reclaim evicts its pods even while it is within that share.",
    reason="Before v1.14, capacity reads the missing amount as 0. Any running pod then puts the queue above its share.",
    sources=[CAPACITY_GO],
)
def share_unprotected(cluster: Cluster) -> Findings:
    for _, conf, queues, _ in served(cluster):
        exposed = [each for each in queues if unprotected_in(conf, each)]
        if not exposed or not any(each.evicts() for each in evictions(conf, across_queues=True)):
            continue
        leaves = set(leaves_among(cluster, queues))
        claimants = {each for each in leaves if not claimant_blocker(conf, each)}
        if victims := [each for each in exposed if each in leaves and len(claimants) > (each in claimants)]:
            missing = listing(unprotected_in(conf, victims[0]))
            effect = f"on {conf.release} reclaim evicts pods that are within it"
            message = f"the share of {names_of(victims)} has no {missing}, so {effect}"
            fix = f"add {missing} to deserved, or use {conf.release.needs('share-of-listed-resources')}"
            yield in_each([each.spec["deserved"] for each in victims], message, fix)
