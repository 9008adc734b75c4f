"""A JobSet, with a role for each replicated job."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from gangplan.kube.field import Field, Resource
from gangplan.kube.kinds import GroupKind
from gangplan.view.cluster import Cluster
from gangplan.view.edits import fixed_except
from gangplan.view.integration import Integration
from gangplan.view.obstacles import Reason
from gangplan.view.pod_group import PodGroup
from gangplan.view.workload import Workload, implied
from gangplan.view.workload_kind import WorkloadKind, scheduler_asked_for
from gangplan.workloads.jobset.names import EXCLUSIVE_TOPOLOGY, JOB_SET, NODE_SELECTOR_STRATEGY
from gangplan.workloads.jobset.view.gangs import gang_obstacles
from gangplan.workloads.jobset.view.jobs import JobSetWorkload, ReplicatedJob, jobs_of, replicated_jobs
from gangplan.workloads.jobset.view.kai import JobSetOnKai
from gangplan.workloads.jobset.view.obstacles import refusals
from gangplan.workloads.jobset.view.volcano import JobSetOnVolcano


class JobSet(WorkloadKind):
    group_kinds: ClassVar[tuple[GroupKind, ...]] = (JOB_SET,)
    integrations: ClassVar[tuple[type[Integration], ...]] = (JobSetOnVolcano, JobSetOnKai)
    keys = (EXCLUSIVE_TOPOLOGY, NODE_SELECTOR_STRATEGY)
    is_whole_gang = True

    def roles(self, resource: Resource) -> tuple[ReplicatedJob, ...]:
        return replicated_jobs(resource.name, resource)

    def read(self, cluster: Cluster, resource: Resource) -> Workload | None:
        jobs, nothing = self.roles(resource), implied(resource, None)
        if not (scheduler := scheduler_asked_for(cluster, jobs)):
            return None
        return JobSetWorkload(self, resource, scheduler, jobs, nothing, nothing, job_set=resource, all_jobs=jobs)

    def rejections(self, cluster: Cluster, workload: Workload) -> Iterable[Reason]:
        assert isinstance(workload, JobSetWorkload)
        return refusals(workload.resource.metadata["name"], workload.job_set, workload.all_jobs)

    def obstacles(self, cluster: Cluster, workload: Workload, group: PodGroup) -> Iterable[Reason]:
        return gang_obstacles(cluster, workload, group)

    def gang_metadata(self, workload: Workload) -> Field:
        """Volcano looks no further up than the Job."""
        is_a_job = workload.scheduler == "volcano" and not workload.joins
        return jobs_of(workload)[0].job_metadata if is_a_job else workload.resource.metadata

    def fixed_at_start(self, body: Mapping[str, Any]) -> Mapping[str, Any]:
        return fixed_except(body, "suspend", "ttlSecondsAfterFinished")
