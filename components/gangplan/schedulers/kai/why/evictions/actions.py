"""What KAI's actions share, with preempt and consolidation. Each takes a preemptible gang whole, or its spare pods."""

from collections.abc import Collection, Sequence
from functools import partial
from random import Random

from gangplan.schedulers.kai.analysis.queues import LEAST_NON_PREEMPTIBLE
from gangplan.schedulers.kai.view.shards import pool_of
from gangplan.schedulers.kai.why.evictions.search import Batch, Search
from gangplan.schedulers.kai.why.evictions.settings import Settings
from gangplan.schedulers.kai.why.pod_sets import group_of
from gangplan.schedulers.kai.why.queues import is_preemptible
from gangplan.usage import Job
from gangplan.why.evictions.action import Action
from gangplan.why.evictions.newcomer import Held, Newcomer
from gangplan.why.evictions.trial import Trial
from gangplan.why.model import Cause, Threat
from gangplan.why.words import duration


class KaiAction(Action):
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._searches: dict[Newcomer, Search] = {}

    def refusal(self, newcomer: Newcomer) -> str | None:
        if seconds := self.settings.delayed_for(newcomer.job):
            return f"its preemptionDelay has {duration(seconds)} to go"
        if any(each.cause is Cause.QUEUE_QUOTA for each in newcomer.excesses(newcomer.seats)):
            return "the waiting job is not preemptible, and would take its queue above the quota"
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

    def may_put_back(self, newcomer: Newcomer, victim: Job, taken: Collection[Job]) -> bool:
        """KAI can take more than it needs. It then places its victims again, and a pod that gets its own node stays."""
        pods = [(job, pod) for job in taken for pod in job.bound if not pod.is_terminating]
        own = [(job, pod) for job, pod in pods if job is victim]
        domains = (domain for domain in newcomer.domains if any(pod.node in domain for _, pod in own))
        placements = (Trial(newcomer, newcomer.seats, domain).evict(pods).placed() for domain in domains)
        return any(placement and placement.move(own) for placement in placements)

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
