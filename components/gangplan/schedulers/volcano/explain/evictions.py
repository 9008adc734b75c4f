"""When a Volcano scheduler evicts pods, and the setting that prevents it where it does not."""

from collections.abc import Collection, Iterable

from gangplan.explain.evictions import Evictions, Scope, Setting, Way
from gangplan.schedulers.volcano.analysis.eviction_fixes import eviction_fix, hindrance, whole_fix
from gangplan.schedulers.volcano.analysis.eviction_limits import limits, toll
from gangplan.schedulers.volcano.analysis.lending import claimant_blocker, unprotected_in, victim_blocker
from gangplan.schedulers.volcano.analysis.voting import Blocker, eviction_blocker, evictions
from gangplan.schedulers.volcano.view.queues import volcano_leaves
from gangplan.schedulers.volcano.view.scheduler_conf import SchedulerConf
from gangplan.view.cluster import Cluster


def volcano_evictions(cluster: Cluster, asked: Collection[str], name: str, conf: SchedulerConf) -> Evictions:
    """With what keeps each of the queues that are `asked` about from reclaiming or lending."""
    across = _scope(cluster, conf, across_queues=True)
    queues = [queue for queue in volcano_leaves(cluster) if queue.scheduler_name == name] if across.ways else []
    for queue in (each for each in queues if each.name in asked):
        across.held_back_by += _settings([claimant_blocker(conf, queue), victim_blocker(queue)])
    return Evictions(
        name,
        _scope(cluster, conf, across_queues=False),
        across,
        claimants=[queue.name for queue in queues if not claimant_blocker(conf, queue)],
        lenders=[queue.name for queue in queues if not victim_blocker(queue)],
        unprotected=[queue.name for queue in queues if unprotected_in(conf, queue)],
    )


def _scope(cluster: Cluster, conf: SchedulerConf, *, across_queues: bool) -> Scope:
    listed = evictions(conf, across_queues=across_queues)
    certain = all(each.is_certain for each in listed)
    if blocker := eviction_blocker(conf, across_queues=across_queues):
        fix = whole_fix(cluster, listed[0]) if listed else eviction_fix(cluster, conf, across_queues=across_queues)
        return Scope([], _settings([blocker._replace(fix=fix)]), certain)
    working = [each for each in listed if not each.blocker]
    ways = [Way(each.name, list(dict.fromkeys(each.conditions)), toll(each)) for each in working]
    blockers = [*(hindrance(cluster, each) for each in listed), *(each.enqueue_blocker for each in working)]
    shortfalls = (limit for each in working for limit in limits(cluster, each))
    return Scope(ways, _settings(blockers), certain, _settings(shortfalls))


def _settings(blockers: Iterable[Blocker | None]) -> list[Setting]:
    return [Setting.of(*each) for each in blockers if each]
