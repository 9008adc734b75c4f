"""The jobs of a running cluster: those that wait with their cause, and those that run with their nodes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from gangplan.kube.quantity import parse_resources
from gangplan.page import model
from gangplan.page.floor import Floor
from gangplan.page.order import natural
from gangplan.page.queues import Queues
from gangplan.usage import usage
from gangplan.view.cluster import Cluster
from gangplan.why import Answer, Cause, Holder, State, Why
from gangplan.why.answers import answer_at_rest
from gangplan.why.model import urgency
from gangplan.why.room import room_in
from gangplan.why.scheduler import SchedulerWhy
from gangplan.why.words import duration, gpus_in

_Key = tuple[str, str, str | None]
"""A namespace, a name and a PodGroup."""


def running_workloads(cluster: Cluster, why: Why, floor: Floor, queues: Queues) -> list[model.Workload]:
    """Also fills the floor. Pods of other schedulers are left out, unless they hold GPUs or are in someone's way."""
    waiting = sorted(why.workloads, key=lambda each: (urgency(each), _by_name(_key(each))))
    growing = sorted(why.growing, key=lambda each: _by_name(_key(each)))
    answers = {_key(each): each for each in (*waiting, *growing)}
    in_the_way = {_key(each) for answer in answers.values() for each in answer.holders}
    jobs = {(job.namespace, job.name, job.group_name or None): job for job in usage(cluster).jobs if job.bound}
    for key in sorted(jobs.keys() - answers.keys(), key=_by_name):
        if jobs[key].scheduler or gpus_in(jobs[key].held) or key in in_the_way:
            answers[key] = answer_at_rest(jobs[key])

    places = {key: place for place, key in enumerate(answers)}
    rows = [_row(answer, places, floor, queues) for answer in answers.values()]
    for key in (each for each in jobs if each in places):
        if not rows[places[key]].waits:
            rows[places[key]].gpus = gpus_in(jobs[key].held)
        by_node: dict[str, float] = defaultdict(float)
        for pod in jobs[key].bound:
            by_node[pod.node] += gpus_in(jobs[key].charged([pod]))
        for name, gpus in by_node.items():
            if node := floor.node(name):
                node.held.append((places[key], gpus))
    _mark_closed(cluster, floor)
    return rows


def _row(answer: Answer, places: dict[_Key, int], floor: Floor, queues: Queues) -> model.Workload:
    to_end = [holder for remedy in answer.remedies for holder in remedy.end]
    holders = dict.fromkeys(map(_key, to_end or answer.holders))
    waits = answer.state is State.WAITING or (answer.state is State.NEW and answer.cause is not None)
    return model.Workload(
        id=f"{answer.namespace}/{answer.name}",
        name=answer.name,
        namespace=answer.namespace,
        kind=answer.kind,
        queue=queues.places.get((answer.scheduler, answer.queue)),
        gpus=gpus_in(parse_resources(answer.needs)),
        state=answer.cause if waits and answer.cause else answer.state,
        tone=_tone(answer) if waits else "note" if answer.state is State.NEW else "good",
        reasons=list(_reasons(answer)),
        area=None if answer.nodes is None or answer.state is State.RUNNING else floor.area(tuple(answer.nodes)),
        waits=waits,
        fix=answer.fix,
        holders=[places[key] for key in holders if key in places],
    )


def _tone(answer: Answer) -> model.Tone:
    """`bad` where no amount of waiting helps."""
    hopeless = (Cause.QUEUE_MISSING, Cause.QUEUE_CLOSED, Cause.GANG_INCOMPLETE, Cause.NO_ELIGIBLE_NODE)
    return "bad" if answer.cause in hopeless else "unsure" if answer.cause is Cause.UNKNOWN else "waiting"


def _reasons(answer: Answer) -> Iterator[str]:
    yield f"It {answer.message}."
    if answer.state is State.WAITING and answer.age_seconds is not None:
        yield f"It has waited for {duration(answer.age_seconds)}."
    if answer.eviction:
        yield f"Eviction: {'; '.join([answer.eviction.message, *answer.eviction.prevented_by])}."
    yield from (f"Unsure: {doubt}." for doubt in answer.doubts)
    if answer.scheduler_message:
        yield f"The scheduler says: {answer.scheduler_message}"


def _mark_closed(cluster: Cluster, floor: Floor) -> None:
    room = room_in(cluster)
    unready: Sequence[int] = [room.unready(each) for each in SchedulerWhy.registered().values()]
    for words, mask in (("not ready", min(unready, key=int.bit_count)), ("cordoned", room.cordoned)):
        for node in filter(None, map(floor.node, room.names(mask))):
            node.closed = words


def _key(job: Answer | Holder) -> _Key:
    return job.namespace, job.name, job.pod_group


def _by_name(key: _Key) -> list[list[tuple[int, str]]]:
    return [natural(part or "") for part in key]
