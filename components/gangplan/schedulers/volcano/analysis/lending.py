"""What a queue's own settings mean for reclaim: whether it borrows, takes back, and can be taken from."""

from gangplan.findings import listing
from gangplan.schedulers.volcano.analysis.voting import Blocker
from gangplan.schedulers.volcano.view.queues import VolcanoQueue
from gangplan.schedulers.volcano.view.scheduler_conf import SchedulerConf


def claimant_blocker(conf: SchedulerConf, queue: VolcanoQueue) -> Blocker | None:
    """What keeps this queue from taking anything back, where other queues could."""
    if not conf.provides("capacity", "Preemptive"):
        return None
    share = _shared_resources(queue)
    if not share and not conf.plugins["capacity"].argument("ancestorReclaimLevel"):
        reason = f"the capacity plugin lets a queue reclaim only up to its deserved share, and {queue.name} has none"
        return Blocker(queue.spec["deserved"], reason, f"set deserved on {queue.name}")
    if not conf.release.has("reclaim-by-any-resource") and (missing := _unshared_basics(queue)):
        reason = (
            f"on {conf.release} a pod reclaims only if all that it requests is within its queue's share, "
            f"and {queue.name} deserves no {' or '.join(missing)}"
        )
        fix = f"add {listing(missing)} to deserved, or use {conf.release.needs('reclaim-by-any-resource')}"
        return Blocker(queue.spec["deserved"], reason, fix)
    return None


def victim_blocker(queue: VolcanoQueue) -> Blocker | None:
    """What keeps other queues from taking anything from this one."""
    if queue.spec["reclaimable"].boolean(True):
        return None
    return Blocker(queue.spec["reclaimable"], f"{queue.name} has reclaimable: false", "set reclaimable: true")


def may_borrow(queue: VolcanoQueue) -> bool:
    limits, shares = queue.capability, queue.deserved
    return not shares or any(name not in limits or limits[name] > share for name, share in shares.items())


def unprotected_in(conf: SchedulerConf, queue: VolcanoQueue) -> list[str]:
    """The resources in which a queue with a share counts as above it as soon as it runs anything."""
    if conf.release.has("share-of-listed-resources") or not conf.provides("capacity", "Reclaimable"):
        return []
    return _unshared_basics(queue) if queue.deserved and not victim_blocker(queue) else []


def _shared_resources(queue: VolcanoQueue) -> set[str]:
    return {name for amounts in (queue.deserved, queue.guarantee) for name, amount in amounts.items() if amount > 0}


def _unshared_basics(queue: VolcanoQueue) -> list[str]:
    """Every pod requests these two."""
    return [name for name in ("cpu", "memory") if name not in _shared_resources(queue)]
