"""Workflows in a spec. What they are given, all their steps inherit."""

from collections.abc import Iterable
from typing import Any

from gangplan.compiler.draft import Draft
from gangplan.compiler.scheduler import SchedulerCompiler
from gangplan.compiler.workload_kind import KindCompiler
from gangplan.kube.field import Field, Resource
from gangplan.schedulers.kai.compiler.placement import KaiPlacer
from gangplan.schedulers.volcano.compiler.placement import Bound, VolcanoPlacer
from gangplan.source.tree import KeyPath
from gangplan.spec.rules import UNSUPPORTED_KEY
from gangplan.view.assembled import Assembled
from gangplan.view.workload import Role
from gangplan.workloads.argo.view.steps import step_roles

_LATER_STEPS = "the steps after the first"


def _set_priority(draft: Draft, name: str) -> None:
    draft.put(("spec",), "podPriorityClassName", name, because=("priorityClass",))


class WorkflowVolcanoPlacer(VolcanoPlacer):
    """Volcano's controller makes one PodGroup for all the steps."""

    def needs_own_pod_group(self) -> bool:
        return False

    def set_priority(self, name: str) -> None:
        _set_priority(self.draft, name)

    def leave_pod_group_to_operator(self, bound: Bound | None) -> None:
        self.pass_to_controller(self.draft.roles[0], bound)
        self.warn_that_no_room_is_kept(_LATER_STEPS)


class WorkflowKaiPlacer(KaiPlacer):
    def needs_own_pod_group(self) -> bool:
        """The pod-grouper gives each pod a PodGroup, and so a domain, of its own."""
        return self.draft.asks_for_a_domain

    def set_priority(self, name: str) -> None:
        _set_priority(self.draft, name)

    def place(self) -> None:
        super().place()
        self.warn_that_no_room_is_kept(_LATER_STEPS)


class WorkflowCompiler(KindCompiler):
    kinds = ("Workflow",)
    placers = (WorkflowVolcanoPlacer, WorkflowKaiPlacer)

    def roles(self, body: dict[str, Any]) -> tuple[Role, ...]:
        """One for what all the steps share, with the containers of them all."""
        workflow = Resource(body)
        spec, containers = workflow["spec"], [each for role in step_roles(workflow) for each in role.spec["containers"]]
        pod = {"priorityClassName": spec["podPriorityClassName"], "containers": Assembled(spec, containers)}
        return (Role("steps", Assembled(spec, {"metadata": spec["podMetadata"], "spec": Assembled(spec, pod)}), 1),)

    def path_on_pods(self, role: Role, place: KeyPath) -> KeyPath:
        return ("spec", "podMetadata", *place[1:]) if place[0] == "metadata" else place

    def is_well_formed(self, draft: Draft) -> bool:
        if draft.workload.placed_groups:
            message = f"the steps of {draft.name} are no gangs, so none can be placed by itself"
            fix = "place the whole Workflow, or let a resource template create a job that is placed"
            draft.report(UNSUPPORTED_KEY, ("groups",), message, fix)
        return not draft.workload.placed_groups

    def written_queues(self, draft: Draft, scheduler: SchedulerCompiler) -> Iterable[Field]:
        spec = draft.resource["spec"]
        yield from super().written_queues(draft, scheduler)
        for each in (step["metadata"] for step in (spec["templateDefaults"], *spec["templates"])):
            yield from (each["labels"][scheduler.queue_label], each["annotations"][scheduler.pod_queue_annotation])
