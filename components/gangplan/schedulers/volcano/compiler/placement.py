"""A workload of any kind on Volcano."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gangplan.catalogue import product
from gangplan.catalogue.resources import is_accelerator
from gangplan.compiler.compilation import ignore_annotations
from gangplan.compiler.draft import ANNOTATIONS, LABELS, Draft
from gangplan.compiler.placer import Placer, RolePlacement
from gangplan.kube.pods import container_requests
from gangplan.kube.quantity import Resources, format_resources, times, total
from gangplan.schedulers.volcano.compiler.derived_policy import ACCELERATOR_WEIGHT
from gangplan.schedulers.volcano.compiler.queues import policy_of
from gangplan.schedulers.volcano.names import (
    BASE_POLICY,
    SCORING_TYPE,
    SCORING_WEIGHTS,
    TOPOLOGY_MODE,
    VOLCANO_POD_GROUP_KEY,
    VOLCANO_POD_QUEUE_KEY,
    VOLCANO_POD_TIER,
    VOLCANO_QUEUE_KEY,
    VOLCANO_TASK,
    scheduler_name,
)
from gangplan.schedulers.volcano.rules.specs import PREFERRED_LEVEL_IGNORED
from gangplan.source.tree import KeyPath
from gangplan.spec import Placement
from gangplan.spec.rules import CONFLICTING_SETTINGS, UNSUPPORTED_KEY
from gangplan.view.workload import Role

SCORING_TYPES = {"pack": "MostAllocated", "spread": "LeastAllocated"}


class Bound(NamedTuple):
    """The tier is always written: from v1.14, `hard` without one places a gang anywhere."""

    mode: str
    tier: int


class SubGroups(NamedTuple):
    """Pods with these labels make one subgroup for each value of the keys."""

    name: str
    labels: Mapping[str, str]
    keys: Sequence[str]
    size: int
    least: int
    """How many such subgroups the gang starts with."""


class VolcanoPlacer(Placer):
    """The pods join a PodGroup of ours, unless their operator makes one. A kind overrides what differs."""

    scheduler = "volcano"

    @property
    def policy(self) -> str:
        return policy_of(self.draft.compilation.spec, self.queue)

    def needs_own_pod_group(self) -> bool:
        return not self.draft.forced_scheduler

    def pod_group_name(self) -> str:
        return self.draft.pod_group_name

    def written_priority_class(self) -> str:
        """For a PodGroup of ours, when the spec names none."""
        return next(filter(None, (role.spec["priorityClassName"].text for role in self.draft.roles)), "")

    def sub_groups(self, asked: RolePlacement) -> SubGroups:
        role, pods = asked.role, self.min_member(asked.role)
        # A group that starts empty must not hold up the gang.
        return SubGroups(role.name, role.added_labels, list(role.added_labels), pods or 1, min(pods, 1))

    def replica_sub_groups(self) -> SubGroups | None:
        """For a kind whose replicas start independently. The workload's placement then binds each of them."""
        return None

    def min_member(self, role: Role) -> int:
        return role.count

    def min_resources(self) -> Resources:
        return total(times(role.requests, self.min_member(role)) for role in self.draft.roles)

    def pass_to_operator(self, bound: Bound) -> None:
        """Write the gang's placement where an operator that makes the PodGroup reads it."""
        self.report_beyond_operator(self.draft.name, ("placement",))

    def set_priority(self, name: str) -> None:
        # A label reaches only the PodGroup, and the pods would keep the default priority.
        self.draft.put_priority_on_pods(name)

    def bound(self, placement: Placement, at: KeyPath) -> Bound | None:
        return _bound(self.draft, placement, at)

    def place(self) -> None:
        draft, workload = self.draft, self.draft.workload
        draft.after += draft.compilation.objects_of("policies", self.policy)
        bound = self.bound(workload.placement, ("placement",)) if workload.placement else None
        if self.needs_own_pod_group():
            self.join_own_pod_group(bound)
        else:
            self.leave_pod_group_to_operator(bound)
        if workload.priority_class:
            self.set_priority(workload.priority_class)
        if workload.scoring:
            _annotate_scoring(draft, SCORING_TYPES[workload.scoring])

    def pass_queue_to_operator(self) -> None:
        self.draft.put(LABELS, VOLCANO_QUEUE_KEY, self.queue, because=("queue",))

    def leave_pod_group_to_operator(self, bound: Bound | None) -> None:
        draft, volcano, policy = self.draft, self.draft.compilation.spec.volcano, self.policy
        self.pass_queue_to_operator()
        if bound:
            self.pass_to_operator(bound)
        for asked in self.role_placements():
            self.report_beyond_operator(f"group {asked.role.name}", asked.at)
        if policy != BASE_POLICY and volcano and volcano.routing == "none":
            message = (
                f"the operator sends {draft.name} to volcano, but queue {self.queue} is {scheduler_name(policy)}'s"
            )
            fix = f"set volcano.routing: admissionPolicy, or {draft.how_to_free_operator}"
            draft.report(CONFLICTING_SETTINGS, ("queue",), message, fix)

    def pass_to_controller(self, role: Role, bound: Bound | None, at: KeyPath = ("placement",)) -> None:
        """For pods that are left a PodGroup of Volcano's own making."""
        draft, volcano = self.draft, self.draft.compilation.spec.release("volcano")
        draft.put_on_pods(role, ("spec",), "schedulerName", scheduler_name(self.policy), because=("queue",))
        draft.put_on_pods(role, ANNOTATIONS, VOLCANO_POD_QUEUE_KEY, self.queue, because=("queue",))
        if bound and not volcano.has("pod-topology-annotations"):
            message = f"placing each run of {draft.name} needs {volcano.needs('pod-topology-annotations')}"
            draft.report(UNSUPPORTED_KEY, at, message, "upgrade Volcano, or remove placement")
        elif bound:
            draft.put_on_pods(role, ANNOTATIONS, TOPOLOGY_MODE, bound.mode, because=at)
            draft.put_on_pods(role, ANNOTATIONS, VOLCANO_POD_TIER, str(bound.tier), because=at)

    def report_beyond_operator(self, what: str, at: KeyPath) -> None:
        message = f"{product(self.draft.operator).name}'s Volcano integration cannot place {what} by itself"
        fix = f"{self.draft.how_to_free_operator}, and gangplan emits a PodGroup that can"
        self.draft.report(UNSUPPORTED_KEY, at, message, fix)

    def join_own_pod_group(self, bound: Bound | None) -> None:
        draft, entry = self.draft, self.draft.entry
        draft.put(LABELS, VOLCANO_QUEUE_KEY, self.queue, because=("queue",))
        role_bounds: dict[Role, Bound] = {}
        sub_groups: list[tuple[SubGroups, Bound | None]] = []
        for asked in self.role_placements("sub-groups"):
            if found := self.bound(asked.placement, asked.at):
                role_bounds[asked.role] = found
                sub_groups.append((self.sub_groups(asked), found))
        origins: dict[KeyPath, KeyPath] = {
            ("spec", "queue"): (*entry, "queue"),
            ("spec", "priorityClassName"): (*entry, "priorityClass"),
            ("spec", "networkTopology"): (*entry, "placement"),
        }
        for index, role in enumerate(role_bounds):
            origins["spec", "subGroupPolicy", index] = (*entry, "groups", role.name)
        if replicas := self.replica_sub_groups():
            origins["spec", "subGroupPolicy", len(sub_groups)] = (*entry, "placement" if bound else "manifest")
            sub_groups.append((replicas, bound))
        pod_group = draft.compilation.emit(
            "pod-group",
            entry,
            origins=origins,
            after=draft.after,
            name=self.pod_group_name(),
            namespace=draft.resource.id.namespace,
            annotations=ignore_annotations(draft.workload.ignore),
            queue=self.queue,
            priority_class=draft.workload.priority_class or self.written_priority_class(),
            members=sum(map(self.min_member, draft.roles)),
            resources=format_resources(self.min_resources()),
            bound=None if replicas else bound,
            sub_groups=sub_groups,
        )
        draft.after = [pod_group.id]
        for role in draft.roles:
            draft.put_on_pods(role, ("spec",), "schedulerName", scheduler_name(self.policy), because=("queue",))
            draft.put_on_pods(role, LABELS, VOLCANO_QUEUE_KEY, self.queue, because=("queue",))
            draft.put_on_pods(role, ANNOTATIONS, VOLCANO_POD_GROUP_KEY, pod_group.id.name, because=("queue",))
            draft.put_on_pods(role, ANNOTATIONS, VOLCANO_TASK, role.name, because=("queue",))
            bounds = {"gang": bound, "group": role_bounds.get(role)}
            draft.note_placement(
                role, {scope: f"{each.mode} tier {each.tier}" for scope, each in bounds.items() if each}
            )


