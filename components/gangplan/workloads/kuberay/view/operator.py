"""The KubeRay operator's batch scheduler, and the Ray objects that it serves."""

from collections.abc import Sequence

from gangplan.kube.field import Resource
from gangplan.schedulers.kai.names import KAI_PLACEMENT_KEYS, KAI_QUEUE_KEY, KAI_SCHEDULER
from gangplan.schedulers.volcano.names import (
    TOPOLOGY_MODE,
    TOPOLOGY_TIER,
    VOLCANO_POD_GROUP_KEY,
    VOLCANO_POD_QUEUE_KEY,
    VOLCANO_QUEUE_KEY,
)
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.places import among
from gangplan.view.workload import Role, Workload
from gangplan.view.workload_kind import scheduler_asked_for
from gangplan.view.workloads import workloads
from gangplan.workloads.kuberay.names import RAY_KINDS, RAY_SCHEDULER
from gangplan.workloads.kuberay.shape import RayShape

VOLCANO_KEYS = (VOLCANO_QUEUE_KEY, TOPOLOGY_MODE, TOPOLOGY_TIER)
KAI_KEYS = (KAI_QUEUE_KEY, *KAI_PLACEMENT_KEYS)


FORCED_SCHEDULERS = {"volcano": "volcano", KAI_SCHEDULER: "kai"}
"""By the operator's setting, the scheduler that gets every Ray object."""


def batch_scheduler_of(cluster: Cluster) -> str | None:
    """`volcano`, `kai-scheduler` or `none`. None when the input does not say."""
    return cluster.gang_schedulers.get("kuberay")


def batch_scheduler_for(cluster: Cluster, workload: Workload) -> str | None:
    """As given, or else `volcano` if nothing else explains the object."""
    if (given := batch_scheduler_of(cluster)) or workload.scheduler != "volcano":
        return given
    # Only the operator reads Volcano's labels, unless the templates say themselves where their pods belong.
    own_way = any(among(role.annotations, (VOLCANO_POD_GROUP_KEY, VOLCANO_POD_QUEUE_KEY)) for role in workload.roles)
    return None if own_way and scheduler_asked_for(cluster, workload.roles) else "volcano"


@per_cluster
def ray_workloads(cluster: Cluster) -> Sequence[tuple[Workload, RayShape]]:
    return [
        (each, RayShape.of(each.resource)) for each in workloads(cluster) if each.resource.id.group_kind in RAY_KINDS
    ]


def scheduler_for(cluster: Cluster, resource: Resource, roles: tuple[Role, ...]) -> str | None:
    operator, asked = batch_scheduler_of(cluster), scheduler_asked_for(cluster, roles)
    return FORCED_SCHEDULERS.get(operator, asked) if operator else asked or _scheduler_hinted_at(resource, roles)


def _scheduler_hinted_at(resource: Resource, roles: tuple[Role, ...]) -> str | None:
    places = [
        resource.labels,
        resource.annotations,
        *(part for each in roles for part in (each.labels, each.annotations)),
    ]
    written = {key for place in places for key in place.entries()}
    named = resource.labels[RAY_SCHEDULER].text
    volcano = named == "volcano" or not written.isdisjoint(VOLCANO_KEYS)
    kai = named == KAI_SCHEDULER or not written.isdisjoint(KAI_KEYS)
    if volcano == kai:
        return None
    return "volcano" if volcano else "kai"
