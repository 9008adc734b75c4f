"""The roles and PodGroups of Volcano Jobs, and of the CronJobs and JobFlows that make them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any

from gangplan.catalogue import Release
from gangplan.kube.field import Field, Resource
from gangplan.kube.pods import pod_requests, written_requests
from gangplan.kube.quantity import format_resources, times, total
from gangplan.schedulers.volcano.names import (
    BASE_SCHEDULER,
    VOLCANO_JOB,
    VOLCANO_PARTITION,
    VOLCANO_QUEUE_KEYS,
    VOLCANO_TASK,
)
from gangplan.schedulers.volcano.view.integration import VolcanoIntegration, written_topology
from gangplan.schedulers.volcano.view.queues import DEFAULT
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.edits import fixed_except
from gangplan.view.obstacles import Reason
from gangplan.view.places import Place, Places, Setting
from gangplan.view.pod_group import PodGroup, Sourced, uid_of
from gangplan.view.priority_classes import priority_classes
from gangplan.view.scheduler import scheduler_answering
from gangplan.view.workload import Role, Workload, first_set, implied, namespace_of
from gangplan.view.workload_kind import WorkloadKind
from gangplan.view.workloads import workloads
from gangplan.workloads.volcano_job.view.refusals import cron_job_refusals, job_flow_refusals

CRON_JOB = ("batch.volcano.sh", "CronJob")
JOB_FLOW, JOB_TEMPLATE = ("flow.volcano.sh", "JobFlow"), ("flow.volcano.sh", "JobTemplate")


class JobOnVolcano(VolcanoIntegration):
    makes_pod_group = True
    needs_leaf_queue = True
    tier_place = "highestTierAllowed"

    def gangs(self) -> Sequence[tuple[tuple[Role, ...], int]]:
        """A JobFlow has one for each of its templates."""
        roles = self.workload.roles
        owners = dict.fromkeys(role.template.resource for role in roles)
        return [(tuple(role for role in roles if role.template.resource is owner), 1) for owner in owners]

    def queue(self) -> Field:
        return _queue(job_spec(self.workload))

    def priority_class(self) -> Field:
        return job_spec(self.workload)["priorityClassName"]

    def pod_priority_class(self, role: Role) -> str:
        return super().pod_priority_class(role) or self.workload.priority_class.text

    def pod_group(self) -> PodGroup:
        cluster, job, volcano = self.cluster, self.workload.resource, self.cluster.releases["volcano"]
        spec, tasks = job_spec(self.workload), tasks_of(self.workload)
        least = {role: min(task_minimum(volcano, task), role.count) for role, task in tasks.items()}
        members = spec["minAvailable"].integer(0) or sum(least.values())
        partitioned = [
            _partitions(cluster, role, policy) for role, task in tasks.items() if (policy := task["partitionPolicy"])
        ]
        fields = {
            "minMember": Sourced(members, spec["minAvailable"]),
            "minTaskMember": {role.name: count for role, count in least.items()},
            "minResources": _min_resources(_first_pods(cluster, least, members)),
            "networkTopology": written_topology(cluster, spec["networkTopology"]),
            "subGroupPolicy": partitioned if partitioned and volcano.has("sub-groups") else None,
        }
        uid = uid_of(job) if job.id.group_kind == VOLCANO_JOB else "<uid>"
        return self.named(f"{_job_name(self.workload)}-{uid}", fields)

    def rejections(self) -> Iterable[Reason]:
        flow = self.workload.resource
        if flow.id.group_kind != JOB_FLOW or self.workload.roles:
            return ()
        return list(_unjudged_steps(self.cluster, flow)) or ["it has no steps"]

    def gang_settings(self, places: Places) -> Iterable[Setting]:
        yield Setting("queue", [Place("the Job's spec", [job_spec(self.workload)])], VOLCANO_QUEUE_KEYS)

    def scheduler_names(self) -> Iterable[Field]:
        own = first_set([job_spec(self.workload)["schedulerName"]], implied(self.workload.resource, BASE_SCHEDULER))
        return (first_set([asked], own) for asked in super().scheduler_names())

    def pods_name_their_queue(self) -> bool:
        return True

    def unknowns(self, gang_size: int) -> Iterable[str]:
        yield from _unjudged_steps(self.cluster, self.workload.resource)
        if (
            sum(role.count for role, task in tasks_of(self.workload).items() if not task["dependsOn"]["name"].texts)
            < gang_size
        ):
            yield "its gang counts pods that dependsOn holds back until the others run"


class VolcanoJob(WorkloadKind):
    group_kinds = (VOLCANO_JOB, CRON_JOB, JOB_FLOW, JOB_TEMPLATE)
    integrations = (JobOnVolcano,)
    is_routed_by_templates = False
    is_whole_gang = True

    def roles(self, resource: Resource) -> tuple[Role, ...]:
        return tuple(
            Role(name, task["template"], max(task["replicas"].integer(0), 0), {VOLCANO_TASK: name})
            for name, task in named_tasks(spec_in(resource))
        )

    def fixed_at_start(self, body: Mapping[str, Any]) -> Mapping[str, Any]:
        if Resource(body).id.group_kind != VOLCANO_JOB:
            return {}
        return fixed_except(body, "minAvailable", "priorityClassName", "tasks.*.replicas", "tasks.*.minAvailable")

    def read(self, cluster: Cluster, resource: Resource) -> Workload | None:
        """A JobTemplate stands for itself only where no JobFlow makes a gang from it."""
        spec, roles = spec_in(resource), self.roles(resource)
        if resource.id.group_kind == JOB_FLOW:
            used = (each for each in templates_of(cluster, resource).values() if each and _is_volcanos(cluster, each))
            roles, nothing = tuple(role for each in used for role in self.roles(each)), implied(resource, None)
            return Workload(self, resource, "volcano", roles, nothing, nothing)
        scheduler = "volcano" if _is_volcanos(cluster, resource) else None
        if scheduler and roles and resource in _used_templates(cluster):
            return None
        return Workload(self, resource, scheduler, roles, _queue(spec), spec["priorityClassName"])

    def rejections(self, cluster: Cluster, workload: Workload) -> Iterable[Reason]:
        resource = workload.resource
        return cron_job_refusals(resource) if resource.id.group_kind == CRON_JOB else job_flow_refusals(resource)

    def metadata(self, resource: Resource) -> Field:
        """A JobFlow's Jobs get none of its own, and none of their templates'."""
        if resource.id.group_kind == CRON_JOB:
            return resource["spec"]["jobTemplate"]["metadata"]
        return resource.metadata if resource.id.group_kind == VOLCANO_JOB else implied(resource, None)


def volcano_jobs(cluster: Cluster) -> Iterator[Workload]:
    """Each stands for one Job, or for the Jobs of all the runs of a CronJob."""
    own = (each for each in workloads(cluster) if isinstance(each.kind, VolcanoJob))
    return (each for each in own if each.roles or each.resource.id.group_kind != JOB_FLOW)


def job_spec(job: Workload) -> Field:
    return spec_in(job.roles[0].template.resource if job.roles else job.resource)


def named_tasks(spec: Field) -> Iterator[tuple[str, Field]]:
    """With the name that the webhook gives to a task that has none."""
    return ((task["name"].text or f"default{index}", task) for index, task in enumerate(spec["tasks"]))


def templates_of(cluster: Cluster, flow: Resource) -> dict[str, Resource | None]:
    """By the name that a JobFlow gives. None for one that is not in the input."""
    names = (step["name"].text for step in flow["spec"]["flows"])
    return {name: job_templates(cluster).get((namespace_of(flow), name)) for name in names}


@per_cluster
def job_templates(cluster: Cluster) -> Mapping[tuple[str, str], Resource]:
    return {(namespace_of(each), each.name): each for each in cluster.of_kind(JOB_TEMPLATE)}


@per_cluster
def _used_templates(cluster: Cluster) -> set[Resource | None]:
    return {each for flow in cluster.of_kind(JOB_FLOW) for each in templates_of(cluster, flow).values()}


def _unjudged_steps(cluster: Cluster, flow: Resource) -> Iterator[str]:
    for name, template in templates_of(cluster, flow).items():
        if not template:
            yield f"JobTemplate {name} is not in the input"
        elif not (_is_volcanos(cluster, template) and any(template["spec"]["tasks"])):
            yield f"JobTemplate {name} gives Volcano no pods"


def spec_in(resource: Resource) -> Field:
    return resource["spec"]["jobTemplate"]["spec"] if resource.id.group_kind == CRON_JOB else resource["spec"]


def _is_volcanos(cluster: Cluster, resource: Resource) -> bool:
    return scheduler_answering(cluster, spec_in(resource)["schedulerName"].text or BASE_SCHEDULER) == "volcano"


def _queue(spec: Field) -> Field:
    return first_set([spec["queue"]], implied(spec.resource, DEFAULT))


def _job_name(job: Workload) -> str:
    made = {
        CRON_JOB: f"{job.name}-<minute>",
        JOB_FLOW: f"{job.name}-{job_spec(job).resource.name}",
        JOB_TEMPLATE: f"<flow>-{job.name}",
    }
    return made.get(job.resource.id.group_kind, job.name)


def tasks_of(job: Workload) -> dict[Role, Field]:
    return dict(zip(job.roles, job_spec(job)["tasks"], strict=True))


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


def _min_resources(counts: list[tuple[Role, int]]) -> dict[str, str]:
    """The controller counts the templates, in which a limit does not yet stand in for a missing request."""
    pods = ((pod_requests(role.spec, read=written_requests), count) for role, count in counts if count)
    return format_resources(total(times({**requests, "pods": Decimal(1)}, count) for requests, count in pods))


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
