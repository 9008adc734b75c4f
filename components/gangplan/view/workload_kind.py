"""What the view needs from a kind of workload."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, ClassVar

from gangplan.kube.edits import differences
from gangplan.kube.field import Field, Resource
from gangplan.kube.kinds import GroupKind
from gangplan.registry import Interface
from gangplan.source.tree import dotted
from gangplan.view.cluster import Cluster
from gangplan.view.integration import Integration
from gangplan.view.obstacles import Reason
from gangplan.view.pod_group import PodGroup
from gangplan.view.scheduler import SchedulerView, scheduler_answering
from gangplan.view.workload import Role, Workload, implied


class WorkloadKind(Interface):
    """Only `group_kinds` and `roles` are needed. The rest is for a kind that is not scheduled as plain pods are."""

    group_kinds: ClassVar[tuple[GroupKind, ...]]
    integrations: ClassVar[tuple[type[Integration], ...]] = ()
    """A scheduler that has none here groups its pods as it does any others."""
    keys: ClassVar[tuple[str, ...]] = ()
    """The scheduling labels and annotations that are its own."""
    patterns: ClassVar[tuple[GroupKind, ...]] = ()
    """Those of its kinds from which jobs are made, and which start nothing themselves."""
    is_routed_by_templates: ClassVar[bool] = True
    """Whether only the `schedulerName` of its templates decides where its pods go."""
    is_whole_gang: ClassVar[bool] = False
    """Whether one object has all the pods of a gang, so that any which it lacks will never come."""
    needs_every_role: ClassVar[bool] = False
    """Whether a pod of each role must run at some time, even where the gang is a single pod."""
    may_mix_schedulers: ClassVar[bool] = False
    """Whether a role may go to another scheduler, and is then in none of its PodGroups."""
    expanded_fields: ClassVar[tuple[str, ...]] = ()
    """Those in which its operator expands variables of its own, and which say nothing about scheduling."""
    fate_of_edits: ClassVar[str] = "ignore or refuse"
    """What a running one does with an edit to what is `fixed_at_start`."""

    @abstractmethod
    def roles(self, resource: Resource) -> tuple[Role, ...]: ...

    def read(self, cluster: Cluster, resource: Resource) -> Workload | None:
        """None for an object that has nothing to do with our schedulers. Its integration fills in the queue."""
        roles, nothing = self.roles(resource), implied(resource, None)
        scheduler = scheduler_asked_for(cluster, roles)
        if self.may_mix_schedulers:
            roles = tuple(role for role in roles if scheduler_asked_for(cluster, [role]) == scheduler)
        return Workload(self, resource, scheduler, roles, nothing, nothing) if scheduler else None

    def operator(self, resource: Resource) -> str:
        """The home that has its operator's releases and setting, where two operators serve one kind."""
        return self.name

    def integration(self, cluster: Cluster, workload: Workload) -> type[Integration] | None:
        return next((each for each in self.integrations if each.scheduler == workload.scheduler), None)

    def rejections(self, cluster: Cluster, workload: Workload) -> Iterable[Reason]:
        """Why its operator makes no pods for it, on any scheduler."""
        return ()

    def obstacles(self, cluster: Cluster, workload: Workload, group: PodGroup) -> Iterable[Reason]:
        """What its operator does that keeps this PodGroup from starting, whoever made it."""
        return ()

    def metadata(self, resource: Resource) -> Field:
        """The labels and annotations that a scheduler gets to see."""
        return resource.metadata

    def gang_metadata(self, workload: Workload) -> Field:
        """Those that one PodGroup is made from, for a kind where that depends on the scheduler or on the pods."""
        return self.metadata(workload.resource)

    def templates(self, resource: Resource) -> Iterable[Field]:
        """All its pod templates, those outside the gang too."""
        return (role.template for role in self.roles(resource))

    def text_maps(self, resource: Resource) -> Iterable[Field]:
        """The maps outside its templates whose values must be text."""
        return ()

    def is_elastic(self, resource: Resource) -> bool:
        """Whether it can grow beyond the pods that it starts with."""
        return False

    def ends_with_a_pod(self, workload: Workload) -> bool:
        """Whether its controller is known to stop all its pods once one is evicted."""
        return False

    def fixed_at_start(self, body: Mapping[str, Any]) -> Mapping[str, Any]:
        """The parts that are read once. Pulumi state holds their digest, so a new shape would replace what runs."""
        return {}

    def ignored_edits(self, old: Mapping[str, Any], new: Mapping[str, Any]) -> Sequence[str]:
        """The paths of the edits that have no effect on one that is running, or that the API server refuses."""
        return [dotted(path) for path in differences(self.fixed_at_start(old), self.fixed_at_start(new))]


@cache
def workload_kinds() -> Mapping[GroupKind, WorkloadKind]:
    return {group_kind: kind for kind in WorkloadKind.registered().values() for group_kind in kind.group_kinds}


def integration_of(cluster: Cluster, workload: Workload) -> Integration:
    assert workload.scheduler
    usual = SchedulerView.registered()[workload.scheduler].integration
    return (workload.kind.integration(cluster, workload) or usual)(cluster, workload)


def scheduler_asked_for(cluster: Cluster, roles: Sequence[Role]) -> str | None:
    return next(filter(None, (scheduler_answering(cluster, role.spec["schedulerName"].text) for role in roles)), None)
