"""When capacity and proportion let a queue reclaim, and when they give up a pod of it."""

from decimal import Decimal
from functools import cache

from gangplan.analysis.shares import within
from gangplan.kube.quantity import Resources, total
from gangplan.schedulers.volcano.analysis.lending import unprotected_in
from gangplan.schedulers.volcano.analysis.shares import deserved_by_weight, volcano_shares
from gangplan.schedulers.volcano.view.queues import ROOT, volcano_queues
from gangplan.schedulers.volcano.view.scheduler_conf import SchedulerConf
from gangplan.schedulers.volcano.why.ledgers import ledgers
from gangplan.usage import Job
from gangplan.view.cluster import Cluster
from gangplan.view.node_sets import all_nodes
from gangplan.view.words import scarcest_first
from gangplan.why.words import amount_of, number

_NONE, _ROUNDING = Decimal(0), Decimal("1e-6")


class Shares:
    def __init__(self, cluster: Cluster, conf: SchedulerConf, newcomer: Job | None = None) -> None:
        self._cluster, self._conf, self._newcomer = cluster, conf, newcomer
        self._queues = volcano_queues(cluster).queues
        self._by_weight = cache(self._divide)

    def held(self, queue: str) -> Resources:
        return ledgers(self._cluster).allocated(queue, False).total

    def refusal(self, queue: str, need: Resources) -> str | None:
        """Why the queue may not reclaim this much."""
        after, names = total([self.held(queue), need]), scarcest_first(need)
        if self._conf.provides("proportion", "Preemptive"):
            bounds, what = {name: self._weighted(queue, name) for name in names}, "share"
        elif self._conf.provides("capacity", "Preemptive"):
            ceilings, what = volcano_shares(self._cluster)[queue].ceilings, "limit"
            bounds = {name: ceilings[name].amount for name in names if name in ceilings}
            deserved = {name: self._deserved(queue).get(name, _NONE) for name in names}
            agree = any if self._conf.release.has("reclaim-by-any-resource") else all
            if not agree(after[name] <= deserved[name] for name in names):
                bounds, what = deserved, "share"
        else:
            return None
        if over := next((name for name in bounds if after[name] > bounds[name] + _ROUNDING), None):
            held, most = amount_of(over, after[over]), number(over, bounds[over])
            return f"queue {queue} would hold {held}, above its {what} of {most}"
        return None

    def gives_up(self, plugin: str, queue: str, held: Resources, requests: Resources) -> bool:
        """One more pod, from a queue that holds this much."""
        if plugin == "proportion":
            return any(amount > self._weighted(queue, name) + _ROUNDING for name, amount in held.items())
        if any(
            held.get(name, 0) - requests.get(name, 0) < each for name, each in self._queues[queue].guarantee.items()
        ):
            return False
        deserved = {name: amount for name, amount in self._deserved(queue).items() if name in requests}
        if unprotected_in(self._conf, self._queues[queue]) or not any(deserved.values()):
            return True
        return any(held.get(name, 0) > amount for name, amount in deserved.items() if amount or "/" in name)

    def _deserved(self, queue: str) -> Resources:
        own = self._queues[queue]
        deserved = within(own.counted("deserved"), volcano_shares(self._cluster)[queue].ceilings)
        return {
            name: max(deserved.get(name, _NONE), own.guarantee.get(name, _NONE)) for name in {*deserved, *own.guarantee}
        }

    def _weighted(self, queue: str, resource: str) -> Decimal:
        if resource not in all_nodes(self._cluster).capacity:
            return Decimal("Infinity")
        return self._by_weight(resource).get(queue, _NONE)

    def _divide(self, resource: str) -> Resources:
        """Without a newcomer, as if every other queue asked for all."""
        asked, job = ledgers(self._cluster).asked, self._newcomer
        if job is None:
            demand = {name: all_nodes(self._cluster).capacity[resource] for name in self._queues if name != ROOT}
        else:
            demand = {name: ledger.without((), resource) for name, ledger in asked.items() if name != ROOT}
            demand[job.queue] = demand.get(job.queue, _NONE) + (
                _NONE if job.is_submitted else job.wanted.get(resource, _NONE)
            )
        return deserved_by_weight(self._cluster, resource, demand)
