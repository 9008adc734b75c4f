"""A Volcano Job's roles, and the PodGroup that its controller makes."""

from collections.abc import Iterable, Iterator

from gangplan.catalogue import Release
from gangplan.kube.field import Field, Resource
from gangplan.schedulers.volcano.names import (
    BASE_SCHEDULER,
    VOLCANO_JOB,
    VOLCANO_PARTITION,
    VOLCANO_QUEUE_KEYS,
    VOLCANO_TASK,
)
from gangplan.schedulers.volcano.view.integration import VolcanoIntegration, min_resources, written_topology
from gangplan.schedulers.volcano.view.queues import DEFAULT
from gangplan.view.cluster import Cluster
from gangplan.view.places import Place, Places, Setting
from gangplan.view.pod_group import PodGroup, Sourced, uid_of
from gangplan.view.priority_classes import priority_classes
from gangplan.view.scheduler import scheduler_answering
from gangplan.view.workload import Role, Workload, first_set, implied
from gangplan.view.workload_kind import WorkloadKind
from gangplan.view.workloads import workloads


class JobOnVolcano(VolcanoIntegration):
    makes_pod_group = True
    needs_leaf_queue = True
    tier_place = "highestTierAllowed"

    def queue(self) -> Field:
        return self.workload.queue

    def priority_class(self) -> Field:
        return self.workload.priority_class

    def pod_priority_class(self, role: Role) -> str:
        return super().pod_priority_class(role) or self.workload.priority_class.text

    def pod_group(self) -> PodGroup:
        cluster, job, volcano = self.cluster, self.workload.resource, self.cluster.releases["volcano"]
        spec, tasks = job["spec"], tasks_of(self.workload)
        least = {role: min(task_minimum(volcano, task), role.count) for role, task in tasks.items()}
        members = spec["minAvailable"].integer(0) or sum(least.values())
        partitioned = [
            _partitions(cluster, role, policy) for role, task in tasks.items() if (policy := task["partitionPolicy"])
        ]
        fields = {
            "minMember": Sourced(members, spec["minAvailable"]),
            "minTaskMember": {role.name: count for role, count in least.items()},
            "minResources": min_resources(_first_pods(cluster, least, members)),
            "networkTopology": written_topology(cluster, spec["networkTopology"]),
            "subGroupPolicy": partitioned if partitioned and volcano.has("sub-groups") else None,
        }
        return self.named(f"{job.name}-{uid_of(job)}", fields)

    def gang_settings(self, places: Places) -> Iterable[Setting]:
        yield Setting("queue", [Place("the Job's spec", [self.workload.resource["spec"]])], VOLCANO_QUEUE_KEYS)

    def scheduler_names(self) -> Iterable[Field]:
        job = self.workload.resource
        own = first_set([job["spec"]["schedulerName"]], implied(job, BASE_SCHEDULER))
        return (first_set([asked], own) for asked in super().scheduler_names())

    def pods_name_their_queue(self) -> bool:
        return True

    def unknowns(self, gang_size: int) -> Iterable[str]:
        if (
            sum(role.count for role, task in tasks_of(self.workload).items() if not task["dependsOn"]["name"].texts)
            < gang_size
        ):
            yield "its gang counts pods that dependsOn holds back until the others run"


class VolcanoJob(WorkloadKind):
    group_kinds = (VOLCANO_JOB,)
    integrations = (JobOnVolcano,)
    is_routed_by_templates = False
    is_whole_gang = True

    def roles(self, resource: Resource) -> tuple[Role, ...]:
        named = ((task["name"].text or f"default{index}", task) for index, task in enumerate(resource["spec"]["tasks"]))
        return tuple(
            Role(name, task["template"], max(task["replicas"].integer(0), 0), {VOLCANO_TASK: name})
            for name, task in named
        )

    def read(self, cluster: Cluster, resource: Resource) -> Workload:
        spec = resource["spec"]
        is_volcanos = scheduler_answering(cluster, spec["schedulerName"].text or BASE_SCHEDULER) == "volcano"
        queue, scheduler = first_set([spec["queue"]], implied(resource, DEFAULT)), "volcano" if is_volcanos else None
        return Workload(self, resource, scheduler, self.roles(resource), queue, spec["priorityClassName"])


def volcano_jobs(cluster: Cluster) -> Iterator[Workload]:
    return (each for each in workloads(cluster) if isinstance(each.kind, VolcanoJob))


def tasks_of(job: Workload) -> dict[Role, Field]:
    return dict(zip(job.roles, job.resource["spec"]["tasks"], strict=True))


def task_minimum(release: Release, task: Field) -> int:
    """Its minAvailable, once the webhook has filled that in."""
    policy = task["partitionPolicy"]
    partitioned = policy["minPartitions"].integer(0) * policy["partitionSize"].integer(0)
    return task["minAvailable"].integer(
        partitioned if is_sized_by_partitions(release, task) else task["replicas"].integer(0)
    )


def is_sized_by_partitions(release: Release, task: Field) -> bool:
    policy = task["partitionPolicy"]
    if not policy or not release.has("sub-groups"):
        return False
    return policy["minPartitions"].integer(0) > 0 or not release.has("optional-min-partitions")


def _first_pods(cluster: Cluster, least: dict[Role, int], members: int) -> list[tuple[Role, int]]:
    """The pods that the controller counts: each task's minimum, if the job's covers them, and the rest by priority."""
    values = {name: each.value for name, each in priority_classes(cluster).items()}
    counts = dict(least) if members >= sum(least.values()) else dict.fromkeys(least, 0)
    for role in sorted(least, key=lambda each: -values.get(each.spec["priorityClassName"].text, 0)):
        counts[role] += max(min(role.count - counts[role], members - sum(counts.values())), 0)
    return list(counts.items())


def _partitions(cluster: Cluster, role: Role, policy: Field) -> Sourced:
    fields = {
        "name": role.name,
        "labelSelector": {"matchLabels": {VOLCANO_TASK: role.name}},
        "matchLabelKeys": [VOLCANO_PARTITION],
        "subGroupSize": policy["partitionSize"].integer(0),
        "minSubGroups": min(policy["minPartitions"].integer(0), policy["totalPartitions"].integer(0)),
        "networkTopology": written_topology(cluster, policy["networkTopology"]),
    }
    return Sourced(fields, policy)
