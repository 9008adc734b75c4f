"""The one role of each of these kinds, and what Volcano and KAI make of it."""

from collections.abc import Iterable

from gangplan.kube import kinds
from gangplan.kube.field import Resource
from gangplan.kube.go_values import parse_integer
from gangplan.schedulers.kai.names import KAI_MIN_MEMBER, KAI_POD_GROUP_KEY
from gangplan.schedulers.kai.view.integration import KaiIntegration
from gangplan.schedulers.volcano.view.integration import VolcanoIntegration
from gangplan.view.places import Places, Setting
from gangplan.view.pod_group import PodGroup, Sourced, uid_of
from gangplan.view.workload import Role
from gangplan.view.workload_kind import WorkloadKind

_POD, _STATEFUL_SET = ("", "Pod"), ("apps", "StatefulSet")


class PlainOnVolcano(VolcanoIntegration):
    def reads_min_member(self) -> bool:
        return not self.workload.is_a_pod

    def owner_uid(self) -> str:
        """A Deployment's pods belong to a ReplicaSet."""
        return "<uid>" if self.workload.resource.id.group_kind == kinds.DEPLOYMENT else super().owner_uid()


class PlainOnKai(KaiIntegration):
    def default_priority_class(self) -> str:
        return (
            "inference"
            if self.workload.resource.id.group_kind == kinds.DEPLOYMENT
            else super().default_priority_class()
        )

    def pod_group(self) -> PodGroup:
        resource = self.workload.resource
        kind, name, uid = resource.id.group_kind, resource.name, uid_of(resource)
        asked = resource.annotations[KAI_MIN_MEMBER]
        members: int | Sourced = 1
        if kind == kinds.DEPLOYMENT:  # here, and for older Jobs, each pod has a PodGroup of its own
            name, uid = f"{name}-<suffix>", "<uid>"
        elif kind == kinds.JOB and not self.cluster.releases["kai"].has("job-gangs"):
            name = f"{name}-<suffix>"
        elif kind == kinds.JOB and (number := parse_integer(asked.text)) is not None:
            members = Sourced(number, asked)
        return self.named(f"pg-{name}-{uid}", {"minMember": members})

    def own_settings(self, places: Places) -> Iterable[Setting]:
        if self.workload.is_a_pod:
            yield Setting(KAI_POD_GROUP_KEY, [places.pod_annotations])
        elif self.workload.resource.id.group_kind == kinds.JOB:
            yield Setting(KAI_MIN_MEMBER, [places.annotations])


class Plain(WorkloadKind):
    group_kinds = (_POD, kinds.DEPLOYMENT, _STATEFUL_SET, kinds.JOB)
    integrations = (PlainOnVolcano, PlainOnKai)

    def roles(self, resource: Resource) -> tuple[Role, ...]:
        spec, kind = resource["spec"], resource.id.group_kind
        in_order = kind == _STATEFUL_SET and spec["podManagementPolicy"].text != "Parallel"
        at_once = spec["parallelism"].integer(spec["replicas"].integer(1))
        count = max(min(at_once, spec["completions"].integer(at_once), 1 if in_order else at_once), 0)
        return (Role(resource.name, resource if kind == _POD else spec["template"], count, starts_in_order=in_order),)
