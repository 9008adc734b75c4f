"""What an eviction takes with it, and where one that works still falls short."""

from collections.abc import Iterator

from gangplan.schedulers.volcano.analysis.eligible_nodes import volcano_eligible_nodes
from gangplan.schedulers.volcano.analysis.eviction_fixes import whole_fix
from gangplan.schedulers.volcano.analysis.lending import victim_blocker
from gangplan.schedulers.volcano.analysis.voting import STRANDING, Blocker, Eviction, evictions
from gangplan.schedulers.volcano.view.deployments import is_only_scheduler
from gangplan.schedulers.volcano.view.queues import volcano_leaves
from gangplan.view.cluster import Cluster, per_cluster

_RESTARTING = (
    "have each job restart when it loses a pod, as a Volcano Job does with {event: PodEvicted, action: RestartJob}"
)
_FALLING_BACK = (
    "add reclaim to the actions after gangreclaim and set enableReclaimable: false on the gang plugin, "
    f"but then {STRANDING}"
)


def toll(eviction: Eviction) -> str:
    if not eviction.action.by_gangs:
        which = "even those that a job needs to run" if eviction.breaks_gangs else "but leaves each job its minMember"
        return f"pods one at a time, {which}"
    spare = "all the pods that a job has beyond its minMember"
    return spare if eviction.gang_blocker else f"{spare}, and then whole jobs, one by one until the waiting job fits"


def limits(cluster: Cluster, eviction: Eviction) -> Iterator[Blocker]:
    if eviction.breaks_gangs:
        yield broken_gangs(cluster, eviction)
    elif eviction.evicts({"gang-minimum"}):
        found = (spanning(eviction), large_gangs(eviction), _elastic(eviction), other_groups(cluster, eviction))
        yield from filter(None, found)


def broken_gangs(cluster: Cluster, eviction: Eviction) -> Blocker:
    conf = eviction.conf
    if not conf.release.has("gang-eviction"):
        whole = f"use gang{eviction.name}, on {conf.release.needs('gang-eviction')}"
    elif not eviction.by_gangs:
        whole = "give each queue a deserved share in place of its weight, for capacity and gangreclaim"
    elif eviction.action.across_queues and not is_only_scheduler(cluster):
        whole = "set reclaimable: false on the queues of every further policy, for gangreclaim in place of reclaim"
    else:
        whole = whole_fix(cluster, eviction)
    reason = f"{eviction.name} evicts pod by pod, so {STRANDING}"
    return Blocker(conf.root["actions"], reason, f"{whole}; or {_RESTARTING}")


def spanning(eviction: Eviction) -> Blocker | None:
    if not eviction.conf.provides("network-topology-aware", "HyperNodeGradient"):
        return None
    reason = (
        "if the waiting job needs one network domain, such as a rack, a job that spans several loses only its pods "
        "in that one, and the rest keep their GPUs and do no work"
    )
    return Blocker(eviction.conf.root["actions"], reason, _RESTARTING)


def large_gangs(eviction: Eviction) -> Blocker | None:
    if not _reclaims_only_by_gangs(eviction):
        return None
    reason = "a job is never evicted whole if losing only some of its pods would bring its queue down to its share"
    return Blocker(eviction.conf.root["actions"], reason, f"limit its queue to the share, or {_FALLING_BACK}")


def other_groups(cluster: Cluster, eviction: Eviction) -> Blocker | None:
    if not eviction.action.across_queues or not _lenders_differ_in_nodes(cluster):
        return None
    reason = "gangreclaim can also evict borrowers from node groups that the waiting job may not use"
    fix = "set reclaimable: false on a queue that has its node groups to itself"
    return Blocker(eviction.conf.root["actions"], reason, fix)


def _elastic(eviction: Eviction) -> Blocker | None:
    if not _reclaims_only_by_gangs(eviction):
        return None
    reason = "gangreclaim evicts only if that makes room for all of a job's waiting pods, even those beyond minMember"
    return Blocker(eviction.conf.root["actions"], reason, "have such a job ask for no more than its queue's share")


def _reclaims_only_by_gangs(eviction: Eviction) -> bool:
    has_fallback = any(each.breaks_gangs for each in evictions(eviction.conf, across_queues=True))
    return eviction.is_shielded("queue-share") and not has_fallback


@per_cluster
def _lenders_differ_in_nodes(cluster: Cluster) -> bool:
    lenders = (queue for queue in volcano_leaves(cluster) if not victim_blocker(queue))
    eligible = (volcano_eligible_nodes(cluster, queue.name) for queue in lenders)
    return len({each.area.values for each in eligible if each}) > 1
