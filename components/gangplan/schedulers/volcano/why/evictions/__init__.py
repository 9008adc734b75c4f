"""Volcano's actions that evict."""

from collections.abc import Sequence

from gangplan.schedulers.volcano.analysis.voting import evictions
from gangplan.schedulers.volcano.why.evictions.by_gangs import ByGangs
from gangplan.schedulers.volcano.why.evictions.by_pods import ByPods
from gangplan.schedulers.volcano.why.groups import conf_for
from gangplan.usage import Job
from gangplan.why.evictions.action import Action


def volcano_actions(job: Job) -> Sequence[Action] | None:
    if (conf := conf_for(job)) is None:
        return None
    listed = {each.name: each for across in (False, True) for each in evictions(conf, across_queues=across)}
    in_order = (listed[name] for name in conf.known_actions if name in listed)
    return [(ByGangs if each.action.victims == "UnifiedEvictable" else ByPods)(job.cluster, each) for each in in_order]
