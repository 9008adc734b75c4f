"""A Workflow's steps, and the PodGroups that their pods get."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from gangplan.kube.field import Field, Resource
from gangplan.schedulers.kai.names import KAI_PLACEMENT_KEYS
from gangplan.schedulers.kai.view.integration import KaiIntegration
from gangplan.schedulers.volcano.names import VOLCANO_MIN_MEMBER, WAITING_TIME_KEYS
from gangplan.schedulers.volcano.view.integration import VolcanoIntegration
from gangplan.view.assembled import merged_metadata
from gangplan.view.cluster import Cluster
from gangplan.view.edits import fixed_except
from gangplan.view.obstacles import Reason
from gangplan.view.places import Places, Setting
from gangplan.view.pod_group import PodGroup
from gangplan.view.workload import Role, Workload
from gangplan.view.workload_kind import WorkloadKind
from gangplan.workloads.argo.view.steps import step_roles, unread_parts

WORKFLOW = ("argoproj.io", "Workflow")


class WorkflowOnVolcano(VolcanoIntegration):
    """The Workflow owns all its pods, so they share the PodGroup that is made from the first."""

    def queue(self) -> Field:
        return VolcanoIntegration(self.cluster, replace(self.workload, roles=self.workload.roles[:1])).queue()

    def gang_settings(self, places: Places) -> Iterable[Setting]:
        on_pods = places.pod_annotations._replace(words="spec.podMetadata.annotations")
        settings = super().gang_settings(places._replace(pod_annotations=on_pods))
        return (each for each in settings if each.key not in (VOLCANO_MIN_MEMBER, *WAITING_TIME_KEYS))


class WorkflowOnKai(KaiIntegration):
    """The pod-grouper skips the Workflow, and gives its labels and annotations to each pod that lacks them."""

    def gangs(self) -> Sequence[tuple[tuple[Role, ...], int]]:
        return [((replace(role, count=1),), role.count) for role in self.workload.roles]

    def pod_group(self) -> PodGroup:
        return self.named("pg-<pod>-<uid>", {"minMember": 1})

    def settings(self) -> Iterator[Setting]:
        places = Places.of(self.workload)
        for each in super().settings():
            is_placement = each.key in KAI_PLACEMENT_KEYS
            yield each._replace(read_in=[places.annotations, places.pod_annotations]) if is_placement else each


class Argo(WorkloadKind):
    group_kinds = (WORKFLOW,)
    integrations = (WorkflowOnVolcano, WorkflowOnKai)
    needs_every_role = True
    may_mix_schedulers = True
    expanded_fields = (
        *("arguments", "inputs", "outputs", "when", "withItems", "withParam", "withSequence", "hooks", "image"),
        *("source", "workingDir", "resource", "data", "http", "plugin", "suspend", "podSpecPatch", "volumeMounts"),
        *("retryStrategy", "memoize", "metrics", "synchronization", "artifactGC"),
    )

    def roles(self, resource: Resource) -> tuple[Role, ...]:
        return step_roles(resource)

    def gang_metadata(self, workload: Workload) -> Field:
        own = workload.resource.metadata
        return merged_metadata(own, workload.roles[0].template["metadata"]) if workload.scheduler == "kai" else own

    def fixed_at_start(self, body: Mapping[str, Any]) -> Mapping[str, Any]:
        return fixed_except(body, "activeDeadlineSeconds", "podGC", "shutdown", "suspend", "ttlStrategy")

    def obstacles(self, cluster: Cluster, workload: Workload, group: PodGroup) -> Iterable[Reason]:
        return (f"{part} is not read" for part in unread_parts(workload.resource))
