"""A TrainJob, which is judged as the JobSet that it and its runtime make."""

from collections.abc import Mapping
from typing import Any

from gangplan.kube.field import Field, Resource
from gangplan.view.assembled import merged_metadata
from gangplan.view.cluster import Cluster
from gangplan.view.edits import fixed_except
from gangplan.view.integration import Integration
from gangplan.view.workload import Workload, implied
from gangplan.view.workload_kind import scheduler_asked_for
from gangplan.workloads.jobset.view import JobSet
from gangplan.workloads.jobset.view.jobs import ReplicatedJob, job_set_of, replicated_jobs
from gangplan.workloads.jobset.view.volcano import JobSetOnVolcano
from gangplan.workloads.trainer.names import CLUSTER_RUNTIME, RUNTIME, TRAIN_JOB
from gangplan.workloads.trainer.view.integrations import (
    TrainJobOnKai,
    TrainJobOnVolcano,
    TrainJobWorkload,
    volcano_policy,
)
from gangplan.workloads.trainer.view.runtimes import job_set_for, jobs_for, runtime_of


class TrainJob(JobSet):
    """A runtime is no workload, but it has the templates."""

    group_kinds = (TRAIN_JOB, RUNTIME, CLUSTER_RUNTIME)
    integrations = (JobSetOnVolcano, TrainJobOnKai)

    def roles(self, resource: Resource) -> tuple[ReplicatedJob, ...]:
        return replicated_jobs(resource.name, resource["spec"]["template"])

    def read(self, cluster: Cluster, resource: Resource) -> Workload | None:
        if resource.id.group_kind != TRAIN_JOB or not (runtime := runtime_of(cluster, resource)):
            return None
        job_set = job_set_for(cluster, resource, runtime)
        jobs, nothing = jobs_for(resource, runtime, job_set), implied(resource, None)
        if not ((scheduler := scheduler_asked_for(cluster, jobs)) or volcano_policy(runtime)):
            return None
        return TrainJobWorkload(
            self, resource, scheduler, jobs, nothing, nothing, job_set=job_set, all_jobs=jobs, runtime=runtime
        )

    def integration(self, cluster: Cluster, workload: Workload) -> type[Integration] | None:
        assert isinstance(workload, TrainJobWorkload)
        is_integrated = workload.scheduler == "volcano" and volcano_policy(workload.runtime)
        return TrainJobOnVolcano if is_integrated else super().integration(cluster, workload)

    def metadata(self, resource: Resource) -> Field:
        return resource.metadata if resource.id.group_kind == TRAIN_JOB else resource["spec"]["template"]["metadata"]

    def gang_metadata(self, workload: Workload) -> Field:
        """KAI fills in from the TrainJob what the JobSet lacks."""
        if workload.scheduler == "kai":
            return merged_metadata(workload.resource.metadata, job_set_of(workload)["metadata"])
        return super().gang_metadata(workload)

    def fixed_at_start(self, body: Mapping[str, Any]) -> Mapping[str, Any]:
        """A runtime may change, for the jobs that come later."""
        return fixed_except(body, "suspend") if Resource(body).id.group_kind == TRAIN_JOB else {}
