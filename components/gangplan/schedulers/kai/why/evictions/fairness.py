"""When KAI's proportion plugin lets one queue reclaim from another."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from functools import cache, partial

from gangplan.kube.nodes import Node
from gangplan.kube.quantity import Resources, total
from gangplan.schedulers.kai.analysis.fair_share import fair_shares
from gangplan.schedulers.kai.names import KAI_UNITS, WHOLE_GPU
from gangplan.schedulers.kai.view.queues import KaiQueue
from gangplan.schedulers.kai.why.evictions.settings import Settings
from gangplan.usage import Job, usage
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.why.room import room_in
from gangplan.why.scheduler import SchedulerWhy
from gangplan.why.words import amount_of, number

Amounts = Counter[str]
"""By `gpu`, `cpu` and `memory`."""

_ROUNDING = 1e-6


class Fairness:
    def __init__(self, settings: Settings, newcomer: Job | None = None, need: Resources | None = None) -> None:
        self._settings, self._cluster, self._newcomer = settings, settings.cluster, newcomer
        self.need = self.amounts(need or {})
        self.held: dict[str, Amounts] = defaultdict(Counter)
        self._asked: dict[str, Amounts] = defaultdict(Counter)
        for name, (held, pending) in _by_queue(self._cluster).items():
            self._asked[name].update(self.amounts(held) + self.amounts(pending))
            for queue in settings.path(name):
                self.held[queue.name].update(self.amounts(held))
        if newcomer and not (newcomer.is_submitted and newcomer.pending):
            self._asked[newcomer.queue].update(self.need)
        self._parts = cache(lambda unit: fair_shares(self._cluster, unit, self._of(unit), partial(self._on, unit)))

    def amounts(self, resources: Resources) -> Amounts:
        gpus = sum(resources.get(name, 0) for name in self._cluster.releases["kai"].product.resources["gpu"])
        return +Counter({unit: float(gpus if unit == "gpu" else resources.get(unit, 0)) for unit in KAI_UNITS})

    def refusal(self, queue: str) -> str | None:
        after = self.held[queue] + self.need
        for unit in (
            unit for unit in sorted(after, key=lambda unit: unit != "gpu") if self._is_above(after, queue, unit)
        ):
            name, share = WHOLE_GPU if unit == "gpu" else unit, Decimal(self._fair(queue, unit))
            held = amount_of(name, Decimal(after[unit]))
            return f"queue {queue} would hold {held}, above its fair share of {number(name, share)}"
        return None

    def looks_in(self, ours: KaiQueue, theirs: KaiQueue) -> bool:
        """A queue that holds just its quota is looked at, as its jobs can be moved."""
        held = self.held[theirs.name]
        if self.is_above_quota(ours, self.held[ours.name] + self.need):
            return self._is_above_all_it_may_have(theirs, held)
        beyond = [held[unit] - float(theirs.quota[unit]) for unit in self.need if unit in theirs.quota]
        return any(each > 0 for each in beyond) or not any(beyond)

    def allows(self, queue: str, losses: Iterable[tuple[str, Resources]]) -> bool:
        """Each loss, which is a queue and an amount, must leave a queue that is still above its share."""
        left: dict[KaiQueue, Amounts] = {}
        for victim, resources in losses:
            ours, theirs = self._settings.parting(queue, victim)
            held = left.get(theirs, self.held[theirs.name])
            is_owed = not self.is_above_quota(ours, self.held[ours.name] + self.need)
            if not (self._is_above_all_it_may_have(theirs, held) or (is_owed and self.is_above_quota(theirs, held))):
                return False
            for each in self._settings.path(victim):
                left[each] = left.get(each, self.held[each.name]) - self.amounts(resources)
        return all(self._stays_behind(each, left) for each in self._settings.path(queue))

    def is_above_quota(self, queue: KaiQueue, held: Amounts) -> bool:
        return any(held[unit] > float(quota) + _ROUNDING for unit, quota in queue.quota.items())

    def _stays_behind(self, queue: KaiQueue, left: dict[KaiQueue, Amounts]) -> bool:
        """A queue that passes its fair share must pass it by less than the sibling that it takes from."""
        after = left.get(queue, self.held[queue.name]) + self.need
        siblings: Sequence[KaiQueue] = [each for each in left if each.parent == queue.parent and each is not queue]
        return not any(
            self._is_above(after, queue.name, unit)
            and (theirs := self._fair(sibling.name, unit)) > 0
            and after[unit] * theirs >= left[sibling][unit] * self._fair(queue.name, unit)
            for sibling in siblings
            for unit in after
        )

    def _is_above_all_it_may_have(self, queue: KaiQueue, held: Amounts) -> bool:
        def most(unit: str) -> float:
            own = max(float(queue.quota.get(unit, math.inf)), self._fair(queue.name, unit))
            return min(own, float(queue.limit.get(unit, math.inf)))

        return any(held[unit] > most(unit) + _ROUNDING for unit in held)

    def _is_above(self, amounts: Amounts, queue: str, unit: str) -> bool:
        return amounts[unit] > self._fair(queue, unit) + _ROUNDING

    def _fair(self, queue: str, unit: str) -> float:
        return part.fair_share if (part := self._parts(unit).get(queue)) else 0

    def _of(self, unit: str) -> dict[str, float]:
        return {queue: amounts[unit] for queue, amounts in self._asked.items()}

    def _on(self, unit: str, node: Node) -> float:
        """KAI divides what the pods of other schedulers leave of the nodes that take pods."""
        room = room_in(self._cluster)
        if node.name in room.name_set(room.cordoned | room.unready(SchedulerWhy.registered()["kai"])):
            return 0
        foreign = (pod for job, pod in room.usage.on_node.get(node.name, ()) if job.scheduler != "kai")
        return self.amounts(node.allocatable)[unit] - sum(self.amounts(pod.requests)[unit] for pod in foreign)


@per_cluster
def _by_queue(cluster: Cluster) -> Mapping[str, tuple[Resources, Resources]]:
    """What the jobs of each queue hold, and what their pending pods ask for."""
    return {
        name: (total(job.allocated for job in use.jobs), total(job.charged(job.pending) for job in use.jobs))
        for (scheduler, name), use in usage(cluster).queues.items()
        if scheduler == "kai"
    }
