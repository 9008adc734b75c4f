"""What a change does to the jobs that wait. Each is judged alone, as `why` would before and after."""

from collections.abc import Iterator, Mapping

from gangplan.diff.model import Effect
from gangplan.diff.running import Outcome, job_key
from gangplan.usage import usage
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.why.applicants import requests_in
from gangplan.why.diagnosis import Diagnosis
from gangplan.why.evictions.outlook import outlook
from gangplan.why.model import Cause, State

_LASTING = (Cause.QUEUE_MISSING, Cause.QUEUE_CLOSED, Cause.NO_ELIGIBLE_NODE)
_MOST_PAIRS = 5_000
"""Of a waiting job and a running pod."""


def on_waiting_jobs(old: Cluster, new: Cluster) -> Iterator[Outcome]:
    before = _waiting(old)
    for key, after in _waiting(new).items():
        if not (earlier := before.get(key)):
            continue
        job = after.request.job
        if (never := _why_never(after)) and not _why_never(earlier):
            yield job, Effect.NEVER_STARTS, f"waits, and will never start: it {never}"
        elif not _has_room(earlier) and (how := _how_it_starts(after)) and not _how_it_starts(earlier):
            yield job, Effect.CAN_START, f"{how}; until now it {earlier.hindrances[0].message}"


@per_cluster
def is_too_busy_to_play(cluster: Cluster) -> bool:
    """Whether it would take too long to work out the evictions for every job that waits."""
    jobs = [job for job in usage(cluster).jobs if job.scheduler]
    return sum(bool(job.wanted) for job in jobs) * sum(len(job.bound) for job in jobs) > _MOST_PAIRS


def _waiting(cluster: Cluster) -> Mapping[object, Diagnosis]:
    requests = (each for each in requests_in(cluster) if each.state is State.WAITING)
    return {(job_key(each.job), *(member.role.name for member in each.members)): Diagnosis(each) for each in requests}


def _how_it_starts(diagnosis: Diagnosis) -> str | None:
    if _has_room(diagnosis):
        return "can start"
    evictions = None if is_too_busy_to_play(diagnosis.request.job.cluster) else outlook(diagnosis)
    return f"can start, as {evictions.message}" if evictions and evictions.starts else None


def _has_room(diagnosis: Diagnosis) -> bool:
    return diagnosis.is_judged and all(each.cause is Cause.UNKNOWN for each in diagnosis.hindrances)


def _why_never(diagnosis: Diagnosis) -> str | None:
    """What would hold it back even if every other job ended."""
    if lasting := next((each for each in diagnosis.hindrances if each.cause in _LASTING), None):
        return lasting.message
    excesses = diagnosis.excesses() if diagnosis.is_judged else []
    fixed = (each for each in excesses if each.need > each.most and not each.rivals)
    return next((each.hindrance(diagnosis.request.job).message for each in fixed), None)
