"""How Volcano's queues compete for GPUs, under the capacity plugin, the proportion plugin or neither."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import cache

from gangplan.analysis.demand.claims import UNLIMITED, Basis, Bound, Claim, Contest, Rank, parts_of, whole
from gangplan.analysis.shares import Share
from gangplan.kube.quantity import Resources
from gangplan.schedulers.volcano.analysis.contest_rules import Rules, contest_notes
from gangplan.schedulers.volcano.analysis.eligible_nodes import conf_of, volcano_eligible_nodes
from gangplan.schedulers.volcano.analysis.lending import claimant_blocker, victim_blocker
from gangplan.schedulers.volcano.analysis.shares import deserved_by_weight, volcano_shares
from gangplan.schedulers.volcano.names import NODE_GROUP
from gangplan.schedulers.volcano.view.queues import ROOT, VolcanoQueue, volcano_queues
from gangplan.view.cluster import Cluster
from gangplan.view.node_sets import NodeSet

_BESIDE_A_GPU = {"cpu": 1e-6, "memory": 1e3}
"""What a pod is taken to ask for: so little that it only counts for a queue that deserves no GPUs."""


def volcano_contest(cluster: Cluster, resource: str, demand: Mapping[str, int]) -> Contest:
    tree, shares = volcano_queues(cluster), volcano_shares(cluster)
    rules_of = cache(lambda conf: Rules.of(cluster, conf))
    rules: dict[str, Rules] = {name: rules_of(conf_of(cluster, queue)) for name, queue in tree.queues.items()}
    is_nested = any(each.is_nested for each in rules.values())
    queues = tree.top_down if is_nested else [queue for queue in tree.queues.values() if queue.name != ROOT]
    asked = {each.name: 0 if is_nested and tree.children(each.name) else demand.get(each.name, 0) for each in queues}
    by_weight = _by_weight(cluster, resource, asked) if any(each.is_by_weight for each in rules.values()) else {}
    claims: dict[str, Claim] = {}
    for queue in queues:
        name, own = queue.name, rules[queue.name]
        claim = claims[name] = Claim(
            queue,
            claims.get(queue.parent) if is_nested else None,
            asked[name],
            _nodes(cluster, queue),
            _limit(queue, shares[name], resource),
            lambda held: (),
            Basis("", 0, "by age, as no plugin divides the cluster"),
            Bound(0, "no plugin gives it a share to take back"),
            priority=queue.spec["priority"].integer(0) if own.plugin else 0,
        )
        if own.is_by_weight:
            _under_proportion(claim, queue, by_weight.get(name, 0))
        elif own.plugin:
            _under_capacity(claim, shares[name], resource)
        _hold_back(claim, queue, own)
    for claim in reversed(claims.values()):
        if claim.children:
            _as_parent(claim)
    return Contest(list(claims.values()), contest_notes(claims.values(), set(rules.values())))


def _under_capacity(claim: Claim, share: Share, resource: str) -> None:
    deserved = whole(share.share.get(resource, 0))
    priority = f" at priority {claim.priority}" if claim.priority else ""
    claim.share, claim.rank = deserved, _by_share(share.share, resource)
    claim.basis = Basis("share", deserved, f"by borrowing{priority}")
    claim.due = Bound(deserved, "it takes back only its share" if deserved else "it has no share to take back")
    # No pod is taken from a queue that would fall below any part of its guarantee, and small pods never reach it.
    is_spared = any(amount for name, amount in share.guarantee.items() if name != resource)
    claim.keeps = UNLIMITED if is_spared else deserved


def _under_proportion(claim: Claim, queue: VolcanoQueue, deserved: float) -> None:
    gpus = whole(deserved)
    claim.rank = lambda held: (held / deserved if deserved else 0,)
    claim.basis = Basis("part by weight", gpus, "by weight")
    claim.allowed = Bound(gpus, f"its part by weight {queue.weight}, the most that the proportion plugin gives")
    claim.due, claim.keeps = Bound(gpus, "it takes back its part by weight"), gpus


def _as_parent(claim: Claim) -> None:
    """A parent keeps the rank of the cycle's start, whatever its children are given. Its leaves then break the tie."""
    rank = claim.rank(0)
    claim.rank, claim.age = lambda held: rank, min(child.age for child in claim.children)
    claim.due, claim.keeps, claim.wins_back = Bound(UNLIMITED, ""), UNLIMITED, claim.basis.amount


def _hold_back(claim: Claim, queue: VolcanoQueue, rules: Rules) -> None:
    blocker = rules.conf and claimant_blocker(rules.conf, queue)
    if reason := rules.no_reclaim or (blocker and claim.due.amount and blocker.reason):
        claim.due = Bound(0, f"queues that come first keep what they hold: {reason}")
    if victim_blocker(queue):
        claim.keeps = UNLIMITED


def _by_share(deserved: Resources, resource: str) -> Rank:
    """A queue that deserves nothing always counts as just at its share, so it gets all that is left."""
    sizes = {**_BESIDE_A_GPU, "pods": 1, resource: 1}
    if not any(amount for name, amount in deserved.items() if name != "pods"):
        return lambda held: (1, 1)
    size = min((float(deserved[name]) / each for name, each in sizes.items() if deserved.get(name)), default=UNLIMITED)
    return lambda held: (held / size, 0)


def _limit(queue: VolcanoQueue, share: Share, resource: str) -> Bound:
    if (state := queue.resource["status"]["state"].text) in ("Closed", "Closing"):
        return Bound(0, f"it is {state}")
    if (ceiling := share.ceilings.get(resource)) is None or share.enforced is False:
        return Bound(UNLIMITED, "")
    whose = "its limit" if ceiling.set_by is queue else f"the limit of {ceiling.set_by.name}" if ceiling.set_by else ""
    reserved = f", less {whole(ceiling.reserved):,} guaranteed to other queues" if ceiling.reserved else ""
    return Bound(whole(ceiling.amount), (whose or "the whole cluster") + reserved)


def _nodes(cluster: Cluster, queue: VolcanoQueue) -> Sequence[NodeSet]:
    parts = parts_of(cluster, eligible := volcano_eligible_nodes(cluster, queue.name))
    owner = eligible and eligible.set_by
    if len(parts) < 2 or not (isinstance(owner, VolcanoQueue) and (affinity := owner.affinity)):
        return parts
    groups = {part: next(iter(part)).labels.get(NODE_GROUP) for part in parts}
    return sorted(parts, key=lambda part: (groups[part] in affinity.avoided, groups[part] not in affinity.preferred))


def _by_weight(cluster: Cluster, resource: str, asked: Mapping[str, int]) -> Mapping[str, float]:
    requests = {name: Decimal(gpus) for name, gpus in asked.items() if gpus}
    return {name: float(each) for name, each in deserved_by_weight(cluster, resource, requests).items()}
