"""gangpreempt and gangreclaim, which sort the jobs of a domain and evict down that list until the newcomer fits."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from decimal import Decimal
from random import Random
from typing import NamedTuple

from gangplan.kube.quantity import Resources, total
from gangplan.schedulers.volcano.view.queues import volcano_queues
from gangplan.schedulers.volcano.why.evictions.action import VolcanoAction
from gangplan.schedulers.volcano.why.evictions.votes import Vote
from gangplan.schedulers.volcano.why.groups import group_of, is_nested
from gangplan.usage import Job, Pod
from gangplan.why.evictions.newcomer import ONE_POD, Held, Newcomer
from gangplan.why.evictions.trial import Trial, shuffled


class Bundle(NamedTuple):
    """Pods of one job that go together."""

    job: Job
    pods: Sequence[Held]
    is_whole: bool
    """Whether the job falls below its minimum without them."""


class ByGangs(VolcanoAction):
    is_exact = True
    shortfall = "the jobs that it may evict whole, in its own order, do not make room for all the waiting pods"

    def refusal(self, newcomer: Newcomer) -> str | None:
        job, need = newcomer.job, total(seat.charged for seat in newcomer.all_seats)
        return super().refusal(newcomer) or (self.shares(job).refusal(job.queue, need) if self.is_across else None)

    def attempt(self, newcomer: Newcomer, exposed: Collection[Job], chance: Random) -> Collection[Held]:
        vote = Vote(self.eviction, self.shares(newcomer.job), newcomer.job)
        for domain in shuffled(newcomer.domains, chance):
            bundles = self._in_order(newcomer, list(self._bundles(newcomer, exposed, domain, chance)), chance)
            offered = set(vote.offered([held for bundle in bundles for held in bundle.pods]))
            trial = Trial(newcomer, newcomer.all_seats, domain)
            for bundle in bundles:
                pods = [held for held in bundle.pods if held in offered]
                is_allowed = len(pods) == len(bundle.pods) and self.eviction.evicts({"gang-minimum"})
                if pods and (is_allowed or not bundle.is_whole) and trial.evict(pods).fits():
                    return trial.gone
        return ()

    def toll(self, job: Job) -> str:
        spare, pods = len(job.started) > job.minimum, [(job, pod) for pod in self.open_pods(job)]
        if len(pods) == 1 or not self.eviction.evicts({"gang-minimum"}):
            return super().toll(job)
        first = "its spare pods, and then " * spare
        if self.is_across and len(Vote(self.eviction, self.shares(None), job).offered(pods)) < len(pods):
            return f"{first}at most its pods in one domain, as the whole gang is more than its queue gives up"
        return f"{first}the whole gang, or just its pods in the one domain that the other requires"

    def doubts(self, newcomer: Newcomer) -> Iterator[str]:
        yield from super().doubts(newcomer)
        if group_of(newcomer.job)["spec"]["subGroupPolicy"].raw:
            yield "it makes room for one subgroup at a time"

    def _bundles(
        self, newcomer: Newcomer, exposed: Collection[Job], domain: frozenset[str], chance: Random
    ) -> Iterator[Bundle]:
        local: dict[Job, list[Held]] = defaultdict(list)
        for job, pod in newcomer.held_on(domain):
            if job in exposed and pod in self.open_pods(job):
                local[job].append((job, pod))
        for job, found in local.items():
            pods, surplus = shuffled(found, chance), len(job.started) - job.minimum
            spare = len(pods) if surplus < 0 else surplus
            yield from (Bundle(job, *each) for each in ((pods[:spare], False), (pods[spare:], True)) if each[0])

    def _in_order(self, newcomer: Newcomer, bundles: Sequence[Bundle], chance: Random) -> list[Bundle]:
        by_name = sorted(bundles, key=lambda each: f"{each.job.namespace}/{each.job.group_name}")
        if self.is_across:
            ranks = self._queue_ranks(newcomer, sorted({each.job.queue for each in bundles}), chance)
            need = total(each for seat in newcomer.all_seats for each in (seat.requests, ONE_POD))
            return sorted(by_name, key=lambda each: (each.is_whole, ranks[each.job.queue], -_worth(each, need)))
        # It reverses the order in which jobs are placed, where drf goes by shares that are not worked out here.
        by_age = sorted(by_name, key=lambda each: each.job.created.timestamp() if each.job.created else 0)[::-1]
        is_by_priority = self.conf.provides("priority", "JobOrder")
        return sorted(
            shuffled(by_age, chance) if self.conf.provides("drf", "JobOrder") else by_age,
            key=lambda each: (
                each.is_whole,
                each.job.priority * is_by_priority,
                len(each.job.started) < each.job.minimum,
            ),
        )

    def _queue_ranks(self, newcomer: Newcomer, queues: Sequence[str], chance: Random) -> dict[str, tuple[float, ...]]:
        """The nearest in the tree first, and then the lowest priority."""
        tree = volcano_queues(newcomer.job.cluster)
        above = set(tree.ancestors(newcomer.job.queue) if is_nested(self.conf) else ())
        return {
            name: (
                -len(above.intersection(tree.ancestors(name))),
                self.queues[name].spec["priority"].integer(0),
                chance.random(),
            )
            for name in queues
        }


def _worth(bundle: Bundle, need: Resources) -> Decimal:
    """How much of the need it meets, for how much work it stops."""
    if not bundle.is_whole:
        return Decimal("Infinity")
    freed, stopped = _sum([pod for _, pod in bundle.pods]), _sum(bundle.job.pods)
    gain = sum(min(freed.get(name, 0), amount) / amount for name, amount in need.items())
    return Decimal(gain) / sum(stopped.get(name, 0) / amount for name, amount in need.items())


def _sum(pods: Sequence[Pod]) -> Resources:
    return total(each for pod in pods for each in (pod.requests, ONE_POD))
