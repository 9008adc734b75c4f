"""The PodGroup that each workload really gets, on the cluster's versions."""

from collections.abc import Mapping

from gangplan.analysis.pod_groups import kai, volcano
from gangplan.analysis.pod_groups.model import PodGroup
from gangplan.analysis.pod_groups.refusals import refusals
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.workloads import Workload, workloads

__all__ = ["PodGroup", "pod_groups"]


@per_cluster
def pod_groups(cluster: Cluster) -> Mapping[Workload, PodGroup]:
    """A workload is left out if it gets none, or if the input does not say which."""
    return {workload: group for workload in workloads(cluster) if (group := _pod_group(cluster, workload))}


def _pod_group(cluster: Cluster, workload: Workload) -> PodGroup | None:
    shape, on_volcano = workload.ray, workload.scheduler == "volcano"
    if workload.joins:
        if workload.pod_group is None:
            return None
        return volcano.as_written(cluster, workload, {}) if on_volcano else kai.as_written(workload)
    if workload.scheduler is None or (shape and not shape.spec) or refusals(cluster, workload):
        return None
    if not on_volcano:
        return kai.for_ray(cluster, workload, shape) if shape else kai.for_pods(cluster, workload)
    if shape and workload.operator == "volcano":
        return volcano.for_ray(cluster, workload, shape)
    return volcano.for_job(cluster, workload) if workload.is_volcano_job else volcano.for_pods(cluster, workload)
