"""The overhead that the API server copies from a RuntimeClass into each pod that names it."""

from collections.abc import Mapping
from dataclasses import replace

from gangplan.kube.quantity import Resources, total
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.workload import Role

_RUNTIME_CLASS = ("node.k8s.io", "RuntimeClass")


def with_overhead(cluster: Cluster, roles: tuple[Role, ...]) -> tuple[Role, ...]:
    """KAI counts the pods as they are created, and not as their templates have them."""
    return tuple(_admitted(role, _overheads(cluster)) for role in roles) if _overheads(cluster) else roles


def _admitted(role: Role, overheads: Mapping[str, Resources]) -> Role:
    overhead = {} if role.spec["overhead"] else overheads.get(role.spec["runtimeClassName"].text, {})
    return replace(role, added_requests=total([role.added_requests, overhead]))


@per_cluster
def _overheads(cluster: Cluster) -> Mapping[str, Resources]:
    return {each.name: each["overhead"]["podFixed"].resources for each in cluster.of_kind(_RUNTIME_CLASS) if each.name}
