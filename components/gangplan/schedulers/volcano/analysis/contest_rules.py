"""What a Volcano configuration means for queues that compete, and where that leaves their figures uncertain."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from gangplan.analysis.demand.claims import Claim
from gangplan.schedulers.volcano.analysis.shares import queue_plugin
from gangplan.schedulers.volcano.analysis.voting import admission, eviction_blocker, evictions
from gangplan.schedulers.volcano.view.queues import ROOT, volcano_queues
from gangplan.schedulers.volcano.view.scheduler_conf import SchedulerConf
from gangplan.view.cluster import Cluster


@dataclass(eq=False)
class Rules:
    conf: SchedulerConf | None
    plugin: str | None
    is_nested: bool
    no_reclaim: str | None
    """Why no queue can count on taking a GPU back from a job of one pod."""

    @classmethod
    def of(cls, cluster: Cluster, conf: SchedulerConf | None) -> "Rules":
        """Without a configuration, the queues are read as their author meant them."""
        if conf:
            return cls(conf, queue_plugin(conf), conf.provides("capacity", "Hierarchy"), _no_reclaim(cluster, conf))
        queues = (queue for queue in volcano_queues(cluster).queues.values() if queue.name != ROOT)
        is_tree = any(queue.deserved or queue.parent != ROOT for queue in queues)
        return cls(None, "capacity" if is_tree else "proportion", is_tree, "the input does not show that it reclaims")

    @property
    def is_by_weight(self) -> bool:
        return self.plugin == "proportion"


def _no_reclaim(cluster: Cluster, conf: SchedulerConf) -> str | None:
    if blocker := eviction_blocker(conf, across_queues=True):
        return blocker.reason
    working = [each for each in evictions(conf, across_queues=True) if not each.blocker]
    if all(blockers := [each.gang_blocker for each in working]) and blockers[0]:
        return blockers[0].reason
    is_root_bounded = conf.provides("capacity", "Hierarchy") and not cluster.releases["volcano"].has("unbounded-root")
    if any(use.name == "overcommit" or (use.name == "capacity" and is_root_bounded) for use in admission(conf).asked):
        return "enqueue may keep its jobs out while the cluster is full"
    return None


def contest_notes(cluster: Cluster, resource: str, claims: Mapping[str, Claim], used: Collection[Rules]) -> list[str]:
    busy = [claim for claim in claims.values() if claim.demand]
    return sorted({note for rules in used for note in _notes(cluster, resource, busy, rules)})


def _notes(cluster: Cluster, resource: str, busy: Collection[Claim], rules: Rules) -> Iterator[str]:
    if rules.conf is None:
        yield (
            f"The scheduler's configuration is not in the input. These figures take it to run {rules.plugin}, "
            "on all nodes, and to take nothing back."
        )
    elif not rules.conf.is_stock:
        yield "A plugin that gangplan does not know may change these figures."
