"""What a Volcano configuration means for queues that compete, and where that leaves their figures uncertain."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from gangplan.analysis.demand.claims import Claim
from gangplan.schedulers.volcano.analysis.admission import admission
from gangplan.schedulers.volcano.analysis.shares import queue_plugin
from gangplan.schedulers.volcano.analysis.voting import eviction_blocker, evictions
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


def contest_notes(claims: Iterable[Claim], used: Collection[Rules]) -> list[str]:
    busy = [claim for claim in claims if claim.demand]
    return sorted({note for rules in used for note in _notes(busy, rules)})


def _notes(busy: Collection[Claim], rules: Rules) -> Iterator[str]:
    if rules.conf is None:
        yield (
            f"The scheduler's configuration is not in the input. These figures take it to run the {rules.plugin} "
            "plugin, on all nodes, and to take nothing back."
        )
    elif not rules.conf.is_stock:
        yield "A plugin that gangplan does not know may change these figures."
    families = {claim for leaf in busy for claim in leaf.lineage()}
    siblings = Counter(claim.parent for claim in families)
    if any(claim.children and siblings[claim.parent] > 1 for claim in families):
        yield (
            "When all jobs arrive at once, the branch of the tree with the oldest queue borrows first. "
            "Jobs that arrive over time spread the spare GPUs more evenly."
        )
    if rules.plugin == "capacity" and not rules.no_reclaim and len({leaf.priority for leaf in busy}) > 1:
        yield (
            "A queue with a higher priority is given the very GPUs that a lower one reclaims from it, "
            "so the evictions repeat and the lower one stays short."
        )
    if (
        rules.conf
        and rules.plugin
        and any(each.evicts({"gang-minimum", "queue-share"}) for each in evictions(rules.conf, across_queues=True))
    ):
        yield "This configuration also evicts from queues within their share, so they can fall below it for a time."
    if any(use.name == "overcommit" for use in (admission(rules.conf).asked if rules.conf else ())):
        yield "The overcommit plugin admits jobs queue by queue, so one queue's backlog can keep the others out."
