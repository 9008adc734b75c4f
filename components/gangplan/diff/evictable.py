"""The running jobs that a change exposes to eviction."""

from collections.abc import Iterator

from gangplan.analysis.scheduler import SchedulerAnalysis
from gangplan.analysis.shares import NOTHING
from gangplan.catalogue.resources import is_accelerator
from gangplan.diff.model import Effect
from gangplan.diff.running import Outcome, job_key
from gangplan.usage import Job, usage
from gangplan.view.cluster import Cluster
from gangplan.view.words import scarcest_first
from gangplan.why.evictions.outlook import threats
from gangplan.why.words import amount_of, number


def newly_evictable(old: Cluster, new: Cluster) -> Iterator[Outcome]:
    before = {job_key(job): job for job in usage(old).jobs}
    for job in usage(new).jobs:
        if (earlier := before.get(job_key(job))) and (words := _new_threat(earlier, job)):
            yield job, Effect.EVICTABLE, words


def _new_threat(earlier: Job, job: Job) -> str | None:
    found = threats(job)
    if any(each.is_possible is None for each in found):
        above = None if _above_share(earlier) else _above_share(job)
        return above and f"becomes evictable if the scheduler takes shares back, which the input does not say: {above}"
    possible = {each.action: each for each in found if each.is_possible}
    known = {each.action for each in threats(earlier) if each.is_possible} if possible else ()
    for action, threat in possible.items():
        if action not in known:
            return f"becomes evictable by {action}: {threat.message}"
    return None


def _above_share(job: Job) -> str | None:
    scheduler = str(job.scheduler)
    if (own := SchedulerAnalysis.registered()[scheduler].shares(job.cluster).get(job.queue)) is None:
        return None
    held = usage(job.cluster).queue(scheduler, job.queue).held
    for name in scarcest_first(job.held):
        if (share := own.share.get(name, NOTHING if is_accelerator(name) else None)) is not None and held[name] > share:
            return f"queue {job.queue} holds {amount_of(name, held[name])} and has a share of {number(name, share)}"
    return None
