"""Requests for an extended resource, such as a GPU, where nodes may have it through DRA."""

from collections.abc import Iterator, Sequence

from gangplan.analysis.fit.gangs import Member
from gangplan.kube.nodes import DraNode, Node
from gangplan.view.cluster import Cluster
from gangplan.view.devices import class_resources, may_have_unseen
from gangplan.view.node_sets import all_nodes
from gangplan.view.obstacles import Cause, Obstacle, Reason
from gangplan.view.workload import Workload

_TRAIT = "dra-extended-resources"
"""What a scheduler whose catalogue lacks it does with ResourceSlices is unknown."""


def unseen_devices(cluster: Cluster, workload: Workload, members: Sequence[Member]) -> list[str]:
    """Why a gang that found no room may have some all the same."""
    if _cannot_use_slices(cluster, workload):
        return []
    return [
        f"the nodes may have {name} through DRA, and the input has no ResourceSlices that show how many"
        for name in _requested(members)
        if may_have_unseen(cluster, all_nodes(cluster), name)
    ]


def slice_reasons(
    cluster: Cluster, workload: Workload, members: Sequence[Member], nodes: Sequence[Node]
) -> Iterator[Reason]:
    """For a gang that found room on these nodes, and counts on their ResourceSlices for it."""
    release = cluster.releases[str(workload.scheduler)]
    for name, member in _requested(members).items():
        if not any(_is_in_slices(node, name) for node in nodes):
            continue
        if _cannot_use_slices(cluster, workload):
            reason = f"asks for {name}, which {release} does not give out on nodes that have it through DRA"
            fix = f"ask through resourceClaims, or run {release.needs(_TRAIT)}"
            has_others = any(n.allocatable.get(name) and not _is_in_slices(n, name) for n in all_nodes(cluster))
            at = member.role.spec["containers"][0]["resources"]
            yield f"it {reason}" if has_others or not member.least else Obstacle(Cause.NO_NODE, at, reason, fix)
        elif _TRAIT not in release.product.traits:
            yield f"its nodes have {name} through DRA, which gangplan does not simulate for this scheduler"
        elif name not in class_resources(cluster):
            yield f"its nodes have {name} through DRA, and no DeviceClass in the input has that extendedResourceName"


def _cannot_use_slices(cluster: Cluster, workload: Workload) -> bool:
    release = cluster.releases[str(workload.scheduler)]
    return _TRAIT in release.product.traits and not release.has(_TRAIT)


def _requested(members: Sequence[Member]) -> dict[str, Member]:
    return {name: member for member in members for name in member.role.requests}


def _is_in_slices(node: Node, resource: str) -> bool:
    return isinstance(node, DraNode) and resource in node.in_slices
