"""reclaim, which takes from the queues that are above their share."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import chain
from random import Random

from gangplan.schedulers.kai.why.evictions.actions import KaiAction
from gangplan.schedulers.kai.why.evictions.fairness import Fairness
from gangplan.schedulers.kai.why.evictions.search import Batch
from gangplan.schedulers.kai.why.evictions.settings import Settings
from gangplan.usage import Job
from gangplan.why.evictions.newcomer import Newcomer
from gangplan.why.evictions.trial import Trial
from gangplan.why.model import Threat
from gangplan.why.words import names_of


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
