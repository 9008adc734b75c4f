"""Ray on KAI, whose pod-grouper makes a subgroup of each group."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from gangplan.kube.field import Field
from gangplan.kube.names import is_dns_label, to_dns_label
from gangplan.schedulers.kai.names import KAI_PREFERRED_LEVEL, KAI_REQUIRED_LEVEL, KAI_SKIP_GROUPER, KAI_TOPOLOGY_KEY
from gangplan.schedulers.kai.view.integration import KaiIntegration, topology_constraint
from gangplan.schedulers.kai.view.labels import kai_scheduler_name, skips_pod_grouper
from gangplan.view.cluster import Cluster
from gangplan.view.obstacles import Cause, Obstacle, Obstacles, Reason
from gangplan.view.places import Places, Setting
from gangplan.view.pod_group import PodGroup, Sourced, uid_of
from gangplan.view.words import pods_of
from gangplan.view.workload import Role, first_set
from gangplan.workloads.kuberay.names import RAY_CRON_JOB, RAY_PRIORITY_CLASS
from gangplan.workloads.kuberay.shape import RayGroup, RayShape
from gangplan.workloads.kuberay.view.operator import batch_scheduler_of
from gangplan.workloads.kuberay.view.rejections import RayCause


class RayOnKai(KaiIntegration):
    reads_template_topology = True

    def priority_class(self) -> Field:
        return first_set([self.workload.labels[RAY_PRIORITY_CLASS]], super().priority_class())

    def pod_group(self) -> PodGroup:
        ray = self.workload.resource
        groups = list(sub_groups(RayShape.of(ray)))
        fields = {
            "minMember": sum(sub_group_size(group) for _, group in groups),
            "subGroups": [Sourced(_sub_group(self.cluster, name, group), group.spec) for name, group in groups],
        }
        suffix = "<suffix>-<uid>" if ray.id.group_kind == RAY_CRON_JOB else uid_of(ray)
        return self.named(f"pg-{ray.name}-{suffix}", fields)

    def rejections(self) -> Iterable[Reason]:
        return super().rejections() or _grouper(self.cluster, RayShape.of(self.workload.resource))

    def own_settings(self, places: Places) -> Iterable[Setting]:
        yield Setting(RAY_PRIORITY_CLASS, [places.labels])

    def missing_pods(self, sub_group: str, roles: Sequence[Role], size: int) -> Iterator[Reason]:
        if self.workload.joins:
            yield from super().missing_pods(sub_group, roles, size)
        elif len(roles) == 1:
            yield from self._missing_in_group(roles[0], size)
        else:
            yield "its groups cannot be told apart by name"

    def _missing_in_group(self, role: Role, size: int) -> Obstacles:
        cluster, workload, group = self.cluster, self.workload, self._groups[role]
        waits = f"waits for {pods_of(size, [role.name])}"
        if group.suspended:
            fix = "set replicas and minReplicas to 0 instead; KAI does not read suspend"
            yield Obstacle(Cause.PODS_MISSING, group.spec["suspend"], f"{waits}, which is suspended", fix)
        elif role.count < size:
            reason = f"{waits}, but maxReplicas {group.max_replicas} lets KubeRay create only {role.count}"
            yield Obstacle(
                Cause.PODS_MISSING, group.spec["maxReplicas"], reason, "lower replicas, or raise maxReplicas"
            )
        if size and skips_pod_grouper(cluster, workload.resource, role):
            fix = "skip the pod-grouper for every template, or for none"
            yield Obstacle(
                Cause.PODS_MISSING, role.annotations[KAI_SKIP_GROUPER], f"{waits}, which the pod-grouper skips", fix
            )
        operator, scheduler = batch_scheduler_of(cluster), kai_scheduler_name(cluster)
        if operator in (None, "none") and (asked := role.spec["schedulerName"]).text != scheduler:
            if operator is None and not self._names_a_scheduler:
                return  # only an operator that sets the name makes sense of this
            reason = f"{waits}, whose template does not ask for {scheduler}"
            if operator is None:
                reason += ", unless the operator's batch scheduler sends them there"
            fix = f"set schedulerName: {scheduler} on every template"
            yield Obstacle(RayCause.PODS_BYPASS_SCHEDULER, asked, reason, fix, is_certain=operator == "none")

    @cached_property
    def _groups(self) -> Mapping[Role, RayGroup]:
        return dict(zip(self.workload.roles, RayShape.of(self.workload.resource).groups, strict=True))

    @cached_property
    def _names_a_scheduler(self) -> bool:
        return any(role.spec["schedulerName"] for role in self.workload.roles)


def _sub_group(cluster: Cluster, name: str, group: RayGroup) -> dict[str, Any]:
    return {"name": name, "minMember": sub_group_size(group), "topologyConstraint": _group_constraint(cluster, group)}


def sub_group_size(group: RayGroup) -> int:
    """The grouper reads neither maxReplicas, nor suspend, nor whether the cluster autoscales."""
    return (group.min_replicas if group.min_replicas > 0 else group.replicas) * group.hosts


def sub_groups(shape: RayShape) -> Iterator[tuple[str, RayGroup]]:
    for index, group in enumerate(shape.groups):
        if group.replicas or group.min_replicas:
            yield group.name or f"worker-group-{index - 1}", group


def _group_constraint(cluster: Cluster, group: RayGroup) -> dict[str, Field] | None:
    constraint = topology_constraint(group.template["metadata"]["annotations"])
    has_level = constraint["requiredTopologyLevel"].text or constraint["preferredTopologyLevel"].text
    return constraint if has_level and cluster.releases["kai"].has("group-topology") else None


def _grouper(cluster: Cluster, shape: RayShape) -> Obstacles:
    refused = "gets no PodGroup from KAI, since"
    names = set()
    for name, group in sub_groups(shape):
        if group.replicas < group.min_replicas <= group.max_replicas:
            replicas = f"replicas {group.replicas}" if group.spec["replicas"] else "no replicas"
            reason = f"{refused} group {name} has minReplicas {group.min_replicas} but {replicas}"
            at = group.spec["replicas"] or group.spec["minReplicas"]
            yield Obstacle(RayCause.REPLICAS_BELOW_MINIMUM, at, reason, f"set replicas: {group.min_replicas}")
        if name in names:
            reason = f"{refused} two of its groups are named {name}"
            yield Obstacle(RayCause.SUB_GROUP_NAME, group.spec["groupName"], reason, "give each group its own name")
        elif cluster.releases["kai"].has("strict-subgroup-names") and not is_dns_label(name):
            reason = f"{refused} a subgroup cannot be named {name}"
            fix = f"rename the group to {to_dns_label(name) or 'workers'}"
            yield Obstacle(RayCause.SUB_GROUP_NAME, group.spec["groupName"], reason, fix)
        names.add(name)
        annotations = group.template["metadata"]["annotations"]
        level = annotations[KAI_REQUIRED_LEVEL] or annotations[KAI_PREFERRED_LEVEL]
        if level.text and not annotations[KAI_TOPOLOGY_KEY].text and cluster.releases["kai"].has("group-topology"):
            reason = f"{refused} group {name} names level {level.text} but no topology"
            fix = f"add {KAI_TOPOLOGY_KEY} to the same template; it is not inherited"
            yield Obstacle(RayCause.GROUP_TOPOLOGY_UNNAMED, level, reason, fix)
