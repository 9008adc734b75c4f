"""Ray on Volcano: through the operator's own integration, or with a PodGroup of ours."""

import json
from typing import NamedTuple

from gangplan.catalogue.resources import is_accelerator
from gangplan.compiler.compilation import ignore_annotations
from gangplan.kube.quantity import format_resources
from gangplan.schedulers.volcano.compiler.derived_policy import ACCELERATOR_WEIGHT
from gangplan.schedulers.volcano.names import (
    BASE_POLICY,
    SCORING_TYPE,
    SCORING_WEIGHTS,
    TOPOLOGY_MODE,
    TOPOLOGY_TIER,
    VOLCANO_POD_GROUP_KEY,
    VOLCANO_QUEUE_KEY,
    VOLCANO_TASK,
    scheduler_name,
)
from gangplan.source.tree import KeyPath
from gangplan.spec import KubeRay, Placement, Volcano
from gangplan.spec.rules import CONFLICTING_SETTINGS, PREFERRED_LEVEL_IGNORED, UNSUPPORTED_KEY
from gangplan.workloads.kuberay.compiler.draft import Draft
from gangplan.workloads.kuberay.names import PLACEMENT, RAY_PRIORITY_CLASS

_LABELS = ("metadata", "labels")
_ANNOTATIONS = ("metadata", "annotations")
_SCORING_TYPES = {"pack": "MostAllocated", "spread": "LeastAllocated"}


class Bound(NamedTuple):
    """The tier is always written: from v1.14, `hard` without one places a gang anywhere."""

    mode: str
    tier: int


class SubGroup(NamedTuple):
    name: str
    pods: int
    bound: Bound


def place_on_volcano(draft: Draft, queue: str, volcano: Volcano, kuberay: KubeRay) -> None:
    workload, policy = draft.workload, draft.compilation.policy_of(queue)
    draft.after += draft.compilation.objects_of("policies", policy)
    bound = _bound(draft, workload.placement, ("placement",)) if workload.placement else None
    if kuberay.batch_scheduler == "none":
        _join_own_pod_group(draft, queue, policy, bound, _sub_groups(draft, volcano))
    else:
        _label_for_operator(draft, queue, bound, kuberay)
        if policy != BASE_POLICY and volcano.routing == "none":
            message = f"the operator sends {draft.name} to volcano, but queue {queue} is {scheduler_name(policy)}'s"
            fix = "set volcano.routing: admissionPolicy, or run the operator with batchScheduler: none"
            draft.refuse(CONFLICTING_SETTINGS, ("queue",), message, fix)
    if workload.priority_class:
        # The label reaches only the PodGroup, and the pods would keep the default priority.
        for group in draft.shape.groups:
            draft.put_on_pods(
                group, ("spec",), "priorityClassName", workload.priority_class, because=("priorityClass",)
            )
    if workload.scoring:
        _annotate_scoring(draft, _SCORING_TYPES[workload.scoring], volcano)


def _bound(draft: Draft, placement: Placement, at: KeyPath) -> Bound | None:
    if placement.required and placement.preferred:
        message = "Volcano takes a required or a preferred level, not both"
        draft.refuse(UNSUPPORTED_KEY, (*at, "preferred"), message, "remove preferred: the lowest tier is tried first")
    key, name = ("required", placement.required) if placement.required else ("preferred", placement.preferred or "")
    topology = draft.topology(placement, "volcano", at)
    if not topology or not (level := draft.level(topology, name, (*at, key))):
        return None
    if level not in topology.tiered_levels:
        message = f"Volcano cannot hold a gang to one {level.name}: a single host is not a HyperNode"
        draft.refuse(UNSUPPORTED_KEY, (*at, key), message, "choose a coarser level")
        return None
    if key == "preferred":
        message = f"Volcano keeps {draft.name} as close together as it can, but ignores the level {name}"
        fix = f"write required: {name} if the gang must not leave one {name}"
        draft.compilation.report.note(PREFERRED_LEVEL_IGNORED, (*draft.entry, *at, key), message, fix)
    return Bound("hard" if key == "required" else "soft", topology.tier_of(level))


