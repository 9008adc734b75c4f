"""The other gangs that wait, and could take the room that a fix makes."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from gangplan.analysis.fit.node_index import Mask
from gangplan.usage import Job
from gangplan.why.clearing import Clearing
from gangplan.why.diagnosis import Diagnosis
from gangplan.why.limits import MOST_HOLDERS
from gangplan.why.model import Cause, State
from gangplan.why.requests import Request
from gangplan.why.room import room_in

_MOST_TRIED = 50


def rivals(ours: Diagnosis, others: Sequence[Request], clearing: Clearing, used: Mask, *, has_edits: bool) -> list[Job]:
    """`clearing` has our pods on the nodes that are `used`. A changed setting may let the others in as well."""
    job, room = ours.request.job, room_in(ours.request.job.cluster)
    before = Clearing(job, may_end=False).without(clearing.gone)
    after, ended = replace(clearing, may_end=False), [each.job for each in clearing.gone if not each.is_leaving]

    def competes(other: Request) -> bool:
        theirs, nodes = Diagnosis(other), room.open_to(other) | used
        if not theirs.is_judged or any(
            each.cause is not Cause.QUEUE_CLOSED or not has_edits for each in theirs.outright
        ):
            return False
        if (theirs.excesses(ended) and not has_edits) or not before.place(other.gang, nodes):
            return False
        return bool(ours.excesses() and theirs.excesses()) or not after.place(other.gang, nodes)

    named = job.namespace, job.name
    waiting = (each for each in others if each.state is not State.NEW and (each.job.namespace, each.job.name) != named)
    return [each.job for each in islice(filter(competes, islice(waiting, _MOST_TRIED)), MOST_HOLDERS)]
