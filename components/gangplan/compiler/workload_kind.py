"""What the compiler needs from a kind of workload, beyond the roles that the view knows."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from gangplan.compiler.compilation import Compilation
from gangplan.compiler.draft import Draft
from gangplan.compiler.placer import Placer
from gangplan.compiler.scheduler import SchedulerCompiler
from gangplan.kube.field import Field, Resource
from gangplan.kube.kinds import GroupKind
from gangplan.registry import WORKLOAD_SECTIONS, Interface
from gangplan.source.tree import KeyPath
from gangplan.view.workload import Role
from gangplan.view.workload_kind import WorkloadKind


class KindCompiler(Interface):
    """Only `kinds` is needed. The rest is for a kind whose operator has a say in scheduling."""

    kinds: ClassVar[tuple[str, ...]]
    """Those of its home's kinds that a spec can place."""
    placers: ClassVar[tuple[type[Placer], ...]] = ()
    """A scheduler that has none here places it in its usual way."""
    noun: ClassVar[str] = "job"
    follows_operator: ClassVar[bool] = True
    """Whether its operator's gang scheduler is the only one that it can go to."""
    priority_label: ClassVar[str] = ""
    """The label by which it names its priority class, if it has one."""
    placed_through: ClassVar[Mapping[str, str]] = {}
    """For a kind that has no queue of its own, the kind that is placed instead."""

    def check_operator(self, compilation: Compilation) -> None:
        """Called once for each spec, even one without such workloads."""

    def is_well_formed(self, draft: Draft) -> bool:
        """Report what would hide some of its roles, or what no scheduler can do for it."""
        return True

    def written_queues(self, draft: Draft, scheduler: SchedulerCompiler) -> Iterable[Field]:
        """Where the manifest may name a queue itself."""
        yield draft.resource.labels[scheduler.queue_label]
        for role in draft.roles:
            yield role.labels[scheduler.queue_label]
            yield role.annotations[scheduler.pod_queue_annotation]

    def path_on_pods(self, role: Role, place: KeyPath) -> KeyPath:
        """Where the manifest has a part of this role's pods, such as their labels or their `spec`."""
        return *role.template.path, *place

    def placer(self, scheduler: SchedulerCompiler) -> type[Placer]:
        return next((each for each in self.placers if each.scheduler == scheduler.name), scheduler.placer)

    def roles(self, body: dict[str, Any]) -> tuple[Role, ...]:
        return WorkloadKind.registered()[self.name].roles(Resource(body))


def placed_through(group_kind: GroupKind) -> GroupKind | None:
    """The kind to place instead of this one."""
    homes = (each for name, each in KindCompiler.registered().items() if group_kind in _kinds_of(name))
    other = next((each.placed_through.get(group_kind[1]) for each in homes), None)
    return (group_kind[0], other) if other else None


def _kinds_of(home: str) -> Iterable[GroupKind]:
    return WorkloadKind.registered()[home].group_kinds


def placeable_kinds(section: str | int) -> dict[GroupKind, KindCompiler]:
    """What this section of a spec may hold."""
    return {
        group_kind: home
        for name, home in KindCompiler.registered().items()
        if name in WORKLOAD_SECTIONS[str(section)]
        for group_kind in _kinds_of(name)
        if group_kind[1] in home.kinds
    }
