"""Volcano Jobs, and the CronJobs and JobFlows that make them."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from gangplan.kube.field import Field, Resource
from gangplan.schedulers.volcano.names import VOLCANO_JOB, VOLCANO_TASK
from gangplan.view.cluster import Cluster
from gangplan.view.edits import fixed_except
from gangplan.view.obstacles import Reason
from gangplan.view.workload import Role, Workload, implied
from gangplan.view.workload_kind import WorkloadKind
from gangplan.view.workloads import workloads
from gangplan.workloads.volcano_job.view.jobs import (
    CRON_JOB,
    JOB_FLOW,
    JOB_TEMPLATE,
    is_volcanos,
    named_tasks,
    queue_in,
    spec_in,
    templates_of,
    used_templates,
)
from gangplan.workloads.volcano_job.view.refusals import cron_job_refusals, job_flow_refusals
from gangplan.workloads.volcano_job.view.volcano import JobOnVolcano

_STOPPING = ("AbortJob", "CompleteJob", "RestartJob", "TerminateJob")


class VolcanoJob(WorkloadKind):
    group_kinds = (VOLCANO_JOB, CRON_JOB, JOB_FLOW, JOB_TEMPLATE)
    patterns = (JOB_TEMPLATE,)
    integrations = (JobOnVolcano,)
    is_routed_by_templates = False
    is_whole_gang = True

    def roles(self, resource: Resource) -> tuple[Role, ...]:
        return tuple(
            Role(name, task["template"], max(task["replicas"].integer(0), 0), {VOLCANO_TASK: name})
            for name, task in named_tasks(spec_in(resource))
        )

    def ends_with_a_pod(self, workload: Workload) -> bool:
        """A task's own policy for the event comes before the Job's."""
        spec = spec_in(workload.resource)
        actions = [_on_eviction(task["policies"]) or _on_eviction(spec["policies"]) for task in spec["tasks"]]
        return bool(actions) and all(action in _STOPPING for action in actions)

    def fixed_at_start(self, body: Mapping[str, Any]) -> Mapping[str, Any]:
        if Resource(body).id.group_kind != VOLCANO_JOB:
            return {}
        return fixed_except(body, "minAvailable", "priorityClassName", "tasks.*.replicas", "tasks.*.minAvailable")

    def read(self, cluster: Cluster, resource: Resource) -> Workload | None:
        """A JobTemplate stands for itself only where no JobFlow makes a gang from it."""
        spec, roles = spec_in(resource), self.roles(resource)
        if resource.id.group_kind == JOB_FLOW:
            used = (each for each in templates_of(cluster, resource).values() if each and is_volcanos(cluster, each))
            roles, nothing = tuple(role for each in used for role in self.roles(each)), implied(resource, None)
            return Workload(self, resource, "volcano", roles, nothing, nothing)
        scheduler = "volcano" if is_volcanos(cluster, resource) else None
        if scheduler and roles and resource in used_templates(cluster):
            return None
        return Workload(self, resource, scheduler, roles, queue_in(spec), spec["priorityClassName"])

    def rejections(self, cluster: Cluster, workload: Workload) -> Iterable[Reason]:
        resource = workload.resource
        return cron_job_refusals(resource) if resource.id.group_kind == CRON_JOB else job_flow_refusals(resource)

    def metadata(self, resource: Resource) -> Field:
        """A JobFlow's Jobs get none of its own, and none of their templates'."""
        if resource.id.group_kind == CRON_JOB:
            return resource["spec"]["jobTemplate"]["metadata"]
        return resource.metadata if resource.id.group_kind == VOLCANO_JOB else implied(resource, None)


def _on_eviction(policies: Field) -> str:
    heeded = (each for each in policies if {"PodEvicted", "*"} & {each["event"].text, *each["events"].texts})
    return next((each["action"].text for each in heeded), "")


def volcano_jobs(cluster: Cluster) -> Iterator[Workload]:
    """Each stands for one Job, or for the Jobs of all the runs of a CronJob."""
    own = (each for each in workloads(cluster) if isinstance(each.kind, VolcanoJob))
    return (each for each in own if each.roles or each.resource.id.group_kind != JOB_FLOW)
