"""The answer for one job."""

from collections.abc import Sequence
from dataclasses import replace

from gangplan.findings import counted
from gangplan.kube.quantity import format_resources
from gangplan.usage import Job, usage
from gangplan.why.diagnosis import Diagnosis
from gangplan.why.evictions.outlook import outlook, threats
from gangplan.why.funnels import funnels
from gangplan.why.hindrances import Hindrance
from gangplan.why.holders import holder_of
from gangplan.why.limits import MOST_HOLDERS
from gangplan.why.model import Answer, Cause, Holder, Remedy, State
from gangplan.why.remedies import remedies
from gangplan.why.requests import Request
from gangplan.why.room import room_in
from gangplan.why.sizes import largest_smaller, starting_part
from gangplan.why.troubles import failures, waiting_reasons
from gangplan.why.words import amounts_of, names_of


def answer_for(request: Request, ahead: Sequence[Job], among: Sequence[Request] | None) -> Answer:
    """`ahead` are the jobs that wait before it in its queue.

    `among` are all that wait. With them the answer has its rivals and evictions, which take too long for many.
    """
    job, diagnosis = request.job, Diagnosis(request)
    answer = _about(job, request.state, "")
    answer.needs, answer.scheduler_message = format_resources(request.need), _quoted(request) or None
    if job.queue:
        answer.position, answer.ahead = len(ahead) + 1, [holder_of(each) for each in ahead[:MOST_HOLDERS]]
    if diagnosis.is_judged:
        room = room_in(job.cluster)
        answer.nodes = room.names(room.usable_by(request.gang, room.open_to(request)))
        answer.funnels, answer.doubts = list(funnels(request)), diagnosis.doubts
    if found := diagnosis.hindrances:
        answer.cause, answer.causes = found[0].cause, list(dict.fromkeys(each.cause for each in found))
        answer.message = _message(found, answer.scheduler_message, job)
        answer.remedies = remedies(diagnosis, among or ())
        answer.fix = "; or ".join(each.summary for each in answer.remedies)
        answer.holders = _holders(answer.remedies, [job for each in found for job in each.holders])
    if request.state is State.NEW and diagnosis.is_judged:
        _add_size(answer, diagnosis)
    if among:
        answer.eviction = None if request.state is State.GROWING else outlook(diagnosis)
        answer.threats = threats(job)
    return answer


def answer_at_rest(job: Job) -> Answer:
    """For a job that waits for nothing."""
    if job.pending:
        name = job.pending[0].resource["spec"]["schedulerName"].text or "default-scheduler"
        message, fix = f"asks for {name}, which gangplan does not model", "see the events of its pods"
        return replace(
            _about(job, State.WAITING, message), cause=Cause.UNKNOWN, fix=fix, scheduler_message=_on_pods(job) or None
        )
    if not job.bound:
        return _about(job, State.FINISHED, "has no pod that runs or waits")
    nodes = sorted({pod.node for pod in job.bound})
    message = f"runs {counted(len(job.bound), 'pod')} on {names_of(nodes)}"
    if job.held:
        message += f", and holds {amounts_of(job.held)}"
    if late := [pod for pod in job.bound if pod.phase == "Pending"]:
        reasons = names_of(reason for pod in late for reason in waiting_reasons(pod))
        message += f"; the kubelet has yet to start {len(late)} of them" + (f" ({reasons})" if reasons else "")
    if down := [pod for pod in job.bound if pod.phase != "Pending" and failures(pod)]:
        reasons = names_of(reason for pod in down for reason in failures(pod))
        message += f"; a container is down in {len(down)} of them ({reasons})"
    return replace(_about(job, State.RUNNING, message), nodes=nodes, threats=threats(job))


def _about(job: Job, state: State, message: str) -> Answer:
    queue, group, age = job.queue or None, job.group_name or None, usage(job.cluster).age(job)
    return Answer(job.name, job.namespace, job.kind, job.scheduler, queue, group, state, age, message)


def _message(found: Sequence[Hindrance], quoted: str | None, job: Job) -> str:
    message = ". It also ".join(each.message for each in found)
    if not quoted or found[0].cause is not Cause.UNKNOWN:
        return message
    # A PodGroup's message may only count pods, while theirs says which check they failed.
    on_pods = " ".join(_on_pods(job).split())
    more = f', and of a pod: "{on_pods}"' if on_pods not in quoted else ""
    return f'{message}. The scheduler says: "{quoted}"{more}'


def _quoted(request: Request) -> str:
    on_group = request.scheduler.message(request.job) if request.job.pod_group else ""
    return " ".join((on_group or _on_pods(request.job)).split())


def _on_pods(job: Job) -> str:
    conditions = (each for pod in job.pending for each in pod.resource["status"]["conditions"])
    return next((each["message"].text for each in conditions if each["type"].text == "PodScheduled"), "")


def _holders(ways: Sequence[Remedy], others: Sequence[Job]) -> list[Holder]:
    first = [holder for way in ways for holder in way.end]
    holders = {(each.namespace, each.name, each.pod_group): each for each in first}
    for job in others:
        if len(holders) < MOST_HOLDERS:
            holders.setdefault((job.namespace, job.name, job.group_name or None), holder_of(job))
    return list(holders.values())


def _add_size(answer: Answer, diagnosis: Diagnosis) -> None:
    if answer.cause:
        answer.largest_size, size = largest_smaller(diagnosis.request)
        is_about_size = answer.largest_size or not diagnosis.outright
        answer.message = f"would wait: it {answer.message}" + (f". {size}" if is_about_size else "")
    else:
        answer.largest_size, part = starting_part(diagnosis.request)
        start = f"would start now, with {part}" if part else "would start now"
        answer.message = "; but ".join([start, *diagnosis.doubts[:3]])
