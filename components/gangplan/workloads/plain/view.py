"""The one role of each of these kinds, and what Volcano and KAI make of it."""

from collections.abc import Iterable, Mapping
from typing import Any

from gangplan.kube import kinds
from gangplan.kube.field import Field, Resource
from gangplan.kube.go_values import parse_integer
from gangplan.schedulers.kai.names import KAI_MIN_MEMBER, KAI_POD_GROUP_KEY
from gangplan.schedulers.kai.view.integration import KaiIntegration
from gangplan.schedulers.volcano.names import VOLCANO_MIN_MEMBER
from gangplan.schedulers.volcano.view.integration import VolcanoIntegration
from gangplan.view.edits import fixed_except
from gangplan.view.places import Places, Setting
from gangplan.view.pod_group import PodGroup, Sourced, uid_of
from gangplan.view.workload import Role
from gangplan.view.workload_kind import WorkloadKind

_POD, _STATEFUL_SET, CRON_JOB = ("", "Pod"), ("apps", "StatefulSet"), ("batch", "CronJob")
_FIXED = {
    kinds.JOB: ("backoffLimitPerIndex", "completionMode", "podFailurePolicy", "selector", "successPolicy", "template"),
    kinds.DEPLOYMENT: ("selector",),
    _STATEFUL_SET: ("podManagementPolicy", "revisionHistoryLimit", "selector", "serviceName", "volumeClaimTemplates"),
}


class PlainOnVolcano(VolcanoIntegration):
    def reads_min_member(self) -> bool:
        return not self.workload.is_a_pod

    def owner_uid(self) -> str:
        """A Deployment's pods belong to a ReplicaSet, and a CronJob's to a Job."""
        resource = self.workload.resource
        if self.workload.is_a_pod and (owner := controller_of(resource)):
            return owner["uid"].text or "<uid>"
        return "<uid>" if resource.id.group_kind in (kinds.DEPLOYMENT, CRON_JOB) else super().owner_uid()

    def gang_settings(self, places: Places) -> Iterable[Setting]:
        settings = super().gang_settings(places)
        return (each for each in settings if each.key != VOLCANO_MIN_MEMBER or self.reads_min_member())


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
        elif kind == CRON_JOB:
            name, uid = f"{name}-<minute>", "<uid>"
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
    group_kinds = (_POD, kinds.DEPLOYMENT, _STATEFUL_SET, kinds.JOB, CRON_JOB)
    integrations = (PlainOnVolcano, PlainOnKai)

    def roles(self, resource: Resource) -> tuple[Role, ...]:
        spec, kind = _owner_of_pods(resource)["spec"], resource.id.group_kind
        in_order = kind == _STATEFUL_SET and spec["podManagementPolicy"].text != "Parallel"
        at_once = spec["parallelism"].integer(spec["replicas"].integer(1))
        count = max(min(at_once, spec["completions"].integer(at_once), 1 if in_order else at_once), 0)
        return (Role(resource.name, resource if kind == _POD else spec["template"], count, starts_in_order=in_order),)

    def metadata(self, resource: Resource) -> Field:
        return _owner_of_pods(resource)["metadata"]

    def fixed_at_start(self, body: Mapping[str, Any]) -> Mapping[str, Any]:
        resource = Resource(body)
        if (fixed := _FIXED.get(resource.id.group_kind)) is None:
            return fixed_except(body) if resource.id.group_kind == _POD else {}
        if resource.id.group_kind == kinds.JOB and resource["spec"]["template"]["spec"]["schedulerName"]:
            fixed += ("completions", "parallelism")  # they are the size of its gang
        return fixed_except(body, *(key for key in resource["spec"].entries() if key not in fixed))


def controller_of(pod: Resource) -> Field | None:
    return next((each for each in pod.metadata["ownerReferences"] if each["controller"].boolean(False)), None)


def _owner_of_pods(resource: Resource) -> Field:
    return resource["spec"]["jobTemplate"] if resource.id.group_kind == CRON_JOB else resource
