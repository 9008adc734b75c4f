"""What an eviction takes with it, and where one that works still falls short."""

from collections.abc import Iterator

from gangplan.schedulers.volcano.analysis.voting import STRANDING, Blocker, Eviction

RESTARTING = (
    "have each job restart when it loses a pod, as a Volcano Job does with {event: PodEvicted, action: RestartJob}"
)


def toll(eviction: Eviction) -> str:
    if not eviction.action.by_gangs:
        return "single pods, also out of a gang" if eviction.breaks_gangs else "single pods above a job's minimum"
    spare = "a job's pods above its minimum, all at once"
    return spare if eviction.gang_blocker else f"{spare}, and then whole gangs, in turn until the waiting job fits"


def limits(eviction: Eviction, *, is_alone: bool) -> Iterator[Blocker]:
    if eviction.breaks_gangs:
        yield broken_gangs(eviction, is_alone=is_alone)
    elif eviction.action.by_gangs and eviction.evicts({"gang-minimum"}):
        yield from lasting_limits(eviction)
        if eviction.action.across_queues:
            reason = "gangreclaim makes room for all of a job's waiting pods or for none, also those above its minimum"
            yield Blocker(eviction.conf.root["actions"], reason, "start an elastic job within its queue's share")


def broken_gangs(eviction: Eviction, *, is_alone: bool) -> Blocker:
    conf, is_across = eviction.conf, eviction.action.across_queues
    if not conf.release.has("gang-eviction"):
        whole = f"use gang{eviction.name}, on {conf.release.needs('gang-eviction')}"
    elif not eviction.by_gangs:
        whole = "give each queue a deserved share in place of its weight, and use capacity and gangreclaim"
    elif is_across and not is_alone:
        whole = "set reclaimable: false on the queues of every further policy, and use gangreclaim"
    else:
        whole = eviction.fix()
    reason = f"{eviction.name} evicts pod by pod, so {STRANDING}"
    return Blocker(conf.root["actions"], reason, f"{whole}; or {RESTARTING}")


def lasting_limits(eviction: Eviction) -> Iterator[Blocker]:
    """Those of a gang action that no setting of the scheduler removes."""
    conf, at = eviction.conf, eviction.conf.root["actions"]
    if conf.provides("network-topology-aware", "HyperNodeGradient"):
        reason = "a gang that spans domains loses only its pods in the one that the waiting job requires"
        yield Blocker(at, f"{reason}, and the rest hold their GPUs", RESTARTING)
    if eviction.is_shielded("queue-share"):
        reason = "a large gang is never reclaimed if its queue would fall to its share before the gang's last pod"
        yield Blocker(at, reason, "limit each queue to what it may keep, or keep gangs smaller than what it borrows")
    if eviction.action.across_queues and conf.provides("nodegroup", "Predicate"):
        reason = "gangreclaim can also evict borrowers from node groups that the waiting job may not use"
        yield Blocker(at, reason, "set reclaimable: false on a queue that has its node groups to itself")
