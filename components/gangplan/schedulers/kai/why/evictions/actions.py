"""preempt, reclaim and consolidation. Each evicts a gang whole or only its spare pods, and only preemptible ones."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache, partial
from itertools import chain
from random import Random

from gangplan.schedulers.kai.analysis.queues import LEAST_NON_PREEMPTIBLE
from gangplan.schedulers.kai.view.shards import pool_of
from gangplan.schedulers.kai.why.evictions.fairness import Fairness
from gangplan.schedulers.kai.why.evictions.search import Batch, Search
from gangplan.schedulers.kai.why.evictions.settings import Settings
from gangplan.schedulers.kai.why.pod_sets import group_of
from gangplan.schedulers.kai.why.queues import is_preemptible
from gangplan.usage import Job
from gangplan.why.evictions.action import Action
from gangplan.why.evictions.newcomer import Held, Newcomer
from gangplan.why.evictions.trial import Trial
from gangplan.why.model import Cause, Threat
from gangplan.why.words import duration, names_of


class KaiAction(Action):
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._searches: dict[Newcomer, Search] = {}

    def refusal(self, newcomer: Newcomer) -> str | None:
        if seconds := self.settings.delayed_for(newcomer.job):
            return f"its preemptionDelay has {duration(seconds)} to go"
        if any(each.cause is Cause.QUEUE_QUOTA for each in newcomer.excesses(newcomer.seats)):
            return "it cannot be preempted itself, and would pass its quota"
        return None

    def concerns(self, newcomer: Newcomer, holder: Job) -> bool:
        return (
            bool(self.settings.path(holder.queue)) and pool_of(holder.cluster, group_of(holder)) == self.settings.pool
        )

    def protection(self, newcomer: Newcomer, holder: Job) -> str | None:
        if not is_preemptible(holder):
            return "not preemptible"
        seconds = self._protected_for(holder, newcomer.job.queue)
        return f"{duration(seconds)} left of the minimum run time" if seconds and not _spare_pods(holder) else None

    def attempt(self, newcomer: Newcomer, exposed: Collection[Job], chance: Random) -> Collection[Held]:
        if newcomer not in self._searches:
            queue = newcomer.job.queue
            self._searches[newcomer] = Search(newcomer, exposed, lambda job: self._protected_for(job, queue) > 0)
        return self._searches[newcomer].victims(chance, partial(self._is_valid, chance=chance))

    def threat(self, job: Job) -> Threat:
        if is_preemptible(job):
            return self._threat(job)
        is_marked = group_of(job)["spec"]["preemptibility"].text
        why = (
            "it is marked non-preemptible"
            if is_marked
            else f"its priority of {job.priority} is not below {LEAST_NON_PREEMPTIBLE}"
        )
        return Threat(self.name, False, f"cannot: {why}")

    def _threat(self, job: Job) -> Threat:
        return self._from(f"a job of queue {job.queue} with a priority above {job.priority}", job, [job.queue])

    def _from(self, who: str, job: Job, queues: Sequence[str]) -> Threat:
        spare, seconds = _spare_pods(job), min(self._protected_for(job, queue) for queue in queues)
        toll = (
            "its pod" if len(job.started) == 1 else "its spare pods one by one, and " * bool(spare) + "the whole gang"
        )
        later = f" once its minimum run time is over, in {duration(seconds)}" if seconds else ""
        return Threat(self.name, bool(spare or not seconds), f"{who} can take {toll}{later}")

    def _protected_for(self, job: Job, claimant: str) -> int:
        return self.settings.protected_for(job, claimant)

    def _is_valid(self, trial: Trial, batches: Sequence[Batch], chance: Random) -> bool:
        return True


class Preempt(KaiAction):
    name = "preempt"

    def concerns(self, newcomer: Newcomer, holder: Job) -> bool:
        return holder.queue == newcomer.job.queue

    def protection(self, newcomer: Newcomer, holder: Job) -> str | None:
        is_lower = holder.priority < newcomer.job.priority
        return super().protection(newcomer, holder) if is_lower else f"priority not below {newcomer.job.priority}"


class Reclaim(KaiAction):
    name = "reclaim"
    shortfall = "what it may take before other queues fall to their shares would not make room"

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._fairness = cache(lambda newcomer: Fairness(settings, newcomer.job, newcomer.request.need))
        self._as_it_stands = cache(partial(Fairness, settings))

    def refusal(self, newcomer: Newcomer) -> str | None:
        if "proportion" not in self.settings.plugins:
            return "its shard has no proportion plugin"
        return super().refusal(newcomer) or self._fairness(newcomer).refusal(newcomer.job.queue)

    def concerns(self, newcomer: Newcomer, holder: Job) -> bool:
        return holder.queue != newcomer.job.queue and super().concerns(newcomer, holder)

    def protection(self, newcomer: Newcomer, holder: Job) -> str | None:
        ours, theirs = self.settings.parting(newcomer.job.queue, holder.queue)
        is_open = self._fairness(newcomer).looks_in(ours, theirs)
        return super().protection(newcomer, holder) or (None if is_open else f"queue {theirs.name} is within its share")

    def doubts(self, newcomer: Newcomer) -> Iterator[str]:
        if self.settings.spec["usageDBConfig"].raw:
            yield "time-based fair share moves the shares by past use, which no dump shows"

    def _threat(self, job: Job) -> Threat:
        fairness, path = self._as_it_stands(), self.settings.path(job.queue)
        above = [each for each in path if fairness.is_above_quota(each, fairness.held[each.name])]
        levels = [[each.name for each in self.settings.tree.children(own.parent) if each is not own] for own in above]
        if not (rivals := sorted(chain(*levels))):
            why = "no queue is beside its own" if above else f"queue {job.queue} is within its quota"
            return Threat(self.name, False, f"not as things stand: {why}, so it can at most be moved")
        others = rivals[0] if len(rivals) == 1 else f"any of {names_of(rivals, 4)}"
        who = f"queue {above[-1].name} is above its quota, so a job from {others}, within that queue's fair share,"
        return self._from(who, job, [level[0] for level in levels if level])  # siblings meet the same run time

    def _is_valid(self, trial: Trial, batches: Sequence[Batch], chance: Random) -> bool:
        placement, losses = trial.placed(chance) if self.settings.moves_are_free else None, []
        for batch in sorted(batches, key=lambda each: each.is_whole):
            if placement and placement.move(batch.pods):
                continue
            spare = len(batch.pods) - batch.job.minimum if batch.is_whole else 0
            parts = [*([held] for held in batch.pods[: max(spare, 0)]), batch.pods[max(spare, 0) :]]
            losses += [(batch.job.queue, batch.job.charged(pod for _, pod in part)) for part in parts]
        return self._fairness(trial.newcomer).allows(trial.newcomer.job.queue, losses)


class Consolidation(KaiAction):
    name = "consolidation"
    aftermath = "their pods fit on other nodes, and restart there"
    shortfall = "the pods that are in the way would not all fit elsewhere"

    def refusal(self, newcomer: Newcomer) -> str | None:
        if self.settings.spec["args"]["max-consolidation-preemptees"].text == "0":
            return "its shard has max-consolidation-preemptees: 0"
        if not is_preemptible(newcomer.job):
            return "it acts only for preemptible jobs"
        if newcomer.excesses(newcomer.seats):
            return "moving jobs frees nothing in its queue"
        need = newcomer.request.need
        if any(
            sum(newcomer.free(node).get(name, amount) for node in newcomer.usage.balance) < amount
            for name, amount in need.items()
        ):
            return "too little is free in the whole cluster"
        return super().refusal(newcomer)

    def _threat(self, job: Job) -> Threat:
        return Threat(
            self.name, True, "any preemptible job can have its pods restarted on other nodes, if they fit there"
        )

    def _protected_for(self, job: Job, claimant: str) -> int:
        return 0

    def _is_valid(self, trial: Trial, batches: Sequence[Batch], chance: Random) -> bool:
        placement = trial.placed(chance)
        return placement is not None and placement.move(trial.gone)


def _spare_pods(job: Job) -> int:
    return max(len(job.started) - job.minimum, 0)
