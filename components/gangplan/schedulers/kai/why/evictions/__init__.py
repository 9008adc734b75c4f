"""KAI's actions that evict."""

from collections.abc import Sequence

from gangplan.schedulers.kai.view.shards import pool_of
from gangplan.schedulers.kai.why.evictions.actions import Consolidation, Preempt
from gangplan.schedulers.kai.why.evictions.reclaim import Reclaim
from gangplan.schedulers.kai.why.evictions.settings import Settings
from gangplan.schedulers.kai.why.pod_sets import group_of
from gangplan.usage import Job
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.why.evictions.action import Action

_ACTIONS = {each.name: each for each in (Consolidation, Preempt, Reclaim)}


def kai_actions(job: Job) -> Sequence[Action]:
    known, pool = _by_pool(job.cluster), pool_of(job.cluster, group_of(job))
    if pool not in known:
        settings = Settings(job)
        known[pool] = [_ACTIONS[name](settings) for name in settings.actions if name in _ACTIONS]
    return known[pool]


@per_cluster
def _by_pool(cluster: Cluster) -> dict[str | None, Sequence[Action]]:
    """Filled as they are asked for."""
    return {}
