"""Volcano's actions that evict."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from gangplan.schedulers.volcano.analysis.voting import evictions
from gangplan.schedulers.volcano.view.scheduler_conf import SchedulerConf
from gangplan.schedulers.volcano.why.evictions.by_gangs import ByGangs
from gangplan.schedulers.volcano.why.evictions.by_pods import ByPods
from gangplan.schedulers.volcano.why.groups import conf_for
from gangplan.usage import Job
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.why.evictions.action import Action


def volcano_actions(job: Job) -> Sequence[Action] | None:
    return _by_conf(job.cluster)(conf) if (conf := conf_for(job)) else None


@per_cluster
def _by_conf(cluster: Cluster) -> Callable[[SchedulerConf], Sequence[Action]]:
    return cache(partial(_actions, cluster))


def _actions(cluster: Cluster, conf: SchedulerConf) -> Sequence[Action]:
    listed = {each.name: each for across in (False, True) for each in evictions(conf, across_queues=across)}
    in_order = (listed[name] for name in conf.known_actions if name in listed)
    return [(ByGangs if each.action.by_gangs else ByPods)(cluster, each) for each in in_order]
