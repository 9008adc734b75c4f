"""The overhead that the API server copies from a RuntimeClass into each pod that names it."""

from collections.abc import Mapping
from dataclasses import replace

from gangplan.kube.quantity import Resources, total
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.workloads.model import PodSet, Workload

_RUNTIME_CLASS = ("node.k8s.io", "RuntimeClass")


def with_overhead(cluster: Cluster, workload: Workload) -> Workload:
    """KAI counts the pods as they are created, where Volcano sizes most PodGroups from their templates."""
    if workload.scheduler != "kai" or not _overheads(cluster):
        return workload
    return replace(workload, pods=tuple(_admitted(each, _overheads(cluster)) for each in workload.pods))


def _admitted(pods: PodSet, overheads: Mapping[str, Resources]) -> PodSet:
    overhead = {} if pods.spec["overhead"] else overheads.get(pods.spec["runtimeClassName"].text, {})
    return replace(pods, added_requests=total([pods.added_requests, overhead]))


@per_cluster
def _overheads(cluster: Cluster) -> Mapping[str, Resources]:
    return {each.name: each["overhead"]["podFixed"].resources for each in cluster.of_kind(_RUNTIME_CLASS) if each.name}
