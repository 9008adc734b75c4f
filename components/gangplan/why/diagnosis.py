"""All that keeps one gang from starting."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from gangplan.analysis.fit.unknowns import pod_unknowns
from gangplan.catalogue import product
from gangplan.usage import Job
from gangplan.view.obstacles import UnseenTopology
from gangplan.view.words import scarcest_first
from gangplan.why.apart import too_few_places
from gangplan.why.blocks import blocks
from gangplan.why.eligibility import Eligibility, eligibility
from gangplan.why.hindrances import Hindrance
from gangplan.why.lacks import fetching, lacking, lacks, only_namespace, running_without_pods
from gangplan.why.limits import Excess
from gangplan.why.model import Cause, State
from gangplan.why.requests import Request
from gangplan.why.shortage import shortage
from gangplan.why.words import names_of

_ONLY_IF_IDLE = (Cause.RESERVED, Cause.QUEUE_SHARE)


@dataclass(eq=False)
class Diagnosis:
    request: Request

    @cached_property
    def lacks(self) -> Sequence[Hindrance]:
        request = self.request
        found = list(lacks(request.job))
        if any(isinstance(each, UnseenTopology) for each in request.reasons):
            found.append(lacking("the topology that it names", request.scheduler.topology_kind))
        return found

    @cached_property
    def is_judged(self) -> bool:
        """Whether there is enough to set it against its queue and the nodes."""
        return bool(self.request.job.pod_group and self.request.members and not self.lacks)

    @cached_property
    def outright(self) -> Sequence[Hindrance]:
        """What holds however empty the cluster is, and is not about nodes."""
        request = self.request
        if self.lacks:
            return [each for each in blocks(request) if each.cause is Cause.BLOCKED]
        return [*(request.scheduler.refusals(request.job) if request.job.pod_group else ()), *blocks(request)]

    @cached_property
    def eligibility(self) -> Eligibility:
        return eligibility(self.request)

    @cached_property
    def shortage(self) -> Hindrance | None:
        eligible = self.eligibility
        return shortage(self.request.job, eligible.gang, eligible.nodes) if eligible.can_fit else None

    def excesses(self, gone: Collection[Job] = ()) -> list[Excess]:
        """The worst first, for the scarcest resource."""
        found = list(self.request.scheduler.excesses(self.request.job, self.request.need, gone))
        order = scarcest_first({each.resource for each in found})
        return sorted(found, key=lambda each: (order.index(each.resource), -each.amount))

    @cached_property
    def hindrances(self) -> Sequence[Hindrance]:
        """The cause first. Empty for a gang that would start."""
        found = [*self.outright, *self.lacks]
        if self.is_judged:
            found += filter(None, (self.eligibility.hindrance, self.shortage))
            worst = {each.cause: each for each in reversed(self.excesses())}
            taken = {each.cause for each in found}
            found += (each.hindrance(self.request.job) for each in worst.values() if each.cause not in taken)
            found = found or list(filter(None, [too_few_places(self.request)]))
        is_short = any(each.cause is Cause.NO_CAPACITY and not each.is_fallback for each in found)
        last = [each for each in found if each.is_fallback or (is_short and each.cause in _ONLY_IF_IDLE)]
        found.sort(key=lambda each: (each in last, list(Cause).index(each.cause)))
        return found or ([] if self.is_judged and self.request.state is State.NEW else [self._unexplained()])

    @cached_property
    def doubts(self) -> Sequence[str]:
        """What may hold it back and is not worked out."""
        request, roles = self.request, [member.role for member in self.request.members]
        found = [each for each in request.reasons if isinstance(each, str)]
        found += (each for role in roles for each in pod_unknowns(role, sees_gates=True))
        return list(dict.fromkeys([*found, *(request.scheduler.doubts(request.job, roles) if roles else ())]))

    def _unexplained(self) -> Hindrance:
        job, name = self.request.job, product(str(self.request.job.scheduler)).name
        fix = f"see whether {name} and its controllers run, and read the events: kubectl get events -n {job.namespace}"
        remarks = ["gangplan sees no reason: its queue and the nodes have room for it", *self.doubts]
        if self.doubts and self.request.pods and job.is_submitted:
            fix = f"read the events: kubectl describe pod {self.request.pods[0].resource.name} -n {job.namespace}"
        if self.request.state is State.NEW and not job.group_name:
            remarks[0] = "may get no PodGroup" if self.doubts or not job.pod_group else "asks for no pods"
            fix = "see what gangplan check says of it"
        elif not job.group_name:
            remarks[0] = "has no PodGroup yet"
        elif not job.pod_group:
            remarks[0] = f"has pods that name PodGroup {job.group_name}, which is not in the dump"
            fix = f"create it, or see whether it exists: kubectl get podgroups -n {job.namespace}"
        elif names := running_without_pods(job.cluster):
            remarks.append(f"PodGroup {names_of(names)} runs, but its pods are not in the dump")
            fix = f"add what this prints: {fetching('pods -A')}"
        elif namespace := only_namespace(job.cluster):
            remarks.append(f"the dump shows only namespace {namespace}, so take it with -A if there are others")
        return Hindrance(Cause.UNKNOWN, "; ".join(remarks), fix)
