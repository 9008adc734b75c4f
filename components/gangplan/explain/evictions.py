"""When a scheduler evicts pods to make room, and the setting that prevents it where it does not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gangplan.explain.focus import Focus
from gangplan.schedulers.kai.names import KAI_SCHEDULER
from gangplan.schedulers.kai.view.queues import KaiQueue, is_dropped, kai_hierarchy
from gangplan.schedulers.kai.view.shards import Shard, pool_of, shards
from gangplan.schedulers.volcano.analysis.voting import (
    Blocker,
    claimant_blocker,
    eviction_blocker,
    evictions,
    unprotected_in,
    victim_blocker,
)
from gangplan.schedulers.volcano.view.deployments import conf_named, schedulers
from gangplan.schedulers.volcano.view.queues import VolcanoQueue, volcano_leaves
from gangplan.schedulers.volcano.view.scheduler_conf import SchedulerConf
from gangplan.view.cluster import Cluster

_KAI_CONDITIONS = {
    "preempt": "its workload is preemptible and has a lower priority",
    "reclaim": "its workload is preemptible, its queue is above its share and the waiting one's queue is below",
}


@dataclass(eq=False)
class Setting:
    reason: str
    fix: str
    file: str | None
    line: int | None

    @classmethod
    def of(cls, blocker: Blocker) -> "Setting":
        position = blocker.at.position
        file, line = (position.file, position.line) if position else (None, None)
        return cls(blocker.reason, blocker.fix, file, line)


@dataclass(eq=False)
class Way:
    action: str
    when: Sequence[str]
    """Each tier that votes is asked in turn, so any one of these is enough."""


@dataclass(eq=False)
class Scope:
    ways: Sequence[Way]
    """Empty when nobody can evict anybody."""
    held_back_by: Sequence[Setting]
    certain: bool = True
    """False when a plugin that gangplan does not know may vote too."""


@dataclass(eq=False)
class Evictions:
    scheduler: str
    inside_queue: Scope
    across_queues: Scope
    claimants: Sequence[str]
    """The queues that can take resources back, from any of the `lenders` but themselves."""
    lenders: Sequence[str]
    unprotected: Sequence[str] = ()
    """The lenders that count as above their share whenever they run anything."""


def describe_evictions(cluster: Cluster, focus: Focus) -> list[Evictions]:
    names = sorted({name for each in schedulers(cluster) for name in each.names})
    wanted = (name for name in names if name in focus.volcano_names or not focus.is_narrowed)
    found = [_on_volcano(cluster, focus, name, conf) for name in wanted if (conf := conf_named(cluster, name))]
    if focus.uses_kai or (shards(cluster) and not focus.is_narrowed):
        found += [_on_kai(cluster, focus, shard) for shard in shards(cluster)] or [_on_kai(cluster, focus, None)]
    return found


def _on_volcano(cluster: Cluster, focus: Focus, name: str, written: SchedulerConf) -> Evictions:
    conf, asked = written.in_effect, set(focus.queues)
    inside, across = (_scope(conf, across_queues=each) for each in (False, True))
    queues = [queue for queue in volcano_leaves(cluster) if queue.scheduler_name == name] if across.ways else []
    exceptions = [Setting.of(each) for queue in queues if queue in asked for each in _exceptions(conf, queue)]
    return Evictions(
        name,
        inside,
        Scope(across.ways, [*across.held_back_by, *exceptions], across.certain),
        claimants=[queue.name for queue in queues if not claimant_blocker(conf, queue)],
        lenders=[queue.name for queue in queues if not victim_blocker(queue)],
        unprotected=[queue.name for queue in queues if unprotected_in(conf, queue)],
    )


def _scope(conf: SchedulerConf, *, across_queues: bool) -> Scope:
    listed = evictions(conf, across_queues=across_queues)
    certain = all(each.is_certain for each in listed)
    if blocker := eviction_blocker(conf, across_queues=across_queues):
        return Scope([], [Setting.of(blocker)], certain)
    ways = [Way(each.name, list(dict.fromkeys(each.conditions))) for each in listed if not each.blocker]
    blockers = [each.blocker or each.gang_blocker for each in listed]
    blockers += [each.enqueue_blocker for each in listed if not each.blocker]
    return Scope(ways, [Setting.of(each) for each in blockers if each], certain)


def _exceptions(conf: SchedulerConf, queue: VolcanoQueue) -> Iterator[Blocker]:
    return filter(None, (claimant_blocker(conf, queue), victim_blocker(queue)))


def _on_kai(cluster: Cluster, focus: Focus, shard: Shard | None) -> Evictions:
    inside, across = _kai_scope(shard, "preempt"), _kai_scope(shard, "reclaim")
    tree, asked = kai_hierarchy(cluster), {queue.resource for queue in focus.queues}
    leaves = (queue for queue in tree.queues.values() if not tree.children(queue.name)) if across.ways else ()
    served = (queue for queue in leaves if shard is None or pool_of(cluster, queue.resource) == shard.pool)
    queues = [queue for queue in served if not is_dropped(cluster, queue)]
    without_share = {queue: blocker for queue in queues if (blocker := _no_share(queue))}
    exceptions = [Setting.of(blocker) for queue, blocker in without_share.items() if queue.resource in asked]
    return Evictions(
        f"{KAI_SCHEDULER}-{shard.name}" if shard else KAI_SCHEDULER,
        inside,
        Scope(across.ways, [*across.held_back_by, *exceptions]),
        claimants=[queue.name for queue in queues if queue not in without_share],
        lenders=[queue.name for queue in queues],
    )


def _kai_scope(shard: Shard | None, action: str) -> Scope:
    if shard and not (switch := shard.spec["actions"][action]["enabled"]).boolean(True):
        return Scope([], [Setting.of(Blocker(switch, f"shard {shard.name} disables {action}", "set enabled: true"))])
    return Scope([Way(action, [_KAI_CONDITIONS[action]])], [])


def _no_share(queue: KaiQueue) -> Blocker | None:
    resources = queue.spec["resources"]
    if any(each[key].value for each in resources.entries().values() for key in ("quota", "overQuotaWeight")):
        return None
    return Blocker(resources, f"{queue.name} has no share to take back", "give it a share of its own, or a weight")
