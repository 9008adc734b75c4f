"""What a change does to the jobs that wait. Each is judged alone, as `why` would before and after."""

from collections.abc import Iterator, Mapping

from gangplan.diff.model import Effect
from gangplan.diff.running import Outcome, job_key
from gangplan.usage import usage
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.why.applicants import requests_in
from gangplan.why.diagnosis import Diagnosis
from gangplan.why.evictions.outlook import outlook
from gangplan.why.model import Cause, Outlook, State

_LASTING = (Cause.QUEUE_MISSING, Cause.QUEUE_CLOSED, Cause.NO_ELIGIBLE_NODE)
_MOST_PAIRS = 5_000
"""Evictions are worked out only while waiting jobs times running pods stay within this."""


def on_waiting_jobs(old: Cluster, new: Cluster) -> Iterator[Outcome]:
    before = _waiting(old)
    for key, after in _waiting(new).items():
        if not (earlier := before.get(key)):
            continue
        job = after.request.job
        if (never := _why_never(after)) and not _why_never(earlier):
            yield job, Effect.NEVER_STARTS, f"waits, and will never start: it {never}"
        elif _has_room(after) and not _has_room(earlier):
            yield job, Effect.CAN_START, f"can start; today it {earlier.hindrances[0].message}"
        elif not has_too_many_jobs(new):
            yield from _through_evictions(earlier, after)


@per_cluster
def has_too_many_jobs(cluster: Cluster) -> bool:
    """Whether it would take too long to work out the evictions for every job that waits."""
    jobs = [job for job in usage(cluster).jobs if job.scheduler]
    return sum(bool(job.wanted) for job in jobs) * sum(len(job.bound) for job in jobs) > _MOST_PAIRS


def _waiting(cluster: Cluster) -> Mapping[object, Diagnosis]:
    requests = (each for each in requests_in(cluster) if each.state is State.WAITING)
    return {(job_key(each.job), *(member.role.name for member in each.members)): Diagnosis(each) for each in requests}


def _through_evictions(earlier: Diagnosis, after: Diagnosis) -> Iterator[Outcome]:
    """A running job may have been open to eviction all along, and only now stand in somebody's way."""
    if not ((now := outlook(after)) and now.actions):
        return
    job, until_now = after.request.job, outlook(earlier)
    if now.starts and not (_has_room(earlier) or (until_now and until_now.starts)):
        yield job, Effect.CAN_START, f"can start, as {now.message}; today it {earlier.hindrances[0].message}"
    running = {(each.namespace, each.group_name): each for each in usage(job.cluster).jobs if each.bound}
    at_risk = _at_risk(until_now) if until_now else {}
    for key, is_sure in _at_risk(now).items():
        if key in running and (key not in at_risk or (is_sure and not at_risk[key])):
            how = f"{'will' if is_sure else 'may'} be evicted by {' or '.join(now.actions)}"
            yield running[key], Effect.EVICTABLE, f"{how}, for {job.namespace}/{job.name}"


def _at_risk(evictions: Outlook) -> dict[tuple[str, str], bool]:
    """The jobs that may lose pods, by namespace and PodGroup. True for those that are sure to."""
    sure = {(each.namespace, each.pod_group): True for each in evictions.victims}
    return sure | {(each.namespace, each.pod_group or ""): False for each in evictions.candidates}


def _has_room(diagnosis: Diagnosis) -> bool:
    return diagnosis.is_judged and all(each.cause is Cause.UNKNOWN for each in diagnosis.hindrances)


def _why_never(diagnosis: Diagnosis) -> str | None:
    """What would hold the job back even if every other job ended."""
    if lasting := next((each for each in diagnosis.hindrances if each.cause in _LASTING), None):
        return lasting.message
    excesses = diagnosis.excesses() if diagnosis.is_judged else []
    fixed = (each for each in excesses if each.need > each.most and not each.rivals)
    return next((each.hindrance(diagnosis.request.job).message for each in fixed), None)
