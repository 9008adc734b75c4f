"""The JobSets that the rules look at."""

from collections.abc import Iterator

from gangplan.view.cluster import Cluster
from gangplan.view.workload import Workload
from gangplan.view.workloads import workloads
from gangplan.workloads.jobset.view.jobs import JobSetWorkload


def job_sets(cluster: Cluster, scheduler: str) -> Iterator[Workload]:
    return (each for each in workloads(cluster) if isinstance(each, JobSetWorkload) and each.scheduler == scheduler)
