"""KAI's search for victims. It takes a job's spare pods one by one, and then the rest together."""

from collections.abc import Callable, Collection, Iterator, Sequence
from random import Random
from typing import NamedTuple

from gangplan.usage import Job
from gangplan.why.evictions.newcomer import Held, Newcomer
from gangplan.why.evictions.trial import Trial, shuffled

_ORDERS = 6


class Batch(NamedTuple):
    job: Job
    pods: Sequence[Held]
    is_whole: bool


def search(
    newcomer: Newcomer,
    exposed: Collection[Job],
    chance: Random,
    is_valid: Callable[[Trial, Sequence[Batch]], bool],
    keeps_minimum: Callable[[Job], bool],
) -> Collection[Held]:
    """Few victims that make room and are valid. KAI tries many sets, so this tries several orders of the nodes."""
    for domain in shuffled(newcomer.domains, chance):
        is_bounded = bool(newcomer.excesses(newcomer.seats))  # then jobs outside the domain can help too
        jobs = dict.fromkeys(exposed if is_bounded else (job for job, _ in newcomer.held_on(domain) if job in exposed))
        for _ in range(_ORDERS):
            batches = [
                each for job in jobs for each in _batches(job, chance) if not (each.is_whole and keeps_minimum(job))
            ]
            ranks = {node: chance.random() for node in sorted({pod.node for each in batches for _, pod in each.pods})}
            batches = sorted(shuffled(batches, chance), key=lambda each: ranks[each.pods[0][1].node])
            trial = Trial(newcomer, newcomer.seats, domain)
            if (chosen := _enough(trial, batches, chance)) is None:
                break
            if is_valid(trial, chosen):
                return trial.gone
    return ()


def _batches(job: Job, chance: Random) -> Iterator[Batch]:
    pods = shuffled(((job, pod) for pod in job.bound if not pod.is_terminating), chance)
    yield from (Batch(job, [held], False) for held in pods[job.minimum :])
    yield Batch(job, pods, True)


def _enough(trial: Trial, batches: Sequence[Batch], chance: Random) -> list[Batch] | None:
    """The first of them that make room, without those that then turn out not to be needed."""
    count = next((count for count, each in enumerate(batches, 1) if trial.evict(each.pods).fits()), None)
    if count is None:
        return None
    needed = []
    for batch in sorted(shuffled(batches[:count], chance), key=lambda each: not each.is_whole):
        trial.spare(batch.pods)
        if not trial.fits():
            trial.evict(batch.pods)
            needed.append(batch)
    return needed
