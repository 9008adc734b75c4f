"""What Volcano's four evicting actions have in common."""

from collections.abc import Collection, Iterator
from functools import cache

from gangplan.findings import listing
from gangplan.schedulers.volcano.analysis.lending import victim_blocker
from gangplan.schedulers.volcano.analysis.victims import opts_out
from gangplan.schedulers.volcano.analysis.voting import Eviction
from gangplan.schedulers.volcano.names import VOLCANO_PREEMPTABLE
from gangplan.schedulers.volcano.view.queues import volcano_queues
from gangplan.schedulers.volcano.why.evictions.shares import Shares
from gangplan.schedulers.volcano.why.evictions.votes import Vote, shield_of, unread_voters
from gangplan.schedulers.volcano.why.excesses import volcano_excesses
from gangplan.schedulers.volcano.why.groups import group_of
from gangplan.usage import Job, Pod
from gangplan.view.cluster import Cluster
from gangplan.why.evictions.action import Action
from gangplan.why.evictions.newcomer import Newcomer
from gangplan.why.model import Threat


class VolcanoAction(Action):
    def __init__(self, cluster: Cluster, eviction: Eviction) -> None:
        self.name, self.eviction, self.conf = eviction.name, eviction, eviction.conf
        self.is_across = eviction.action.across_queues
        self.queues = volcano_queues(cluster).queues
        self.shares = cache(lambda newcomer: Shares(cluster, self.conf, newcomer))
        self._common_shields = cache(self._shields_of_all)
        self.open_pods = cache(self._open_pods)

    def refusal(self, newcomer: Newcomer) -> str | None:
        if blocker := self.eviction.blocker:
            return blocker.reason
        if excess := next(volcano_excesses(newcomer.job, {}, ()), None):  # with no pod to place, only admission counts
            return f"it acts only for admitted jobs, and the enqueue action keeps this one out ({excess.bound})"
        return None

    def concerns(self, newcomer: Newcomer, holder: Job) -> bool:
        return holder.queue in self.queues and (holder.queue != newcomer.job.queue) == self.is_across

    def protection(self, newcomer: Newcomer, holder: Job) -> str | None:
        if reason := self._exemption(holder):
            return reason
        if self.eviction.action.spares == "priority" and holder.priority >= newcomer.job.priority:
            return self._about(["priority"])
        shields = self._shields_against(newcomer, holder)
        may_restart = self.eviction.exception_for(shields) and self.eviction.evicts(self._common_shields(newcomer))
        return None if self.eviction.evicts(shields) or may_restart else self._about(shields)

    def threat(self, job: Job) -> Threat:
        reason = self.eviction.blocker.reason if self.eviction.blocker else self._exemption(job)
        if reason:
            return Threat(self.name, False, f"cannot: {reason}")
        shields = self._shields(Vote(self.eviction, self.shares(None), job), job) - {"priority", "job-share"}
        exception = self.eviction.exception_for(shields)
        if not self.eviction.evicts(shields):
            return Threat(self.name, bool(exception), f"cannot for now: {self._about(shields)}{exception}")
        who, voters = self._takers(job, shields), unread_voters(self.eviction)
        return Threat(
            self.name, True, f"{who} can take {self.toll(job)}" + f", if {listing(voters)} agrees" * bool(voters)
        )

    def toll(self, job: Job) -> str:
        spare = len(job.started) - job.minimum
        if not self.eviction.evicts({"gang-minimum"}):
            return f"the {spare} of its pods that are above its minimum"
        if len(job.started) == 1:
            return "its pod"
        return "any of its pods, and leaves the rest holding their room"

    def doubts(self, newcomer: Newcomer) -> Iterator[str]:
        yield from (f"the {name} plugin may spare pods" for name in unread_voters(self.eviction))
        if not self.eviction.is_certain:
            yield "a plugin that gangplan does not know may vote too"
        capacity = self.conf.plugins.get("capacity")
        if self.is_across and capacity and capacity.argument("ancestorReclaimLevel"):
            yield "ancestorReclaimLevel brings in the shares of the queues above"

    def _takers(self, job: Job, shields: Collection[str]) -> str:
        if self.is_across:
            return "a job of another queue that stays within its own share"
        if self.eviction.evicts({*shields, "priority", "job-share"}):
            return f"any job of queue {job.queue}"
        higher = f"a job of queue {job.queue} with a priority above {job.priority}"
        by_share = self.eviction.evicts({*shields, "priority"})
        return f"{higher}, or one that would hold less of the cluster," if by_share else higher

    def _open_pods(self, job: Job) -> list[Pod]:
        """Reclaim leaves a pod alone until it runs."""
        pods = (pod for pod in job.bound if not pod.is_terminating and not opts_out(pod.resource.metadata))
        return [pod for pod in pods if pod.phase == "Running" or not self.is_across]

    def _exemption(self, job: Job) -> str | None:
        if self.eviction.action.by_gangs and opts_out(group_of(job).metadata):
            return f"its PodGroup has {VOLCANO_PREEMPTABLE}: false"
        if all(opts_out(pod.resource.metadata) for pod in job.bound):
            return f"its pods have {VOLCANO_PREEMPTABLE}: false"
        blocker = victim_blocker(self.queues[job.queue]) if self.is_across and job.queue in self.queues else None
        return f"queue {blocker.reason}" if blocker else None

    def _shields_of_all(self, newcomer: Newcomer) -> set[str]:
        """A vote starts again only after each voter has offered some pod."""
        jobs = {job for job, _ in newcomer.held_on(newcomer.nodes) if job.pod_group and self.concerns(newcomer, job)}
        return set(self.conf.release.product.shields).intersection(
            *(self._shields_against(newcomer, job) for job in jobs)
        )

    def _shields_against(self, newcomer: Newcomer, job: Job) -> set[str]:
        return self._shields(
            Vote(self.eviction, self.shares(newcomer.job), newcomer.job, newcomer.seats[0].charged), job
        )

    def _shields(self, vote: Vote, job: Job) -> set[str]:
        """Those that cover all the job's pods."""
        pods = [(job, pod) for pod in job.bound if not pod.is_terminating]
        voters = (voter for ballot in self.eviction.ballots for voter in ballot.voters)
        sparing = (voter for voter in voters if job.queue in self.queues and not any(vote.offered_by(voter, pods)))
        shields = {shield for voter in sparing if (shield := shield_of(self.eviction, voter))}
        return shields | ({"gang-minimum"} if len(job.started) <= job.minimum else set())

    def _about(self, shields: Collection[str]) -> str:
        known = self.conf.release.product.shields
        return listing(known[name].spared for name in known if name in shields and self.eviction.is_shielded(name))
