"""The vote on victims, with the pods of a dump. `analysis.voting` says who votes, and how the votes add up."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from gangplan.kube.quantity import Resources, total
from gangplan.schedulers.volcano.analysis.victims import is_system
from gangplan.schedulers.volcano.analysis.voting import Eviction
from gangplan.schedulers.volcano.view.scheduler_conf import QUEUE_PLUGINS, PluginUse
from gangplan.schedulers.volcano.why.evictions.shares import Shares
from gangplan.usage import Job
from gangplan.view.node_sets import all_nodes
from gangplan.why.evictions.newcomer import Held, plus

_WORKED_OUT = ("priority", "gang-minimum", "system", "job-share")


@dataclass(eq=False)
class Vote:
    eviction: Eviction
    shares: Shares
    newcomer: Job
    taken: Resources = field(default_factory=dict)
    """What the newcomer has been given so far, with the pod that it is about."""
    gone: Sequence[Held] = ()

    def offered(self, pods: Sequence[Held]) -> Sequence[Held]:
        """Plugins that count what they give up go through the pods in this order."""
        for ballot in self.eviction.ballots:
            agreed: Sequence[Held] = ()
            for voter in ballot.voters:
                if not (own := dict.fromkeys(self.offered_by(voter, pods))):
                    break
                agreed = [each for each in agreed if each in own] if agreed else list(own)
            else:
                if agreed:
                    return agreed
        return ()

    def offered_by(self, voter: PluginUse, pods: Sequence[Held]) -> Iterator[Held]:
        match shield_of(self.eviction, voter):
            case "priority":
                return (each for each in pods if each[0].priority < self.newcomer.priority)
            case "system":
                return ((job, pod) for job, pod in pods if not is_system(job.namespace, pod.resource["spec"]))
            case "gang-minimum":
                return self._above_minimum(pods)
            case "job-share":
                return self._of_larger_jobs(pods)
            case "queue-share" if voter.name in QUEUE_PLUGINS:
                return self._above_share(voter.name, pods)
        return iter(pods)

    def _above_minimum(self, pods: Sequence[Held]) -> Iterator[Held]:
        lost = Counter(job for job, _ in self.gone)
        for job, pod in pods:
            if len(job.started) - lost[job] > job.minimum:
                lost[job] += 1
                yield job, pod

    def _of_larger_jobs(self, pods: Sequence[Held]) -> Iterator[Held]:
        capacity, left = all_nodes(self.newcomer.cluster).capacity, dict[Job, Resources]()

        def share(amounts: Resources) -> Decimal:
            return max(
                (each / capacity[name] for name, each in amounts.items() if capacity.get(name)), default=Decimal(0)
            )

        own, gone = share(total([self.newcomer.allocated, self.taken])), set(self.gone)
        for job, pod in [*self.gone, *pods]:
            left[job] = plus(left.get(job, job.allocated), pod.requests, -1)
            if (job, pod) not in gone and own <= share(left[job]):
                yield job, pod

    def _above_share(self, plugin: str, pods: Sequence[Held]) -> Iterator[Held]:
        left, gone = dict[str, Resources](), set(self.gone)
        for job, pod in [*self.gone, *pods]:
            held = left.get(job.queue) or self.shares.held(job.queue)
            if (job, pod) in gone or self.shares.gives_up(plugin, job.queue, held, pod.requests):
                left[job.queue] = plus(held, pod.requests, -1)
                if (job, pod) not in gone:
                    yield job, pod


def shield_of(eviction: Eviction, voter: PluginUse) -> str | None:
    return voter.known.spares.get(eviction.name) if voter.known else None


def unread_voters(eviction: Eviction) -> list[str]:
    """Those that spare pods by something that is not worked out here."""
    voters = (voter for ballot in eviction.ballots for voter in ballot.voters if voter.name not in QUEUE_PLUGINS)
    return [voter.name for voter in voters if shield_of(eviction, voter) not in (None, *_WORKED_OUT)]
