"""Ray objects, whose scheduler depends on the operator's setting as well as on what they carry."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from gangplan.kube.field import Field, Resource
from gangplan.view.cluster import Cluster
from gangplan.view.integration import Integration
from gangplan.view.obstacles import Reason
from gangplan.view.workload import Role, Workload, implied
from gangplan.view.workload_kind import WorkloadKind
from gangplan.workloads.kuberay.edits import fixed_at_start, ignored_edits
from gangplan.workloads.kuberay.names import PLACEABLE_RAY, RAY_CRON_JOB, RAY_KINDS, RAY_PRIORITY_CLASS
from gangplan.workloads.kuberay.shape import RayShape
from gangplan.workloads.kuberay.view.kai import RayOnKai
from gangplan.workloads.kuberay.view.operator import batch_scheduler_for, scheduler_for
from gangplan.workloads.kuberay.view.rejections import operator_rejections
from gangplan.workloads.kuberay.view.roles import role_of
from gangplan.workloads.kuberay.view.volcano import RayOnVolcano, RayPodsOnVolcano


class Ray(WorkloadKind):
    group_kinds = RAY_KINDS
    integrations = (RayPodsOnVolcano, RayOnKai)
    keys = (RAY_PRIORITY_CLASS,)
    is_routed_by_templates = False
    is_whole_gang = True
    fate_of_edits = "ignore"

    def roles(self, resource: Resource) -> tuple[Role, ...]:
        shape = RayShape.of(resource)
        return tuple(role_of(resource, shape, group) for group in shape.groups)

    def read(self, cluster: Cluster, resource: Resource) -> Workload:
        roles, nothing = self.roles(resource), implied(resource, None)
        return Workload(self, resource, scheduler_for(cluster, resource, roles), roles, nothing, nothing)

    def integration(self, cluster: Cluster, workload: Workload) -> type[Integration] | None:
        is_integrated = workload.scheduler == batch_scheduler_for(cluster, workload) == "volcano"
        return RayOnVolcano if is_integrated else super().integration(cluster, workload)

    def rejections(self, cluster: Cluster, workload: Workload) -> Iterable[Reason]:
        return operator_rejections(cluster, workload)

    def metadata(self, resource: Resource) -> Field:
        """A RayCronJob passes none of its own on to its jobs."""
        return implied(resource, None) if resource.id.group_kind == RAY_CRON_JOB else resource.metadata

    def templates(self, resource: Resource) -> Iterable[Field]:
        return [*(group.template for group in RayShape.of(resource).groups), resource["spec"]["submitterPodTemplate"]]

    def text_maps(self, resource: Resource) -> Iterable[Field]:
        return (group.spec["rayStartParams"] for group in RayShape.of(resource).groups)

    def is_elastic(self, resource: Resource) -> bool:
        return RayShape.of(resource).autoscaling

    def fixed_at_start(self, body: Mapping[str, Any]) -> Mapping[str, Any]:
        return fixed_at_start(body)

    def ignored_edits(self, old: Mapping[str, Any], new: Mapping[str, Any]) -> Sequence[str]:
        return ignored_edits(old, new) if Resource(new).id.group_kind in PLACEABLE_RAY else ()
