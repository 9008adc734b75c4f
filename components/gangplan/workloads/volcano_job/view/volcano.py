"""The PodGroup that Volcano's job controller makes."""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from gangplan.kube.field import Field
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
from gangplan.view.cluster import Cluster
from gangplan.view.obstacles import Reason
from gangplan.view.places import Place, Places, Setting
from gangplan.view.pod_group import PodGroup, Sourced, uid_of
from gangplan.view.priority_classes import priority_classes
from gangplan.view.workload import Role, Workload, first_set, implied
from gangplan.workloads.volcano_job.view.jobs import (
    CRON_JOB,
    JOB_FLOW,
    JOB_TEMPLATE,
    job_spec,
    queue_in,
    task_minimum,
    tasks_of,
    unjudged_steps,
)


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
        return queue_in(job_spec(self.workload))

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
        return list(unjudged_steps(self.cluster, flow)) or ["it has no steps"]

    def gang_settings(self, places: Places) -> Iterable[Setting]:
        yield Setting("queue", [Place("the Job's spec", [job_spec(self.workload)])], VOLCANO_QUEUE_KEYS)

    def scheduler_names(self) -> Iterable[Field]:
        own = first_set([job_spec(self.workload)["schedulerName"]], implied(self.workload.resource, BASE_SCHEDULER))
        return (first_set([asked], own) for asked in super().scheduler_names())

    def pods_name_their_queue(self) -> bool:
        return True

    def unknowns(self, gang_size: int) -> Iterable[str]:
        yield from unjudged_steps(self.cluster, self.workload.resource)
        if (
            sum(role.count for role, task in tasks_of(self.workload).items() if not task["dependsOn"]["name"].texts)
            < gang_size
        ):
            yield "its gang counts pods that dependsOn holds back until the others run"


def _job_name(job: Workload) -> str:
    made = {
        CRON_JOB: f"{job.name}-<minute>",
        JOB_FLOW: f"{job.name}-{job_spec(job).resource.name}",
        JOB_TEMPLATE: f"<flow>-{job.name}",
    }
    return made.get(job.resource.id.group_kind, job.name)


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
