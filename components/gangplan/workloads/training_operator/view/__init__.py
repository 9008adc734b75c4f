"""Kubeflow's jobs, whose scheduler depends on their operator's setting as well as on their templates."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from gangplan.kube.field import Field, Resource
from gangplan.view.cluster import Cluster
from gangplan.view.edits import fixed_except
from gangplan.view.integration import Integration
from gangplan.view.obstacles import Obstacle, Obstacles, Reason
from gangplan.view.pod_group import PodGroup
from gangplan.view.scheduler import scheduler_answering
from gangplan.view.workload import Role, Workload, implied
from gangplan.view.workload_kind import WorkloadKind
from gangplan.workloads.training_operator.job import LAUNCHER, MPI_OPERATOR, POLICY, WORKER, Job
from gangplan.workloads.training_operator.view.kai import JobOnKai, PaddleJobOnKai, PyTorchJobOnKai
from gangplan.workloads.training_operator.view.operator import (
    JOB_KINDS,
    JobCause,
    gang_flag,
    is_ganged,
    refusals,
    scheduler_names,
    unserved_version,
)
from gangplan.workloads.training_operator.view.volcano import JobOnVolcano, JobPodsOnVolcano, MpiJobOnVolcano

_ON_KAI = {"PyTorchJob": PyTorchJobOnKai, "PaddleJob": PaddleJobOnKai}


class KubeflowJob(WorkloadKind):
    group_kinds = JOB_KINDS
    is_routed_by_templates = False
    is_whole_gang = True

    def roles(self, resource: Resource) -> tuple[Role, ...]:
        job = Job(resource)
        return tuple(
            Role(
                name,
                job.specs[name]["template"],
                count,
                job.role_labels(name),
                intended=count if job.delays_launcher and name == WORKER else 0,
            )
            for name, count in sorted(job.counts.items())
            if job.operator != MPI_OPERATOR or name in job.framework.roles
        )

    def read(self, cluster: Cluster, resource: Resource) -> Workload | None:
        roles, nothing = self.roles(resource), implied(resource, None)
        reached = (scheduler_answering(cluster, name.text) for name in scheduler_names(cluster, Job(resource), roles))
        scheduler = next(filter(None, reached), None)
        return Workload(self, resource, scheduler, roles, nothing, nothing) if scheduler else None

    def operator(self, resource: Resource) -> str:
        return Job(resource).operator

    def integration(self, cluster: Cluster, workload: Workload) -> type[Integration]:
        job = Job(workload.resource)
        if workload.scheduler == "kai":
            return _ON_KAI.get(job.kind, JobOnKai)
        if is_ganged(cluster, job, self.roles(job.resource)) is False:
            return JobPodsOnVolcano
        return MpiJobOnVolcano if job.operator == MPI_OPERATOR else JobOnVolcano

    def rejections(self, cluster: Cluster, workload: Workload) -> Iterable[Reason]:
        job = Job(workload.resource)
        if unserved := unserved_version(job):
            return [unserved]
        found = refusals(job)
        return (Obstacle(JobCause.REFUSED, at, f"is refused, since {why}", fix) for at, why, fix in found)

    def obstacles(self, cluster: Cluster, workload: Workload, group: PodGroup) -> Iterator[Reason]:
        job, size = Job(workload.resource), group.spec["minMember"].integer(1)
        setting = cluster.gang_schedulers.get(job.operator)
        yield from _pods_elsewhere(cluster, workload, job, size)
        yield from _awaited_launcher(workload, job, size)
        if workload.scheduler == "volcano" and not setting:
            yield f"the input does not say whether its operator runs with {gang_flag(job)}"
        elif workload.scheduler == "kai" and setting == "volcano":
            yield "its pods are created only once Volcano has admitted it"

    def gang_metadata(self, workload: Workload) -> Field:
        is_unread = workload.scheduler == "kai" and workload.resource.id.kind == "PaddleJob"
        return workload.roles[0].template["metadata"] if is_unread else super().gang_metadata(workload)

    def fixed_at_start(self, body: Mapping[str, Any]) -> Mapping[str, Any]:
        """The operators follow the counts and the run policy, but replace no pod. One of them refuses a new queue."""
        job = Job(Resource(body))
        fixed = fixed_except(body, f"{job.framework.specs_key}.*.replicas", "runPolicy", "elasticPolicy")
        if job.operator != MPI_OPERATOR and isinstance(fixed["spec"], dict):
            fixed["spec"]["runPolicy"] = {"schedulingPolicy": {"queue": job.policy["queue"].text}}
        return fixed

    def is_elastic(self, resource: Resource) -> bool:
        return bool(resource["spec"]["elasticPolicy"]["metrics"])


def _pods_elsewhere(cluster: Cluster, workload: Workload, job: Job, size: int) -> Iterator[Reason]:
    names = dict(zip(workload.roles, scheduler_names(cluster, job, workload.roles), strict=True))
    reaching = {role for role, name in names.items() if scheduler_answering(cluster, name.text) == workload.scheduler}
    if not reaching:
        yield "its pods go to another scheduler"
        return
    wanted = next(name.text for role, name in names.items() if role in reaching)
    is_a_subgroup = workload.scheduler == "kai" and job.kind == "PyTorchJob" and not workload.joins
    for role in (each for each in workload.roles if each.count and each not in reaching):
        if sum(each.count for each in reaching) < size or (is_a_subgroup and role.name != WORKER):
            reason = f"waits for the pods of {role.name}, whose template does not ask for {wanted}"
            fix = f"set schedulerName: {wanted} on every template"
            yield Obstacle(JobCause.PODS_BYPASS_SCHEDULER, role.spec["schedulerName"], reason, fix)
        else:
            yield f"the pods of {role.name} do not go to {wanted}"


def _awaited_launcher(workload: Workload, job: Job, size: int) -> Obstacles:
    workers = job.counts.get(WORKER, 0)
    if job.delays_launcher and {role.name for role in workload.roles} == {LAUNCHER, WORKER} and size == workers + 1:
        reason = f"waits for {size} pods, but its launcher is created only once its workers are ready"
        minimum = f"the PodGroup's minMember to {workers}" if workload.joins else f"{POLICY}.minAvailable to {workers}"
        if workload.scheduler == "kai" and not workload.joins:
            minimum = f"{POLICY}.minAvailable to {size}"
        yield Obstacle(JobCause.LAUNCHER_AWAITED, job.launcher_policy, reason, f"set {minimum}, or use AtStartup")
