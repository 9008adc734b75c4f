"""The SparkApplications that the rules look at."""

from collections.abc import Iterator

from gangplan.view.cluster import Cluster
from gangplan.view.workload import Workload
from gangplan.view.workloads import workloads
from gangplan.workloads.spark.view import (
    Spark,
    operator_makes_pod_group,
)

VOLCANO_GO = "spark:internal/scheduler/volcano/scheduler.go"


def applications(cluster: Cluster, scheduler: str) -> Iterator[Workload]:
    return (each for each in workloads(cluster) if isinstance(each.kind, Spark) and each.scheduler == scheduler)


def grouped_by_operator(cluster: Cluster) -> Iterator[Workload]:
    return (each for each in applications(cluster, "volcano") if operator_makes_pod_group(cluster, each.resource))