def _bound(draft: Draft, placement: Placement, at: KeyPath) -> Bound | None:
    if placement.required and placement.preferred:
        message = "Volcano takes a required or a preferred level, not both"
        draft.report(UNSUPPORTED_KEY, (*at, "preferred"), message, "remove preferred: the lowest tier is tried first")
    key, name = ("required", placement.required) if placement.required else ("preferred", placement.preferred or "")
    topology = draft.topology(placement, "volcano", at)
    if not topology or not (level := draft.level(topology, name, (*at, key))):
        return None
    if level not in topology.tiered_levels:
        message = f"Volcano cannot hold a gang to one {level.name}: a single host is not a HyperNode"
        draft.report(UNSUPPORTED_KEY, (*at, key), message, "choose a coarser level")
        return None
    if key == "preferred":
        message = f"Volcano keeps {draft.name} as close together as it can, but ignores the level {name}"
        fix = f"write required: {name} if the gang must not leave one {name}"
        draft.compilation.report.note(PREFERRED_LEVEL_IGNORED, (*draft.entry, *at, key), message, fix)
    return Bound("hard" if key == "required" else "soft", topology.tier_of(level))


def _annotate_scoring(draft: Draft, scoring_type: str) -> None:
    if not (volcano := draft.compilation.spec.release("volcano")).has("pod-scoring"):
        message = f"scoring needs {volcano.needs('pod-scoring')}"
        draft.report(UNSUPPORTED_KEY, ("scoring",), message, "upgrade Volcano, or give the queue a policy of its own")
        return
    for role in draft.roles:
        # Without weights the score is 0.
        accelerators = filter(is_accelerator, container_requests(role.spec))
        weights = json.dumps({"cpu": 1, "memory": 1} | dict.fromkeys(accelerators, ACCELERATOR_WEIGHT), sort_keys=True)
        draft.put_on_pods(role, ANNOTATIONS, SCORING_TYPE, scoring_type, because=("scoring",))
        draft.put_on_pods(role, ANNOTATIONS, SCORING_WEIGHTS, weights, because=("scoring",))
