"""When a scheduler evicts pods to make room, and the setting that prevents it where it does not."""

from collections.abc import Iterator, Sequence

from gangplan.analysis.voting import (
    Hindrance,
    claimant_hindrance,
    eviction_hindrance,
    evictions,
    unprotected_in,
    victim_hindrance,
)
from gangplan.explain.focus import Focus
from gangplan.kube.schedulers import KAI_SCHEDULER
from gangplan.records import record
from gangplan.view.cluster import Cluster
from gangplan.view.queues import KaiQueue, VolcanoQueue, is_dropped, kai_hierarchy, volcano_leaves
from gangplan.view.scheduler_conf import SchedulerConf
from gangplan.view.schedulers import conf_named, schedulers
from gangplan.view.shards import Shard, pool_of, shards

_KAI_CONDITIONS = {
    "preempt": "its workload is preemptible and has a lower priority",
    "reclaim": "its workload is preemptible, its queue is above its share and the waiting one's queue is below",
}


@record
class Setting:
    reason: str
    fix: str
    file: str | None
    line: int | None

    @classmethod
    def of(cls, hindrance: Hindrance) -> "Setting":
        position = hindrance.at.position
        file, line = (position.file, position.line) if position else (None, None)
        return cls(hindrance.reason, hindrance.fix, file, line)


@record
class Way:
    action: str
    when: Sequence[str]
    """Each tier that votes is asked in turn, so any one of these is enough."""


@record
class Scope:
    ways: Sequence[Way]
    """Empty when nobody can evict anybody."""
    held_back_by: Sequence[Setting]
    certain: bool = True
    """False when a plugin that gangplan does not know may vote too."""


@record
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
        claimants=[queue.name for queue in queues if not claimant_hindrance(conf, queue)],
        lenders=[queue.name for queue in queues if not victim_hindrance(queue)],
        unprotected=[queue.name for queue in queues if unprotected_in(conf, queue)],
    )


def _scope(conf: SchedulerConf, *, across_queues: bool) -> Scope:
    listed = evictions(conf, across_queues=across_queues)
    certain = all(each.is_certain for each in listed)
    if hindrance := eviction_hindrance(conf, across_queues=across_queues):
        return Scope([], [Setting.of(hindrance)], certain)
    ways = [Way(each.name, list(dict.fromkeys(each.conditions))) for each in listed if not each.hindrance]
    hindrances = [each.hindrance or each.gang_hindrance for each in listed]
    hindrances += [each.enqueue_hindrance for each in listed if not each.hindrance]
    return Scope(ways, [Setting.of(each) for each in hindrances if each], certain)


def _exceptions(conf: SchedulerConf, queue: VolcanoQueue) -> Iterator[Hindrance]:
    return filter(None, (claimant_hindrance(conf, queue), victim_hindrance(queue)))


def _on_kai(cluster: Cluster, focus: Focus, shard: Shard | None) -> Evictions:
    inside, across = _kai_scope(shard, "preempt"), _kai_scope(shard, "reclaim")
    tree, asked = kai_hierarchy(cluster), {queue.resource for queue in focus.queues}
    leaves = (queue for queue in tree.queues.values() if not tree.children(queue.name)) if across.ways else ()
    served = (queue for queue in leaves if shard is None or pool_of(cluster, queue.resource) == shard.pool)
    queues = [queue for queue in served if not is_dropped(cluster, queue)]
    without_share = {queue: hindrance for queue in queues if (hindrance := _no_share(queue))}
    exceptions = [Setting.of(hindrance) for queue, hindrance in without_share.items() if queue.resource in asked]
    return Evictions(
        f"{KAI_SCHEDULER}-{shard.name}" if shard else KAI_SCHEDULER,
        inside,
        Scope(across.ways, [*across.held_back_by, *exceptions]),
        claimants=[queue.name for queue in queues if queue not in without_share],
        lenders=[queue.name for queue in queues],
    )


def _kai_scope(shard: Shard | None, action: str) -> Scope:
    if shard and not (switch := shard.spec["actions"][action]["enabled"]).boolean(True):
        return Scope([], [Setting.of(Hindrance(switch, f"shard {shard.name} disables {action}", "set enabled: true"))])
    return Scope([Way(action, [_KAI_CONDITIONS[action]])], [])


def _no_share(queue: KaiQueue) -> Hindrance | None:
    resources = queue.spec["resources"]
    if any(each[key].value for each in resources.entries().values() for key in ("quota", "overQuotaWeight")):
        return None
    return Hindrance(resources, f"{queue.name} has no share to take back", "give it a share of its own, or a weight")
