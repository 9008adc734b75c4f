"""Volcano Queues."""

from gangplan.compiler.compilation import Compilation, ignore_annotations
from gangplan.compiler.manifest import Owner
from gangplan.schedulers.volcano.names import BASE_POLICY, MAX_QUEUE_WEIGHT, QUEUE_POLICY
from gangplan.source.tree import KeyPath
from gangplan.spec import NodeGroups, Queue, Spec
from gangplan.spec.amounts import by_resource
from gangplan.spec.rules import CONFLICTING_SETTINGS, INVALID_VALUE, UNSUPPORTED_KEY
from gangplan.spec.values import UNLIMITED

_AFFINITY_LISTS = {
    "required": ("nodeGroupAffinity", "requiredDuringSchedulingIgnoredDuringExecution"),
    "preferred": ("nodeGroupAffinity", "preferredDuringSchedulingIgnoredDuringExecution"),
    "forbidden": ("nodeGroupAntiAffinity", "requiredDuringSchedulingIgnoredDuringExecution"),
    "avoided": ("nodeGroupAntiAffinity", "preferredDuringSchedulingIgnoredDuringExecution"),
}
_SPEC_KEYS: dict[KeyPath, KeyPath] = {
    ("metadata",): (),
    ("metadata", "annotations", QUEUE_POLICY): ("policy",),
    ("spec",): (),
    ("spec", "capability"): ("limit",),
    ("spec", "guarantee", "resource"): ("guarantee",),
    ("spec", "affinity"): ("nodeGroups",),
    **{("spec", "affinity", *path): ("nodeGroups", key) for key, path in _AFFINITY_LISTS.items()},
}


def policy_of(spec: Spec, queue: str) -> str:
    return (queue in spec.queues and spec.queues[queue].policy) or BASE_POLICY


def compile_queue(compilation: Compilation, name: str, queue: Queue) -> None:
    entry = ("queues", name)
    annotations = queue.annotations | _policy_annotation(compilation, entry, queue) | ignore_annotations(queue.ignore)
    if compilation.is_external(queue, entry, may_have=("scheduler", "policy")):
        return
    if name == "root":
        message = "root is Volcano's own queue, and Volcano rewrites or refuses changes to it"
        compilation.report.add(UNSUPPORTED_KEY, entry, message, "give your top queue another name")
        return
    compilation.refuse_keys_of_others(queue, entry, ["volcano"])
    for resource in (resource for resource, amount in by_resource(queue.deserved).items() if amount == UNLIMITED):
        message = f"queue {name}: Volcano has no unlimited share"
        compilation.report.add(UNSUPPORTED_KEY, (*entry, "deserved", resource), message, "write an amount")
    compilation.emit(
        "volcano-queue",
        entry,
        origins={path: entry + key for path, key in _SPEC_KEYS.items()},
        after=compilation.objects_of("queues", queue.parent or ""),
        owner=Owner.UPSTREAM if name == "default" else Owner.GANGPLAN,
        name=name,
        labels=queue.labels,
        annotations=annotations,
        queue=queue,
        weight=_weight(compilation, entry, queue),
        capability={resource: amount for resource, amount in queue.limit.items() if amount != UNLIMITED},
        affinity=queue.node_groups and _affinity(queue.node_groups),
    )


def _policy_annotation(compilation: Compilation, entry: KeyPath, queue: Queue) -> dict[str, str]:
    """Volcano does not read it. It records the link for whoever reads the cluster."""
    if not queue.policy or queue.policy == BASE_POLICY:
        return {}
    compilation.is_defined(queue.policy, {BASE_POLICY, *compilation.spec.policies}, "policies", (*entry, "policy"))
    if queue.annotations.get(QUEUE_POLICY, queue.policy) != queue.policy:
        message = f"the annotation {QUEUE_POLICY} disagrees with policy: {queue.policy}"
        compilation.report.note(CONFLICTING_SETTINGS, (*entry, "annotations", QUEUE_POLICY), message, "remove it")
    return {QUEUE_POLICY: queue.policy}


def _weight(compilation: Compilation, entry: KeyPath, queue: Queue) -> int:
    if (
        not isinstance(queue.weight, dict)
        and queue.weight == int(queue.weight)
        and 1 <= queue.weight <= MAX_QUEUE_WEIGHT
    ):
        return int(queue.weight)
    message = f"queue {entry[1]}: on Volcano a weight is one whole number from 1 to {MAX_QUEUE_WEIGHT}"
    compilation.report.note(INVALID_VALUE, (*entry, "weight"), message, "only the ratios matter: scale the weights")
    return 1


def _affinity(groups: NodeGroups) -> dict[str, dict[str, list[str]]]:
    affinity: dict[str, dict[str, list[str]]] = {}
    for key, (side, strength) in _AFFINITY_LISTS.items():
        if names := getattr(groups, key):
            affinity.setdefault(side, {})[strength] = names
    return affinity
