"""Why each gang of a running cluster waits, who holds what it needs, and what would start it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

from gangplan.findings import not_in_input
from gangplan.usage import Job, usage
from gangplan.view.cluster import Cluster
from gangplan.why.answers import answer_at_rest, answer_for
from gangplan.why.applicants import requests_in
from gangplan.why.lacks import notes
from gangplan.why.model import Answer, Cause, Edit, Holder, Remedy, State, Why
from gangplan.why.requests import Request
from gangplan.why.summary import summary_of
from gangplan.why.troubles import troubles_in

__all__ = ["Answer", "Cause", "Edit", "Holder", "Remedy", "State", "Why", "why_cluster"]

_FEW = 5
_LAST = datetime.max.replace(tzinfo=UTC)


def why_cluster(cluster: Cluster, workload: str | None = None) -> Why:
    """With a `workload`, which is `[NAMESPACE/]NAME`, only that one is answered, even if it runs."""
    requests = sorted(requests_in(cluster), key=lambda each: _turn(each.job))
    answers = {
        request: answer_for(request, ahead, requests if workload is not None or len(requests) <= _FEW else None)
        for request, ahead in _with_those_ahead(requests)
        if workload is None or workload in request.job.names
    }
    shown = sorted(answers.values(), key=lambda each: (each.state is not State.NEW, each.namespace, each.name))
    growing = [each for each in shown if each.state is State.GROWING and workload is None]
    shown = [each for each in shown if each.state is not State.GROWING or workload is not None]
    if workload is not None:
        shown += map(answer_at_rest, _at_rest(cluster, requests, workload))
    taken_at = usage(cluster).taken_at
    remarks = list(notes(cluster, [each.job for each in answers]))
    remarks += troubles_in(cluster) if workload is None or answers else ()
    return Why(
        taken_at.isoformat().replace("+00:00", "Z") if taken_at else None,
        summary_of(cluster, answers),
        shown,
        growing,
        remarks,
    )


def _turn(job: Job) -> tuple[int, datetime, str]:
    return -job.priority if job.pod_group else 0, job.created or _LAST, job.name


def _with_those_ahead(requests: Sequence[Request]) -> Iterator[tuple[Request, Sequence[Job]]]:
    """The list is the queue's own, and grows after it is yielded."""
    queues: dict[tuple[str | None, str], list[Job]] = defaultdict(list)
    for request in requests:
        queue = queues[request.job.scheduler, request.job.queue]
        yield request, queue
        if request.state is State.WAITING:
            queue.append(request.job)


def _at_rest(cluster: Cluster, requests: Sequence[Request], name: str) -> list[Job]:
    asking = {each.job for each in requests}
    jobs = [*asking, *(job for job in usage(cluster).jobs if job not in asking and job.is_submitted)]
    if not (named := [job for job in jobs if name in job.names]):
        raise not_in_input("workload", name, {job.name for job in jobs})
    return [job for job in named if job not in asking]
