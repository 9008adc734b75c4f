"""The TrainJobs that the rules look at."""

from collections.abc import Iterator

from gangplan.kube.field import Resource
from gangplan.view.cluster import Cluster
from gangplan.workloads.trainer.names import TRAIN_JOB
from gangplan.workloads.trainer.view.runtimes import (
    runtime_of,
)


def train_jobs(cluster: Cluster) -> Iterator[tuple[Resource, Resource]]:
    return ((each, runtime) for each in cluster.of_kind(TRAIN_JOB) if (runtime := runtime_of(cluster, each)))


def title_of(resource: Resource) -> str:
    return f"{resource.id.kind} {resource.name}"
