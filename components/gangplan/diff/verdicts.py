"""The workloads that a change stops from starting, or lets start."""

from collections import defaultdict

from gangplan.analysis.verdicts import Answer, Verdict, object_verdict
from gangplan.diff.model import Changes
from gangplan.findings import listing
from gangplan.kube.objects import ObjectId, identity
from gangplan.view.cluster import Cluster
from gangplan.view.scheduler import SchedulerView
from gangplan.view.workload import Workload
from gangplan.view.workloads import by_object, workloads


def add_verdicts(changes: Changes, old: Cluster, new: Cluster, *, with_unknowns: bool) -> None:
    """Each is told with the nearest change that may have caused it: its own, its queue's, or an ancestor's.

    An unknown is news only `with_unknowns`: between unlike inputs, it may only be that one of them shows less.
    """
    before = {identity(workload.resource.id): verdict for workload, verdict in _verdicts(old).items()}
    by_queue = defaultdict(list)
    for workload, verdict in _verdicts(new).items():
        own = identity(workload.resource.id)
        turn = _turn(before.get(own), verdict)
        if not turn or (verdict.answer is Answer.UNKNOWN and not with_unknowns):
            continue
        why = f" ({verdict.reasons[0]})" if verdict.answer is not Answer.POSSIBLE and verdict.reasons else ""
        if own not in changes and (queue := next((each for each in _queues(new, workload) if each in changes), None)):
            by_queue[queue, turn].append((workload.name, why))
        else:
            changes.of(own).say(turn + why)
    for (queue, turn), told in by_queue.items():
        names, whys = zip(*told, strict=True)
        changes[queue].say(f"{listing(names)} {turn}{whys[0] if len(told) == 1 else ''}")


def _verdicts(cluster: Cluster) -> dict[Workload, Verdict]:
    return {gangs[0]: object_verdict(cluster, gangs) for gangs in by_object(workloads(cluster)).values()}


def _turn(old: Verdict | None, new: Verdict) -> str | None:
    if old is None:
        return "can never start" if new.answer is Answer.NEVER else None
    if old.answer is new.answer:
        return None
    if new.answer is Answer.NEVER:
        return "can no longer start"
    if old.answer is Answer.NEVER:
        return "can now start" if new.answer is Answer.POSSIBLE else "may now start"
    return "may no longer start" if old.answer is Answer.POSSIBLE else None


def _queues(cluster: Cluster, workload: Workload) -> list[ObjectId]:
    if not workload.scheduler:
        return []
    view, name = SchedulerView.registered()[workload.scheduler], workload.queue.text
    names = (name, *(queue.name for queue in view.queues(cluster).ancestors(name)))
    return [ObjectId(*view.queue_kind, "", each) for each in names]
