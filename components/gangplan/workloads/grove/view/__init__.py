"""PodCliqueSets, whose scheduler is one of the operator's profiles."""

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from typing import Any

from gangplan.kube.field import Resource
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.edits import fixed_except
from gangplan.view.obstacles import Obstacle, Reason
from gangplan.view.pod_group import PodGroup
from gangplan.view.scheduler import scheduler_answering
from gangplan.view.workload import Role, Workload, implied
from gangplan.view.workload_kind import WorkloadKind, scheduler_asked_for
from gangplan.view.workloads import workloads
from gangplan.workloads.grove.view.integrations import GroveOnKai, GroveOnVolcano
from gangplan.workloads.grove.view.operator import bindings, configuration_of
from gangplan.workloads.grove.view.refusals import refusals
from gangplan.workloads.grove.view.shape import (
    MOST_GROUP_REPLICAS,
    POD_CLIQUE_SET,
    QUEUE_ANNOTATION,
    CliqueSetShape,
    group_minimum,
)


class GroveCause(Enum):
    REFUSED = auto()


class PodCliqueSet(WorkloadKind):
    group_kinds = (POD_CLIQUE_SET,)
    integrations = (GroveOnVolcano, GroveOnKai)
    keys = (QUEUE_ANNOTATION,)
    is_routed_by_templates = False
    is_whole_gang = True

    def roles(self, resource: Resource) -> tuple[Role, ...]:
        shape = CliqueSetShape(resource)
        return tuple(map(shape.clique, shape.cliques))

    def read(self, cluster: Cluster, resource: Resource) -> Workload | None:
        roles, nothing, conf = self.roles(resource), implied(resource, None), configuration_of(cluster)
        scheduler = scheduler_asked_for(cluster, roles)
        if conf and any(not role.spec["schedulerName"].text for role in roles):
            scheduler = scheduler or scheduler_answering(cluster, conf.default_profile)
        return Workload(self, resource, scheduler, roles, nothing, nothing) if scheduler else None

    def rejections(self, cluster: Cluster, workload: Workload) -> Iterator[Reason]:
        for at, why, fix in refusals(cluster, workload):
            yield Obstacle(GroveCause.REFUSED, at, f"is refused by its webhook, since {why}", fix)
        if any(group_minimum(each) > MOST_GROUP_REPLICAS for each in CliqueSetShape(workload.resource).groups):
            yield f"a gang with more than {MOST_GROUP_REPLICAS:,} replicas of a scaling group is not worked out"

    def fixed_at_start(self, body: Mapping[str, Any]) -> Mapping[str, Any]:
        """An edit to its spec rolls, or is refused by its webhook."""
        return fixed_except(body, "*") | {"queue": Resource(body).annotations[QUEUE_ANNOTATION].text}

    def obstacles(self, cluster: Cluster, workload: Workload, group: PodGroup) -> Iterator[Reason]:
        shape = CliqueSetShape(workload.resource)
        if not configuration_of(cluster) and (workload.scheduler == "volcano" or shape.constraints):
            needed = "topologyAwareScheduling" if shape.constraints else "the profile volcano"
            yield f"the input does not say whether the operator has {needed}, which its chart leaves off"
        if shape.constraints and shape.topology.text not in bindings(cluster):
            yield f"ClusterTopologyBinding {shape.topology.text} is not in the input"


@per_cluster
def clique_sets(cluster: Cluster) -> Sequence[Workload]:
    return [each for each in workloads(cluster) if each.resource.id.group_kind == POD_CLIQUE_SET]
