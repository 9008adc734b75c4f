"""Why a gang waits on Volcano."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from gangplan.analysis.eligible_nodes import Area
from gangplan.analysis.fit.constraints import Constraint
from gangplan.analysis.fit.gangs import Member
from gangplan.analysis.fit.shapes import PodShape
from gangplan.kube.quantity import Resources
from gangplan.schedulers.volcano.analysis.admission import admission
from gangplan.schedulers.volcano.analysis.gangs import shape_under
from gangplan.schedulers.volcano.analysis.unknowns import conf_unknowns
from gangplan.schedulers.volcano.view.queues import volcano_queues
from gangplan.schedulers.volcano.why.evictions import volcano_actions
from gangplan.schedulers.volcano.why.excesses import volcano_excesses
from gangplan.schedulers.volcano.why.groups import awaits_admission, conf_for, group_of, phase_of
from gangplan.schedulers.volcano.why.pod_sets import constraint_of, volcano_pod_sets
from gangplan.schedulers.volcano.why.queues import volcano_area, volcano_refusals
from gangplan.usage import Job, Pod
from gangplan.view.obstacles import Reason
from gangplan.view.words import scarcest_first
from gangplan.view.workload import Role
from gangplan.why.evictions.action import Action
from gangplan.why.hindrances import Hindrance
from gangplan.why.limits import Excess
from gangplan.why.scheduler import PodSet, SchedulerWhy


class VolcanoWhy(SchedulerWhy):
    settings = "configmap volcano-scheduler-configmap -n volcano-system"
    topology_kind = "hypernodes.topology.volcano.sh"
    honours_cordon_tolerations = True
    counts_succeeded_pods = True
    own_gates = ("scheduling.volcano.sh/queue-allocation-gate",)

    def has_settings(self, job: Job) -> bool:
        return conf_for(job) is not None

    def has_run(self, job: Job) -> bool:
        return phase_of(job) not in ("", "Pending", "Inqueue")

    def awaits_admission(self, job: Job) -> bool:
        return awaits_admission(job)

    def message(self, job: Job) -> str:
        conditions = [each for each in group_of(job)["status"]["conditions"] if each["type"].text == "Unschedulable"]
        return conditions[-1]["message"].text if conditions else ""

    def constraint(self, job: Job, reasons: list[Reason]) -> Constraint | None:
        return constraint_of(job, group_of(job)["spec"], reasons)

    def pod_sets(self, job: Job, pods: Sequence[Pod], reasons: list[Reason]) -> Sequence[PodSet]:
        return volcano_pod_sets(job, pods, reasons)

    def in_order(self, pods: Sequence[Pod]) -> Sequence[Pod]:
        """It passes over a pod that does not fit, so the smallest decide."""
        names = scarcest_first({name for pod in pods for name in pod.requests})
        return sorted(pods, key=lambda pod: [pod.requests.get(name, 0) for name in names])

    def shape(self, job: Job, role: Role) -> PodShape:
        return shape_under(conf_for(job), role)

    def area(self, job: Job) -> Area | None:
        return volcano_area(job)

    def refusals(self, job: Job) -> Iterable[Hindrance]:
        return volcano_refusals(job)

    def excesses(self, job: Job, need: Resources, gone: Collection[Job]) -> Iterable[Excess]:
        return volcano_excesses(job, need, gone)

    def evicting_actions(self, job: Job) -> Sequence[Action] | None:
        return volcano_actions(job)

    def asked_of_quotas(self, job: Job) -> Resources:
        conf = conf_for(job)
        is_asked = conf and awaits_admission(job) and any(use.name == "resourcequota" for use in admission(conf).asked)
        return group_of(job)["spec"]["minResources"].resources if is_asked else {}

    def doubts(self, job: Job, roles: Sequence[Role]) -> Iterator[str]:
        if conf := conf_for(job):
            yield from conf_unknowns(conf, [Member(role, PodShape.of(role), 1, 1) for role in roles])
        queue = volcano_queues(job.cluster).queues.get(job.queue)
        if queue and queue.resource.metadata["uid"] and not queue.resource["status"]["state"]:
            yield f"queue {job.queue} has no state, so Volcano's controller may not be running"
        # A PodGroup whose pods are deleted falls back to Pending and is admitted anew, but keeps this condition.
        if not job.pods and any(each["type"].text == "Scheduled" for each in group_of(job)["status"]["conditions"]):
            yield f"it has run before and has no pods now; if its job is over, delete PodGroup {job.group_name}"
