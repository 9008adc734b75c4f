"""The ways to start a gang. Each clears all that hinders it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gangplan.analysis.fit.node_index import Mask
from gangplan.findings import listing
from gangplan.usage import Job
from gangplan.why.clearing import Clearing
from gangplan.why.diagnosis import Diagnosis
from gangplan.why.holders import holder_of
from gangplan.why.model import Edit, Remedy
from gangplan.why.relaxations import uncordon
from gangplan.why.requests import Request
from gangplan.why.rivals import rivals
from gangplan.why.room import room_in
from gangplan.why.shrinking import shrunk
from gangplan.why.tenants import Tenant, tenants_in
from gangplan.why.troubles import overdue
from gangplan.why.words import duration, names_of, told_from

_Step = tuple[str, Sequence[Edit]]
_MOST_RECONSIDERED = 24


def remedies(diagnosis: Diagnosis, others: Sequence[Request] = ()) -> list[Remedy]:
    """The one that changes the least configuration first. `others` are the gangs that may be its rivals."""
    found = diagnosis.hindrances
    steps = [(each.fix, each.edits) for each in found if each.fix and (not each.is_fallback or each is found[0])]
    if diagnosis.is_judged and not diagnosis.eligibility.can_fit and (smaller := shrunk(diagnosis.request)):
        unfit = diagnosis.eligibility.hindrance
        steps = [(smaller[0], ()) if unfit and text == unfit.fix else (text, edits) for text, edits in steps]
        diagnosis = Diagnosis(smaller[1])
    if not (diagnosis.is_judged and diagnosis.eligibility.can_fit):
        lifts = _lifts(diagnosis, []) if diagnosis.is_judged else None
        return [_remedy(diagnosis, [*steps, *(lifts or ())], None)]
    ways = [_remedy(diagnosis, [*steps, *more], clearing, others) for more, clearing in _ways(diagnosis)]
    return list({way.summary: way for way in ways}.values()) or [
        _remedy(diagnosis, [*steps, ("add nodes, or make the gang smaller", ())], None)
    ]


def _ways(diagnosis: Diagnosis) -> Iterator[tuple[list[_Step], Clearing]]:
    eligible, room = diagnosis.eligibility, room_in(diagnosis.request.job.cluster)
    start = Clearing(diagnosis.request.job)
    if (by_ending := _by_ending(diagnosis)) is not None:
        yield [], by_ending
    if diagnosis.excesses() and (clearing := start.place(eligible.gang, eligible.nodes)):
        lifts = _lifts(diagnosis, _jobs(clearing))
        if lifts or (lifts is not None and by_ending is None):  # with nothing to lift, it is the same way again
            yield lifts, clearing
    elif diagnosis.shortage and not eligible.relaxations and room.cordoned:
        scheduler = diagnosis.request.scheduler
        cordoned = room.cordoned & ~room.unready(scheduler) & room.index.in_area(scheduler.area(diagnosis.request.job))
        clearing = replace(start, may_end=False).place(eligible.gang, eligible.nodes | cordoned)
        if clearing and _used(clearing) & cordoned:
            yield [uncordon(room, _used(clearing))], clearing


def _by_ending(diagnosis: Diagnosis) -> Clearing | None:
    """The jobs that must end for the queue's sake free nodes too, so they are chosen first."""
    eligible, start = diagnosis.eligibility, Clearing(diagnosis.request.job)
    tenants = tenants_in(diagnosis.request.job.cluster)
    first = _within_bounds(diagnosis, [], moving=False)
    clearing = start.without(tenants.of(job, False) for job in first or ()).place(eligible.gang, eligible.nodes)
    if first is None or clearing is None or (ended := _within_bounds(diagnosis, _jobs(clearing), moving=True)) is None:
        return None
    clearing = clearing.without(tenants.of(job, False) for job in ended)
    for tenant in list(clearing.gone) if 1 < len(clearing.gone) <= _MOST_RECONSIDERED else ():
        rest = replace(start, may_end=False).without(each for each in clearing.gone if each is not tenant)
        if (smaller := rest.place(eligible.gang, _used(clearing))) and not diagnosis.excesses(_jobs(rest)):
            clearing = smaller
    return clearing


def _within_bounds(diagnosis: Diagnosis, ended: Sequence[Job], *, moving: bool) -> list[Job] | None:
    """With the further jobs that must end. Unless `moving`, bounds that move with demand are left for later."""
    gone = dict.fromkeys(ended)
    while excess := next(
        (each for each in diagnosis.excesses(gone) if moving or not (each.rivals or each.is_fallback)), None
    ):
        if (job := excess.next_to_end({diagnosis.request.job, *gone})) is None:
            return None
        gone[job] = None
    return list(gone)


def _lifts(diagnosis: Diagnosis, ended: Sequence[Job]) -> list[_Step] | None:
    """Each field once, for the largest excess that needs it."""
    steps: dict[object, _Step] = {}
    for excess in diagnosis.excesses(ended):
        if not (step := excess.lift and excess.lift(excess.used + excess.need)):
            return None
        steps.setdefault(tuple((each.name, each.path) for each in step[1]) or step[0], step)
    return list(steps.values())


def _remedy(
    diagnosis: Diagnosis, steps: Sequence[_Step], clearing: Clearing | None, others: Sequence[Request] = ()
) -> Remedy:
    if clearing:
        steps = [*steps, *(each.fix(_used(clearing)) for each in diagnosis.eligibility.relaxations)]
    gone = list(clearing.gone) if clearing else []
    words, events = listing(dict.fromkeys(text for text, _ in steps), most=12), _events(diagnosis.request.job, gone)
    summary = "; ".join(filter(None, (words, events and f"it {'then ' if words else ''}starts when {events}")))
    if lasting := names_of(each.job.name for each in gone if each.cost.lasting):
        summary = f"ask for less in each pod, as {lasting} is a DaemonSet and will not end; as it is, {summary}"
    edits, by_hand = [edit for _, own in steps for edit in own], [text for text, own in steps if not own]
    competing = (
        rivals(diagnosis, others, clearing, _used(clearing), has_edits=bool(edits)) if clearing and others else []
    )
    if names := told_from(diagnosis.request.job, competing):
        summary += f" (if the room does not go first to {'any of ' * (len(names) > 1)}{names_of(names, 3)})"
    return Remedy(
        summary,
        [holder_of(each.job, each.is_leaving) for each in gone],
        edits,
        by_hand,
        sorted(clearing.used) if clearing else (),
        [holder_of(each) for each in competing],
    )


def _events(own: Job, gone: Sequence[Tenant]) -> str:
    ending = told_from(own, (each.job for each in gone if not each.is_leaving))
    leaving = told_from(own, (each.job for each in gone if each.is_leaving))
    late = max((overdue(own.cluster, pod) for each in gone if each.is_leaving for pod in each.pods), default=0)
    remark = f" (overdue by {duration(late)}, so look for a finalizer or a kubelet that is down)" if late else ""
    events = [f"{names_of(ending)} {'ends' if len(ending) == 1 else 'end'}"] * bool(ending)
    events += [f"the terminating pods of {names_of(leaving)} are gone{remark}"] * bool(leaving)
    return listing(events)


def _jobs(clearing: Clearing) -> list[Job]:
    return [each.job for each in clearing.gone if not each.is_leaving]


def _used(clearing: Clearing) -> Mask:
    room = room_in(clearing.job.cluster)
    return room.index.mask(room.nodes.by_name[name] for name in clearing.used)
