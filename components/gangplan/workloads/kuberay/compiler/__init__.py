"""Ray clusters, given the labels, annotations and scheduler name that their queue and placement need."""

from gangplan.catalogue import product
from gangplan.compiler.compilation import Compilation
from gangplan.findings import did_you_mean
from gangplan.kube.names import is_label_value
from gangplan.schedulers.kai.names import KAI_QUEUE_KEY, KAI_SCHEDULER
from gangplan.schedulers.volcano.names import VOLCANO_QUEUE_KEY
from gangplan.spec import KubeRay, Workload
from gangplan.spec.rules import CONFLICTING_SETTINGS, INVALID_VALUE, MISSING_KEY, UNKNOWN_REFERENCE
from gangplan.workloads.kuberay.compiler.draft import Draft, start_draft
from gangplan.workloads.kuberay.compiler.kai import place_on_kai
from gangplan.workloads.kuberay.compiler.volcano import place_on_volcano
from gangplan.workloads.kuberay.names import RAY_PRIORITY_CLASS

_OPERATOR_SETTINGS: dict[str, str] = {"volcano": "volcano", KAI_SCHEDULER: "kai"}
_QUEUE_LABELS = {"volcano": VOLCANO_QUEUE_KEY, "kai": KAI_QUEUE_KEY}


def compile_ray(compilation: Compilation) -> None:
    spec = compilation.spec
    if spec.ray and not spec.kuberay and compilation.report.is_sound(("kuberay",)):
        message = "ray needs kuberay, since the operator's version and batch scheduler decide what a cluster must carry"
        fix = f"add kuberay: {{version: {product('kuberay').newest.version}, batchScheduler: ...}}"
        compilation.report.note(MISSING_KEY, ("ray",), message, fix)
    kuberay = spec.kuberay or KubeRay(version=str(product("kuberay").newest.version))
    _check_operator(compilation, kuberay)
    for name, workload in sorted(spec.ray.items()):
        if not (draft := start_draft(compilation, name, workload)):
            _check_references(compilation, name, workload)
            continue
        _check_groups(draft)
        _set_priority(draft)
        queue, kind = _choose_queue(draft, kuberay)
        if kind == "volcano" and spec.volcano:
            place_on_volcano(draft, queue, spec.volcano, kuberay)
        elif kind == "kai" and spec.kai:
            place_on_kai(draft, queue, spec.kai, kuberay)
        else:
            compilation.report.damage(draft.entry)
        draft.emit()


def _check_operator(compilation: Compilation, kuberay: KubeRay) -> None:
    path = ("kuberay", "batchScheduler")
    if kuberay.batch_scheduler == KAI_SCHEDULER and not kuberay.upstream.has("kai-batch-scheduler"):
        needed = kuberay.upstream.needs("kai-batch-scheduler")
        message = f"the operator refuses to start with kai-scheduler, which needs {needed}"
        compilation.report.note(INVALID_VALUE, path, message, "use batchScheduler: none, which works with KAI")


def _check_references(compilation: Compilation, name: str, workload: Workload) -> None:
    """What can be said of a workload whose manifest is beyond use."""
    topology = workload.placement.topology if workload.placement else None
    for key, target, known, section in (
        (("queue",), workload.queue, compilation.queue_schedulers, "queues"),
        (("priorityClass",), workload.priority_class, _priority_classes(compilation), "priorityClasses"),
        (("placement", "topology"), topology, compilation.spec.topologies, "topologies"),
    ):
        if target:
            compilation.is_defined(target, known, section, ("ray", name, *key))


def _priority_classes(compilation: Compilation) -> set[str]:
    built_in = [product(each).priority_classes for each in ("kubernetes", *compilation.spec.schedulers)]
    return set(compilation.spec.priority_classes).union(*built_in)


def _check_groups(draft: Draft) -> None:
    known = [group.name for group in draft.shape.groups]
    for name in draft.workload.groups:
        if name not in known:
            message = f"{draft.name} has no group {name}"
            draft.refuse(UNKNOWN_REFERENCE, ("groups", name), message, did_you_mean(name, known))


def _set_priority(draft: Draft) -> None:
    compilation, name = draft.compilation, draft.workload.priority_class
    known = _priority_classes(compilation)
    if name and compilation.is_defined(name, known, "priorityClasses", (*draft.entry, "priorityClass")):
        _check_fits_a_label(draft, name, "priorityClass")
        draft.put(("metadata", "labels"), RAY_PRIORITY_CLASS, name, because=("priorityClass",))
        draft.after += compilation.objects_of("priorityClasses", name)


def _choose_queue(draft: Draft, kuberay: KubeRay) -> tuple[str, str | None]:
    compilation, kinds = draft.compilation, draft.compilation.spec.schedulers
    forced = _OPERATOR_SETTINGS.get(kuberay.batch_scheduler)
    labelled = (draft.resource.labels[_QUEUE_LABELS[kind]].text for kind in kinds)
    queue = draft.workload.queue or next(filter(None, labelled), "")
    if not queue:
        if len(kinds) > 1 and not forced:
            message = f"{draft.name} needs a queue, since the spec has both schedulers"
            draft.refuse(MISSING_KEY, ("queue",), message, "add queue")
            return "", None
        queue = product(forced if forced and forced in kinds else kinds[0]).queues[0]
    if not compilation.is_defined(queue, compilation.queue_schedulers, "queues", (*draft.entry, "queue")):
        return queue, forced or (kinds[0] if len(kinds) == 1 else None)  # enough to go on looking for mistakes

    kind = compilation.queue_schedulers[queue]
    if kind and forced and kind != forced:
        message = (
            f"queue {queue} is on {product(kind).name}, "
            f"but the operator sends every Ray cluster to {kuberay.batch_scheduler}"
        )
        draft.refuse(CONFLICTING_SETTINGS, ("queue",), message, "run the operator with batchScheduler: none")
    _check_fits_a_label(draft, queue, "queue")
    draft.after += compilation.objects_of("queues", queue)
    return queue, kind


def _check_fits_a_label(draft: Draft, name: str, key: str) -> None:
    if not is_label_value(name):
        draft.refuse(INVALID_VALUE, (key,), f"{name} is too long to be written in a label", "use at most 63 characters")
