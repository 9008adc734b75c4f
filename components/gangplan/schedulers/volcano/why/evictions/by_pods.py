"""preempt and reclaim, which make room for one pod at a time, each on one node."""

from collections import Counter
from collections.abc import Collection
from random import Random

from gangplan.kube.quantity import total
from gangplan.schedulers.volcano.why.evictions.action import VolcanoAction
from gangplan.schedulers.volcano.why.evictions.votes import Vote
from gangplan.schedulers.volcano.why.groups import group_of
from gangplan.usage import Job
from gangplan.why.evictions.newcomer import Held, Newcomer, Seat
from gangplan.why.evictions.trial import Trial, shuffled


class ByPods(VolcanoAction):
    shortfall = "what it may evict does not make room for each pod on some node"

    def refusal(self, newcomer: Newcomer) -> str | None:
        job, spec, release = newcomer.job, group_of(newcomer.job)["spec"], self.conf.release
        if all(member.role.spec["preemptionPolicy"].text == "Never" for member in newcomer.request.members):
            return "its pods have preemptionPolicy: Never"
        has_topology = spec["networkTopology"] or any(each["networkTopology"] for each in spec["subGroupPolicy"])
        if has_topology and not self.is_across and release.has("preempt-skips-topology-gangs"):
            return f"on {release}, it passes over a gang that has a network topology"
        need = total(seat.charged for seat in newcomer.seats)
        return super().refusal(newcomer) or (self.shares(job).refusal(job.queue, need) if self.is_across else None)

    def attempt(self, newcomer: Newcomer, exposed: Collection[Job], chance: Random) -> Collection[Held]:
        trial = Trial(newcomer, newcomer.seats, newcomer.nodes)
        vote = Vote(self.eviction, self.shares(newcomer.job), newcomer.job)
        held = {pod.node for job in exposed for pod in job.bound}
        for seat, count in Counter(newcomer.seats).items():
            nodes = shuffled(sorted((seat.nodes & held) | newcomer.roomy(seat)), chance)
            for _ in range(count):
                vote.taken, vote.gone = total([vote.taken, seat.charged]), trial.gone
                while nodes and not self._seat(trial, vote, seat, nodes[-1], chance):
                    nodes.pop()
                if not nodes:
                    return ()
                nodes.insert(chance.randrange(len(nodes)), nodes.pop())
        return trial.gone

    def _seat(self, trial: Trial, vote: Vote, seat: Seat, node: str, chance: Random) -> bool:
        def fits() -> bool:
            return trial.has_room_on(node, seat) and (self.is_across or not trial.excess(vote.taken))

        pods = [each for each in trial.newcomer.held_on(frozenset([node])) if self._is_candidate(trial, each)]
        if self.is_across and not pods:  # reclaim passes over such a node even if it is empty
            return False
        evicted = []
        ranks = {queue: chance.random() for queue in sorted({job.queue for job, _ in pods})}
        for held in sorted(
            vote.offered(shuffled(pods, chance)), key=lambda each: (ranks[each[0].queue], each[0].priority)
        ):
            if not fits():
                evicted.append(held)
                trial.evict([held])
        if is_seated := fits():
            trial.take(node, seat)
        else:
            trial.spare(evicted)
        return is_seated

    def _is_candidate(self, trial: Trial, held: Held) -> bool:
        job, pod = held
        is_ours = job.scheduler == trial.newcomer.job.scheduler and self.concerns(trial.newcomer, job)
        return is_ours and not trial.is_gone(held) and not self._exemption(job) and pod in self.open_pods(job)
