"""What the input shows of dynamic resource allocation (DRA)."""

from collections import Counter
from collections.abc import Callable
from functools import cache

from gangplan.kube.devices import CLASS_RESOURCE_PREFIX, DEVICE_CLASS, DRA_GROUP
from gangplan.kube.nodes import DraNode
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.node_sets import NodeSet, all_nodes
from gangplan.view.workloads import workloads


@per_cluster
def class_resources(cluster: Cluster) -> frozenset[str]:
    """The extended resources that a DeviceClass in the input stands behind."""
    return frozenset(each["spec"]["extendedResourceName"].text for each in cluster.of_kind(DEVICE_CLASS))


def may_have_unseen(cluster: Cluster, nodes: NodeSet, resource: str) -> bool:
    """Whether any of the nodes may have the resource in ResourceSlices that were not counted."""
    if resource.startswith(CLASS_RESOURCE_PREFIX):
        return True
    may_be_in_slices = resource in class_resources(cluster) or (resource.endswith("/gpu") and _shows_dra(cluster))
    if not may_be_in_slices or resource in _counted_from_slices(cluster):
        return False
    return _nodes_listing(cluster)(nodes)[resource] < len(nodes)


@per_cluster
def _nodes_listing(cluster: Cluster) -> Callable[[NodeSet], Counter[str]]:
    """How many of some nodes list each resource themselves."""
    return cache(lambda nodes: Counter(name for node in nodes for name, amount in node.allocatable.items() if amount))


@per_cluster
def _shows_dra(cluster: Cluster) -> bool:
    has_claims = any(role.spec["resourceClaims"].raw for workload in workloads(cluster) for role in workload.roles)
    return has_claims or any(each.id.group == DRA_GROUP for each in cluster.resources)


@per_cluster
def _counted_from_slices(cluster: Cluster) -> frozenset[str]:
    return frozenset(name for node in all_nodes(cluster) if isinstance(node, DraNode) for name in node.in_slices)