def _label_for_operator(draft: Draft, queue: str, bound: Bound | None, kuberay: KubeRay) -> None:
    draft.put(_LABELS, VOLCANO_QUEUE_KEY, queue, because=("queue",))
    if bound and not kuberay.upstream.has("topology-labels"):
        message = f"{kuberay.upstream} ignores topology labels; they need {kuberay.upstream.needs('topology-labels')}"
        draft.refuse(UNSUPPORTED_KEY, ("placement",), message, "upgrade the operator, or use batchScheduler: none")
    elif bound:
        draft.put(_LABELS, TOPOLOGY_MODE, bound.mode, because=("placement",))
        draft.put(_LABELS, TOPOLOGY_TIER, str(bound.tier), because=("placement",))
    for group, _, at in draft.group_placements():
        message = f"KubeRay's Volcano integration cannot place group {group.name} by itself"
        fix = "run the operator with batchScheduler: none, and gangplan emits a PodGroup that can"
        draft.refuse(UNSUPPORTED_KEY, at, message, fix)


def _sub_groups(draft: Draft, volcano: Volcano) -> list[SubGroup]:
    sub_groups = []
    for group, placement, at in draft.group_placements():
        if not volcano.upstream.has("sub-groups"):
            message = f"placement per group needs {volcano.upstream.needs('sub-groups')}"
            draft.refuse(UNSUPPORTED_KEY, at, message, "upgrade Volcano, or place the whole gang")
        elif bound := _bound(draft, placement, at):
            sub_groups.append(SubGroup(group.name, group.starting_pods(draft.shape.autoscaling), bound))
    return sub_groups


def _join_own_pod_group(draft: Draft, queue: str, policy: str, bound: Bound | None, sub_groups: list[SubGroup]) -> None:
    entry, shape = draft.entry, draft.shape
    origins: dict[KeyPath, KeyPath] = {
        ("spec", "queue"): (*entry, "queue"),
        ("spec", "priorityClassName"): (*entry, "priorityClass"),
        ("spec", "networkTopology"): (*entry, "placement"),
    }
    for index, sub_group in enumerate(sub_groups):
        origins["spec", "subGroupPolicy", index] = (*entry, "groups", sub_group.name)
    # Our PodGroup outlives a RayJob's cluster. With minResources it would go on holding the queue's quota.
    job = draft.resource["spec"]
    outlives_its_pods = job["shutdownAfterJobFinishes"].boolean(False) or job["deletionStrategy"]
    pod_group = draft.compilation.emit(
        "pod-group",
        entry,
        origins=origins,
        after=draft.after,
        name=f"ray-{draft.resource.name}-pg",
        namespace=draft.resource.id.namespace,
        annotations=ignore_annotations(draft.workload.ignore),
        queue=queue,
        priority_class=draft.workload.priority_class or draft.resource.labels[RAY_PRIORITY_CLASS].text,
        members=shape.gang_size,
        resources=None if outlives_its_pods else format_resources(shape.gang_resources),
        bound=bound,
        sub_groups=sub_groups,
    )
    draft.after = [pod_group.id]
    draft.put(_LABELS, VOLCANO_QUEUE_KEY, queue, because=("queue",))
    own_bounds = {sub_group.name: sub_group.bound for sub_group in sub_groups}
    for group in shape.groups:
        draft.put_on_pods(group, ("spec",), "schedulerName", scheduler_name(policy), because=("queue",))
        draft.put_on_pods(group, _LABELS, VOLCANO_QUEUE_KEY, queue, because=("queue",))
        draft.put_on_pods(group, _ANNOTATIONS, VOLCANO_POD_GROUP_KEY, pod_group.id.name, because=("queue",))
        draft.put_on_pods(group, _ANNOTATIONS, VOLCANO_TASK, group.name, because=("queue",))
        bounds = {"gang": bound, "group": own_bounds.get(group.name)}
        if words := ", ".join(f"{scope} {each.mode} tier {each.tier}" for scope, each in bounds.items() if each):
            draft.put_on_pods(group, _ANNOTATIONS, PLACEMENT, words, because=("placement",))


def _annotate_scoring(draft: Draft, scoring_type: str, volcano: Volcano) -> None:
    if not volcano.upstream.has("pod-scoring"):
        message = f"scoring needs {volcano.upstream.needs('pod-scoring')}"
        draft.refuse(UNSUPPORTED_KEY, ("scoring",), message, "upgrade Volcano, or give the queue a policy of its own")
        return
    for group in draft.shape.groups:
        # Without weights the score is 0.
        accelerators = filter(is_accelerator, group.pod_resources)
        weights = json.dumps({"cpu": 1, "memory": 1} | dict.fromkeys(accelerators, ACCELERATOR_WEIGHT), sort_keys=True)
        draft.put_on_pods(group, _ANNOTATIONS, SCORING_TYPE, scoring_type, because=("scoring",))
        draft.put_on_pods(group, _ANNOTATIONS, SCORING_WEIGHTS, weights, because=("scoring",))
