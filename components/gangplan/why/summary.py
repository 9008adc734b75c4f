"""The state of the whole cluster, in a few figures."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from gangplan.analysis.fit.node_index import Mask, union
from gangplan.kube.quantity import total
from gangplan.view.cluster import Cluster
from gangplan.why.holders import holder_of
from gangplan.why.model import Answer, Cause, State, Summary, Tally
from gangplan.why.requests import Request
from gangplan.why.room import room_in
from gangplan.why.words import gpus_in


def summary_of(cluster: Cluster, answers: Mapping[Request, Answer]) -> Summary:
    room, waiting = room_in(cluster), [each for each in answers if each.state is State.WAITING]
    alike: dict[tuple[str | None, str | None, Cause], list[Request]] = defaultdict(list)
    for request in waiting:
        answer = answers[request]
        alike[answer.scheduler, answer.queue, answer.cause or Cause.UNKNOWN].append(request)
    tallies = [
        Tally(*key, len(each), gpus_in(total(one.need for one in each)), _longest(answers[one] for one in each))
        for key, each in alike.items()
    ]
    closed = room.cordoned | union(map(room.unready, {each.scheduler for each in waiting}))

    def free_on(nodes: Mask) -> float:
        return gpus_in(total(room.usage.free[name] for name in room.names(nodes)))

    return Summary(
        sorted(tallies, key=lambda each: (-each.gpus, -each.gangs, each.queue or "", each.cause)),
        gpus_in(room.nodes.capacity),
        free_on(room.index.all & ~closed),
        free_on(closed),
        [holder_of(each.job) for each in waiting if gpus_in(each.job.held)],
    )


def _longest(answers: Iterable[Answer]) -> int | None:
    return max((each.age_seconds for each in answers if each.age_seconds is not None), default=None)
