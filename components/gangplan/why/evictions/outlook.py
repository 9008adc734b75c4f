"""Whether the scheduler will evict for a gang. It is played many times, and only what always happens is sure."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from gangplan.findings import counted, listing
from gangplan.usage import Job
from gangplan.why.diagnosis import Diagnosis
from gangplan.why.evictions.action import Action
from gangplan.why.evictions.newcomer import Held, Newcomer
from gangplan.why.evictions.trial import Trial
from gangplan.why.holders import holder_of
from gangplan.why.model import Outlook, Threat, Victim
from gangplan.why.scheduler import SchedulerWhy
from gangplan.why.words import amounts_of, names_of, told_apart, told_from

_PLAYS = 16
_UNKNOWN_SETTINGS = "not known, as the dump lacks the scheduler's configuration"
_NO_ACTION = "the scheduler's configuration has no action that evicts"
_Exposed = Mapping[Action, Collection[Job]]


class _Play(NamedTuple):
    action: Action
    lost: Counter[Job]
    starts: bool


def outlook(diagnosis: Diagnosis) -> Outlook | None:
    """None for a gang that lacks no room, or needs more than room."""
    if not diagnosis.is_judged or diagnosis.outright or diagnosis.eligibility.hindrance:
        return None
    if not (diagnosis.shortage or diagnosis.excesses()):
        return None
    newcomer = Newcomer(diagnosis.request)
    actions = diagnosis.request.scheduler.evicting_actions(newcomer.job)
    if actions is None:
        return Outlook(None, _UNKNOWN_SETTINGS)
    if _starts(newcomer, ()):
        return Outlook(False, "none is needed: it fits once the pods that are terminating are gone")
    willing = [each for each in actions if not each.refusal(newcomer)]
    holders = list(dict.fromkeys(job for job, _ in newcomer.held_on(frozenset(newcomer.usage.balance))))
    exposed = {each: dict.fromkeys(_exposed(each, newcomer, holders)) for each in willing}
    plays = [_play(newcomer, exposed, Random(seed)) for seed in range(_PLAYS)]
    doubts = [*diagnosis.doubts, *(doubt for each in willing for doubt in each.doubts(newcomer))]
    doubts += ["its parts have domains of their own"] * bool(diagnosis.request.gang.parts and any(plays))
    if any(plays):
        return _evicting(newcomer, exposed, plays, list(dict.fromkeys(doubts)))
    reasons = [f"{each.name}: {_prevention(each, newcomer)}" for each in actions]
    reasons = reasons or [_NO_ACTION]
    unsure = [doubt for each in willing for doubt in each.doubts(newcomer)]
    if unsure:
        return Outlook(None, f"probably none, but {listing(dict.fromkeys(unsure))}", prevented_by=reasons)
    return Outlook(False, "the scheduler evicts nobody for it", prevented_by=reasons)


def threats(job: Job) -> list[Threat]:
    """Empty for a job that holds nothing, or whose scheduler is not one of ours."""
    if not (job.bound and job.scheduler and job.pod_group):
        return []
    actions = SchedulerWhy.registered()[job.scheduler].evicting_actions(job)
    if actions is None:
        return [Threat("", None, _UNKNOWN_SETTINGS)]
    return [each.threat(job) for each in actions] or [Threat("", False, _NO_ACTION)]


def _exposed(action: Action, newcomer: Newcomer, holders: Sequence[Job]) -> Iterator[Job]:
    ours = (job for job in holders if job.scheduler == newcomer.job.scheduler and job.pod_group)
    return (job for job in ours if action.concerns(newcomer, job) and not action.protection(newcomer, job))


def _play(newcomer: Newcomer, exposed: _Exposed, chance: Random) -> _Play | None:
    for action, jobs in exposed.items():
        if jobs and (gone := action.attempt(newcomer, jobs, chance)):
            return _Play(action, Counter(job for job, _ in gone), _starts(newcomer, gone))
    return None


def _starts(newcomer: Newcomer, gone: Collection[Held]) -> bool:
    freed = {pod.node for _, pod in gone}
    domains = (each for each in newcomer.domains if not gone or not freed.isdisjoint(each))
    return any(Trial(newcomer, newcomer.seats, each).evict(gone).fits() for each in domains or newcomer.domains)


def _evicting(newcomer: Newcomer, exposed: _Exposed, plays: Sequence[_Play | None], doubts: Sequence[str]) -> Outlook:
    played = [each for each in plays if each]
    actions = list(dict.fromkeys(each.action for each in played))
    is_sure, starts = all(plays) and not doubts, all(each.starts for each in played)
    always = [job for job in played[0].lost if is_sure and all(job in each.lost for each in played)]
    is_settled = is_sure and starts and all(each.action.is_exact and len(each.lost) == len(always) for each in played)
    others = [] if is_settled else [job for job in _candidates(newcomer, exposed, played) if job not in always]
    victims = [_victim(job, _losses(newcomer, job, played)) for job in always]
    names = [each.name for each in actions]
    clauses = [f"{' or '.join(names)} {'will' if is_sure else 'may'} evict {_whom(victims, others)}"]
    clauses += [actions[0].aftermath] if len(actions) == 1 and actions[0].aftermath else []
    if not is_sure:
        clauses.append(listing(doubts) or "that depends on the order in which the scheduler meets the pods")
    if not starts:
        clauses.append("it may still wait, as the action checks neither its domain nor the queues above its own")
    candidates = [holder_of(job) for job in others]
    return Outlook(is_sure or None, "; ".join(clauses), names, is_sure and starts, victims, candidates)


def _candidates(newcomer: Newcomer, exposed: _Exposed, played: Sequence[_Play]) -> list[Job]:
    """Those that were taken in a play, and then all others that are in the way."""
    near = {job for job, _ in newcomer.held_on(newcomer.nodes)}
    taken = [job for job, _ in Counter(job for each in played for job in each.lost).most_common()]
    actions = dict.fromkeys(each.action for each in played)
    return list(dict.fromkeys([*taken, *(job for each in actions for job in exposed[each] if job in near)]))


def _whom(victims: Sequence[Victim], others: Sequence[Job]) -> str:
    sure = listing(f"{each.name} ({each.toll})" for each in victims)
    choice = f"whichever it chooses of {names_of(told_apart(others))}"
    return f"{sure}, and perhaps also {choice}" if victims and others else sure or choice


def _losses(newcomer: Newcomer, victim: Job, played: Sequence[_Play]) -> set[int]:
    """The numbers of pods that it may lose."""
    losses = {each.lost[victim] for each in played}
    taken = dict.fromkeys(job for each in played for job in each.lost)
    if any(action.may_put_back(newcomer, victim, taken) for action in {each.action for each in played}):
        losses.add(1)
    return losses


def _victim(job: Job, losses: Collection[int]) -> Victim:
    least, most, running = min(losses), max(losses), [pod for pod in job.bound if not pod.is_terminating]
    if least == len(running):
        toll = "its pod" if least == 1 else f"all its {least} pods"
    else:
        toll = f"{least if least == most else f'{least} to {most}'} of its {counted(len(running), 'pod')}"
        if least == most and len(job.started) - most < job.minimum:
            kept = amounts_of(job.charged(running[most:]))
            toll += f"; the rest are below its minimum, and keep {kept}"
    return Victim(job.name, job.namespace, job.queue, job.group_name, least, toll)


def _prevention(action: Action, newcomer: Newcomer) -> str:
    if refusal := action.refusal(newcomer):
        return refusal
    spared: dict[str | None, list[Job]] = defaultdict(list)
    for job in dict.fromkeys(job for job, _ in newcomer.held_on(newcomer.nodes)):
        if job.scheduler != newcomer.job.scheduler or not job.pod_group:
            spared["another scheduler's"].append(job)
        elif action.concerns(newcomer, job):
            spared[action.protection(newcomer, job)].append(job)
    reasons = [action.shortfall] if spared.pop(None, None) else []
    for why, jobs in list(spared.items())[:4]:
        names = names_of(told_from(newcomer.job, jobs), 3)
        reasons.append(f"{'each of ' if len(jobs) > 1 else ''}{names} is spared ({why})")
    return "; ".join(reasons) or "no job that it could evict is on the nodes that this one may use"
