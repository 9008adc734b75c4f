"""KAI's search for victims. It takes a job's spare pods one by one, and then the rest together."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from gangplan.usage import Job
from gangplan.why.evictions.newcomer import Held, Newcomer
from gangplan.why.evictions.trial import Trial, shuffled

_ORDERS = 6
_MOST_DOMAINS = 16


class Batch(NamedTuple):
    job: Job
    pods: Sequence[Held]
    is_whole: bool


class Search:
    def __init__(self, newcomer: Newcomer, exposed: Collection[Job], keeps_minimum: Callable[[Job], bool]) -> None:
        self._newcomer, self._keeps_minimum = newcomer, cache(keeps_minimum)
        ledgers = [each.ledger.amounts for each in newcomer.excesses(newcomer.seats)]
        # Those that count against a bound of its queue can help from any node.
        counted = [job for job in exposed if any(job in each for each in ledgers)]
        self._jobs: dict[frozenset[str], Collection[Job]] = {}
        for domain in newcomer.domains:
            pods = [held for held in newcomer.held_on(domain) if held[0] in exposed]
            if Trial(newcomer, newcomer.seats, domain).evict(pods).has_room():
                self._jobs[domain] = dict.fromkeys([*(job for job, _ in pods), *counted])

    def victims(self, chance: Random, is_valid: Callable[[Trial, Sequence[Batch]], bool]) -> Collection[Held]:
        """Few that make room and are valid. KAI tries many sets, so this tries several orders of the nodes."""
        for domain in shuffled(self._jobs, chance)[:_MOST_DOMAINS]:
            for _ in range(_ORDERS):
                trial = Trial(self._newcomer, self._newcomer.seats, domain)
                if (chosen := _enough(trial, self._node_by_node(self._jobs[domain], chance), chance)) is None:
                    break
                if is_valid(trial, chosen):
                    return trial.gone
        return ()

    def _node_by_node(self, jobs: Collection[Job], chance: Random) -> Iterator[Batch]:
        on_node = defaultdict(list)
        for job in jobs:
            on_node[chance.choice(job.bound).node].append(job)
        for node in shuffled(on_node, chance):
            batches = shuffled((each for job in on_node[node] for each in _batches(job, chance)), chance)
            yield from (each for each in batches if not (each.is_whole and self._keeps_minimum(each.job)))


def _batches(job: Job, chance: Random) -> Iterator[Batch]:
    pods = shuffled(((job, pod) for pod in job.bound if not pod.is_terminating), chance)
    yield from (Batch(job, [held], False) for held in pods[job.minimum :])
    yield Batch(job, pods, True)


def _enough(trial: Trial, batches: Iterable[Batch], chance: Random) -> list[Batch] | None:
    """The first of them that make room, without those that then turn out not to be needed."""
    taken = []
    for batch in batches:
        taken.append(batch)
        if trial.evict(batch.pods).fits():
            break
    else:
        return None
    needed = []
    for batch in sorted(shuffled(taken, chance), key=lambda each: not each.is_whole):
        trial.spare(batch.pods)
        if not trial.fits():
            trial.evict(batch.pods)
            needed.append(batch)
    return needed
