"""When a Volcano scheduler evicts pods, and the setting that prevents it where it does not."""

from collections.abc import Collection, Iterable

from gangplan.explain.evictions import Evictions, Scope, Setting, Way
from gangplan.schedulers.volcano.analysis.voting import (
    Blocker,
    claimant_blocker,
    eviction_blocker,
    evictions,
    unprotected_in,
    victim_blocker,
)
from gangplan.schedulers.volcano.view.queues import volcano_leaves
from gangplan.schedulers.volcano.view.scheduler_conf import SchedulerConf
from gangplan.view.cluster import Cluster


def volcano_evictions(cluster: Cluster, asked: Collection[str], name: str, conf: SchedulerConf) -> Evictions:
    """With what keeps each of the queues that are `asked` about from reclaiming or lending."""
    across = _scope(conf, across_queues=True)
    queues = [queue for queue in volcano_leaves(cluster) if queue.scheduler_name == name] if across.ways else []
    for queue in (each for each in queues if each.name in asked):
        across.held_back_by += _settings([claimant_blocker(conf, queue), victim_blocker(queue)])
    return Evictions(
        name,
        _scope(conf, across_queues=False),
        across,
        claimants=[queue.name for queue in queues if not claimant_blocker(conf, queue)],
        lenders=[queue.name for queue in queues if not victim_blocker(queue)],
        unprotected=[queue.name for queue in queues if unprotected_in(conf, queue)],
    )


def _scope(conf: SchedulerConf, *, across_queues: bool) -> Scope:
    listed = evictions(conf, across_queues=across_queues)
    certain = all(each.is_certain for each in listed)
    if blocker := eviction_blocker(conf, across_queues=across_queues):
        return Scope([], _settings([blocker]), certain)
    ways = [Way(each.name, list(dict.fromkeys(each.conditions))) for each in listed if not each.blocker]
    blockers = [each.blocker or each.gang_blocker for each in listed]
    blockers += [each.enqueue_blocker for each in listed if not each.blocker]
    return Scope(ways, _settings(blockers), certain)


def _settings(blockers: Iterable[Blocker | None]) -> list[Setting]:
    return [Setting.of(*each) for each in blockers if each]
