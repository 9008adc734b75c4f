"""The jobs that the rules look at."""

from collections.abc import Iterator

from gangplan.view.cluster import Cluster
from gangplan.view.origins import is_made_by_a_controller
from gangplan.view.workload import Role, Workload
from gangplan.view.workload_kind import integration_of, workload_kinds
from gangplan.view.workloads import pod_groups
from gangplan.workloads.training_operator.job import Job
from gangplan.workloads.training_operator.view.operator import (
    JOB_KINDS,
    jobs,
)
from gangplan.workloads.training_operator.view.volcano import JobOnVolcano


def written_jobs(cluster: Cluster) -> Iterator[tuple[Job, tuple[Role, ...]]]:
    """Those whose pods reach none of our schedulers too."""
    for kind in JOB_KINDS:
        written = (each for each in cluster.of_kind(kind) if not is_made_by_a_controller(each))
        yield from ((Job(each), workload_kinds()[kind].roles(each)) for each in written)


def ganged(cluster: Cluster) -> Iterator[tuple[Workload, Job, JobOnVolcano]]:
    """Those that get a Volcano PodGroup from their operator."""
    for workload, job in jobs(cluster):
        if workload in pod_groups(cluster) and isinstance(own := integration_of(cluster, workload), JobOnVolcano):
            yield workload, job, own
