"""These jobs on Volcano: in the PodGroup that their operator makes, or as plain pods."""

from collections.abc import Iterable, Sequence

from gangplan.kube.field import Field
from gangplan.kube.pods import container_requests
from gangplan.kube.quantity import Resources, format_resources, times, total
from gangplan.schedulers.volcano.names import VOLCANO_MIN_MEMBER, VOLCANO_POD_GROUP, VOLCANO_QUEUE_KEYS
from gangplan.schedulers.volcano.view.integration import VolcanoIntegration
from gangplan.schedulers.volcano.view.queues import DEFAULT
from gangplan.view.obstacles import Obstacle, Reason
from gangplan.view.places import Place, Places, Setting
from gangplan.view.pod_group import PodGroup, Sourced
from gangplan.view.priority_classes import priority_classes
from gangplan.view.workload import Role, first_set, implied
from gangplan.workloads.training_operator.job import LAUNCHER, MPI_OPERATOR, POLICY, WORKER, Job
from gangplan.workloads.training_operator.view.operator import (
    JobCause,
    asked_queue,
    gang_flag,
    is_ganged,
    scheduler_names,
)


class JobPodsOnVolcano(VolcanoIntegration):
    """Under an operator with no gang scheduling."""

    def gangs(self) -> Sequence[tuple[tuple[Role, ...], int]]:
        """The MPI operator's launcher belongs to a Job, and Volcano groups pods by their direct owner."""
        is_split = Job(self.workload.resource).operator == MPI_OPERATOR
        return [((role,), 1) for role in self.workload.roles] if is_split else ()

    def owner_uid(self) -> str:
        is_a_jobs = Job(self.workload.resource).operator == MPI_OPERATOR and self.workload.roles[0].name == LAUNCHER
        return "<uid>" if is_a_jobs else super().owner_uid()

    def gang_settings(self, places: Places) -> Iterable[Setting]:
        return (each for each in super().gang_settings(places) if each.key != VOLCANO_MIN_MEMBER)


class JobOnVolcano(VolcanoIntegration):
    """Under the training operator's gang scheduling."""

    makes_pod_group = True

    @property
    def job(self) -> Job:
        return Job(self.workload.resource)

    def queue(self) -> Field:
        return first_set([asked_queue(self.job)], implied(self.workload.resource, DEFAULT))

    def priority_class(self) -> Field:
        return self.job.policy["priorityClass"]

    def pod_group_name(self) -> str:
        return self.workload.name

    def pod_group(self) -> PodGroup:
        asked, given = self.job.policy["minAvailable"], self.job.policy["minResources"]
        size = asked.integer(sum(role.count for role in self.workload.roles))
        counted = total(times(self.counted_requests(role), count) for role, count in self.counted_pods(size))
        fields = {
            "minMember": Sourced(size, asked) if asked else size,
            "minResources": Sourced(format_resources(given.resources), given) if given else format_resources(counted),
        }
        return self.named(self.pod_group_name(), fields)

    def counted_pods(self, size: int) -> Iterable[tuple[Role, int]]:
        """Those in minResources. The operator never loads the priority classes, so its order of roles is random."""
        for role in self.workload.roles:
            if (count := min(role.count, size)) > 0:
                yield role, count
            size -= count

    def counted_requests(self, role: Role) -> Resources:
        """A container's limits count only if it has no requests at all."""
        resources = (container["resources"] for container in role.spec["containers"])
        return total((each["requests"] or each["limits"]).resources for each in resources)

    def rejections(self) -> Iterable[Reason]:
        if is_ganged(self.cluster, self.job, self.workload.roles) is None:
            yield f"its PodGroup depends on whether its operator runs with {gang_flag(self.job)}"

    def gang_settings(self, places: Places) -> Iterable[Setting]:
        if not asked_queue(self.job).text:
            yield Setting("queue", [Place(POLICY, [self.job.policy])], VOLCANO_QUEUE_KEYS)

    def scheduler_names(self) -> Iterable[Field]:
        return scheduler_names(self.cluster, self.job, self.workload.roles)


class MpiJobOnVolcano(JobOnVolcano):
    """Under the MPI operator's gang scheduling."""

    sets_scheduler_name = True

    def priority_class(self) -> Field:
        templates = (self.job.specs[name]["template"] for name in (LAUNCHER, WORKER))
        own = super().priority_class()
        return first_set([own, *(each["spec"]["priorityClassName"] for each in templates)], own)

    def counted_pods(self, size: int) -> Iterable[tuple[Role, int]]:
        """In a smaller gang, the role of lower priority counts as all its pods but one, even the launcher."""
        roles = sorted(self.workload.roles, key=lambda role: (self._priority(role), role.name != WORKER))
        if size <= 0:
            return ()
        is_cut = size < sum(role.count for role in roles)
        return [(role, size - 1 if is_cut and role is roles[0] else role.count) for role in roles]

    def _priority(self, role: Role) -> int:
        known = priority_classes(self.cluster).get(role.spec["priorityClassName"].text)
        return known.value if known else 0

    def counted_requests(self, role: Role) -> Resources:
        return container_requests(role.spec)

    def rejections(self) -> Iterable[Reason]:
        yield from super().rejections()
        group, is_known = self.workload.pod_group, self.job.operator in self.cluster.gang_schedulers
        if group and group.id.group_kind == VOLCANO_POD_GROUP and not group.metadata["ownerReferences"]:
            reason = f"gets no workers, since its operator does not own PodGroup {group.name}"
            fix = f"remove the PodGroup, or run the operator without {gang_flag(self.job)} and name it on the templates"
            yield Obstacle(JobCause.POD_GROUP_TAKEN, group.metadata["name"], reason, fix, is_certain=is_known)
