"""LeaderWorkerSets in a spec. A placement binds each replica separately."""

from collections.abc import Iterable
from typing import Any

from gangplan.catalogue import product
from gangplan.compiler.draft import ANNOTATIONS, Draft
from gangplan.compiler.placer import Placer, RolePlacement
from gangplan.compiler.scheduler import SchedulerCompiler
from gangplan.compiler.workload_kind import KindCompiler
from gangplan.kube.field import Field, Resource
from gangplan.schedulers.kai.compiler.placement import KaiPlacer
from gangplan.schedulers.kai.names import KAI_SEGMENT_SIZE
from gangplan.schedulers.volcano.compiler.placement import Bound, SubGroups, VolcanoPlacer
from gangplan.schedulers.volcano.names import VOLCANO_POD_QUEUE_KEY, scheduler_name
from gangplan.spec.rules import UNSUPPORTED_KEY
from gangplan.view.workload import Role
from gangplan.workloads.lws.view.shape import GROUP_INDEX, SET_NAME, SUB_GROUP_INDEX, WORKERS, SetShape


def _instead_of_segment(shape: SetShape, role: Role, size: int) -> str | None:
    if role.name != WORKERS:
        return f"cut {WORKERS} into segments; the leader joins the first"
    if (own := shape.sub_group_size.integer(size)) != size:
        return f"write {own}, which is the manifest's subGroupSize"
    if shape.size % size and (shape.size - 1) % size:
        return f"choose a size that divides a replica ({shape.size}) or its workers ({shape.size - 1})"
    return None


def _refuse_whole_role(placer: Placer, role: str) -> None:
    draft, scheduler = placer.draft, product(placer.scheduler).name
    message = f"{scheduler} places the replicas of {draft.name} and their segments, but not {role} alone"
    fix = f"place the whole workload, or give {WORKERS} a segment"
    draft.report(UNSUPPORTED_KEY, ("groups", role, "placement"), message, fix)


class LwsVolcanoPlacer(VolcanoPlacer):
    """A PodGroup of ours holds the whole set, with a subgroup for each replica, or for each segment of the only one."""

    def needs_own_pod_group(self) -> bool:
        return self.draft.compilation.spec.gang_schedulers.get(self.draft.kind.name) != self.scheduler

    def place(self) -> None:
        draft, volcano = self.draft, self.draft.compilation.spec.release("volcano")
        if whole := next((name for name, group in draft.workload.placed_groups.items() if not group.segment), None):
            _refuse_whole_role(self, whole)
        elif self.needs_own_pod_group() and not volcano.has("sub-groups"):
            message = f"a gang for each replica of {draft.name} needs {volcano.needs('sub-groups')}"
            fix = "upgrade Volcano, or run the operator with gangScheduler: volcano and ask for no placement"
            draft.report(UNSUPPORTED_KEY, ("queue",), message, fix)
        else:
            super().place()

    def instead_of_segment(self, role: Role, size: int) -> str | None:
        shape = SetShape(self.draft.resource)
        if shape.replicas > 1:  # a pod is in one subgroup only, which is either its replica or its segment
            return "write one LeaderWorkerSet for each replica, or use a queue on KAI"
        if not (instead := _instead_of_segment(shape, role, size)) and not shape.sub_group_size:
            return f"set subGroupPolicy: {{subGroupSize: {size}}} in the manifest, which labels each pod's segment"
        return instead

    def sub_groups(self, asked: RolePlacement) -> SubGroups:
        shape = SetShape(self.draft.resource)
        labels, keys = {SET_NAME: shape.resource.name}, [GROUP_INDEX, SUB_GROUP_INDEX]
        return SubGroups(WORKERS, labels, keys, shape.sub_group_size.integer(1), shape.segments)

    def replica_sub_groups(self) -> SubGroups | None:
        resource = self.draft.resource
        replica = SubGroups("replica", {SET_NAME: resource.name}, [GROUP_INDEX], SetShape(resource).size, 1)
        return None if self.draft.workload.placed_groups else replica

    def leave_pod_group_to_operator(self, bound: Bound | None) -> None:
        draft = self.draft
        draft.put(ANNOTATIONS, VOLCANO_POD_QUEUE_KEY, self.queue, because=("queue",))
        for role in draft.roles:
            draft.put_on_pods(role, ("spec",), "schedulerName", scheduler_name(self.policy), because=("queue",))
        if bound:
            self.pass_to_operator(bound)
        for name in draft.workload.placed_groups:
            self.report_beyond_operator(f"group {name}", ("groups", name, "placement"))

    def set_priority(self, name: str) -> None:
        if self.needs_own_pod_group():
            super().set_priority(name)
        else:
            message = f"the operator makes the PodGroups of {self.draft.name} with no priority class"
            self.draft.report(UNSUPPORTED_KEY, ("priorityClass",), message, self.draft.how_to_free_operator)


class LwsKaiPlacer(KaiPlacer):
    def needs_own_pod_group(self) -> bool:
        """One of ours could not tell the replicas apart."""
        return False

    def instead_of_segment(self, role: Role, size: int) -> str | None:
        return _instead_of_segment(SetShape(self.draft.resource), role, size)

    def place_role(self, asked: RolePlacement) -> None:
        draft = self.draft
        if asked.segment:
            draft.put_on_pods(asked.role, ANNOTATIONS, KAI_SEGMENT_SIZE, str(asked.segment), because=asked.segment_at)
            self.annotate((*asked.role.template.path, *ANNOTATIONS), asked.placement, asked.at, of_segments=True)
        else:
            _refuse_whole_role(self, asked.role.name)


class LwsCompiler(KindCompiler):
    kinds = ("LeaderWorkerSet",)
    placers = (LwsVolcanoPlacer, LwsKaiPlacer)
    follows_operator = False

    def roles(self, body: dict[str, Any]) -> tuple[Role, ...]:
        """Those of one replica, and one for each template."""
        shape = SetShape(Resource(body))
        return shape.roles() if shape.group["leaderTemplate"] else (Role(WORKERS, shape.worker, shape.size),)

    def written_queues(self, draft: Draft, scheduler: SchedulerCompiler) -> Iterable[Field]:
        return [draft.resource.annotations[scheduler.pod_queue_annotation], *super().written_queues(draft, scheduler)]
