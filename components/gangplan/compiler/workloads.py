"""Workloads, given the labels, annotations and scheduler name that their queue and placement need."""

from itertools import chain

from gangplan.catalogue import product
from gangplan.compiler.compilation import Compilation
from gangplan.compiler.draft import ANNOTATIONS, LABELS, Draft
from gangplan.compiler.extra_objects import has_maps_at, read_manifest
from gangplan.compiler.scheduler import SchedulerCompiler
from gangplan.compiler.workload_kind import KindCompiler, placeable_kinds, placed_through
from gangplan.findings import did_you_mean
from gangplan.kube.field import Resource
from gangplan.kube.kinds import GroupKind
from gangplan.kube.objects import ObjectId
from gangplan.registry import WORKLOAD_SECTIONS
from gangplan.source.tree import KeyPath, dotted
from gangplan.spec import Workload
from gangplan.spec.rules import CONFLICTING_SETTINGS, INVALID_VALUE, MISSING_KEY, UNKNOWN_REFERENCE
from gangplan.view.workload_kind import workload_kinds


def compile_workloads(compilation: Compilation) -> None:
    for kind in KindCompiler.registered().values():
        kind.check_operator(compilation)
    sections: dict[str | int, str | int] = {}
    # By name, so that an entry keeps its place when it moves to another section.
    for entry, workload in sorted(compilation.spec.placed_workloads.items(), key=lambda item: item[0][::-1]):
        section, name = entry
        if (first := sections.setdefault(name, section)) != section:
            message = f"{name} is in both {first} and {section}"
            compilation.report.add(CONFLICTING_SETTINGS, entry, message, "remove or rename one of them")
            continue
        if not ((draft := _start_draft(compilation, entry, workload)) and _can_be_added_to(draft)):
            _check_references(compilation, entry, workload)
            continue
        _check_groups(draft)
        _set_priority(draft)
        queue, scheduler = _choose_queue(draft)
        if scheduler and scheduler in compilation.spec.schedulers:
            _place(draft, queue, SchedulerCompiler.registered()[scheduler].as_installed(compilation.spec))
        else:
            compilation.report.damage(entry)
        draft.emit()


def _place(draft: Draft, queue: str, scheduler: SchedulerCompiler) -> None:
    for written in filter(None, draft.kind.written_queues(draft, scheduler)):
        if written.raw != queue:
            draft.put(written.path[:-1], str(written.path[-1]), queue, because=("queue",))
    for name, group in draft.workload.groups.items():
        draft.compilation.refuse_keys_of_others(group, (*draft.entry, "groups", name), [scheduler.name])
    draft.kind.placer(scheduler)(draft, queue).place()


def _start_draft(compilation: Compilation, entry: KeyPath, workload: Workload) -> Draft | None:
    path, name = (*entry, "manifest"), str(entry[-1])
    if not (body := read_manifest(compilation, workload.manifest, path, default_name=name)):
        return None
    group_kind = ObjectId.of(body).group_kind
    if not (kind := placeable_kinds(entry[0]).get(group_kind)):
        key, message, fix = _why_not_placeable(entry, group_kind)
        compilation.report.add(INVALID_VALUE, (*path, key), message, fix)
        return None
    body["metadata"].setdefault("namespace", "default")
    operator = workload_kinds()[group_kind].operator(Resource(body))
    setting = compilation.spec.gang_schedulers.get(operator) if kind.follows_operator else None
    forced = next(
        (each.name for each in SchedulerCompiler.registered().values() if each.scheduler_name == setting), None
    )
    return Draft(compilation, entry, workload, kind, body, kind.roles(body), operator, forced)


def _why_not_placeable(entry: KeyPath, group_kind: GroupKind) -> tuple[str, str, str]:
    """The key at fault, a message and a fix."""
    (section, name), kind, placeable = entry, group_kind[1], placeable_kinds(entry[0])
    if other := next((each for each in WORKLOAD_SECTIONS if group_kind in placeable_kinds(each)), None):
        return "kind", f"{name} is a {kind}, which {section} cannot hold", f"move it to {other}"
    if source := placed_through(group_kind):
        message = f"{name} is a {kind}, which has no queue of its own"
        return "kind", message, f"place each {source[1]} instead, and move the {kind} to extraObjects"
    message = f"{name} is a {kind}, which gangplan cannot place"
    if group_kind in workload_kinds():
        return (
            "kind",
            message,
            "write its queue into the manifest and move it to extraObjects, where it is still checked",
        )
    if groups := [f"{group}/..." if group else "v1" for group, each in placeable if each == kind]:
        return "apiVersion", f"{name} has an apiVersion that no known {kind} has", f"use {' or '.join(groups)}"
    kinds = list(dict.fromkeys(each for _, each in placeable))
    return (
        "kind",
        message,
        did_you_mean(kind, kinds, f"use one of {', '.join(kinds)}; other kinds go under extraObjects"),
    )


def _can_be_added_to(draft: Draft) -> bool:
    maps = [LABELS, ANNOTATIONS]
    for role in draft.roles:
        if not isinstance((template := role.template).raw, dict):
            message = f"{draft.name} has no {dotted(template.path)}"
            draft.report(MISSING_KEY, ("manifest", *template.path), message, "add the pod template")
            return False
        maps += [draft.kind.path_on_pods(role, part) for part in (("metadata",), LABELS, ANNOTATIONS, ("spec",))]
    path = (*draft.entry, "manifest")
    return draft.kind.is_well_formed(draft) and has_maps_at(draft.compilation, draft.body, maps, path)


def _check_references(compilation: Compilation, entry: KeyPath, workload: Workload) -> None:
    """What can be said of a workload whose manifest is beyond use."""
    topology = workload.placement.topology if workload.placement else None
    for key, target, known, section in (
        (("queue",), workload.queue, compilation.queue_schedulers, "queues"),
        (("priorityClass",), workload.priority_class, _priority_classes(compilation), "priorityClasses"),
        (("placement", "topology"), topology, compilation.spec.topologies, "topologies"),
    ):
        if target:
            compilation.is_defined(target, known, section, (*entry, *key))


def _priority_classes(compilation: Compilation) -> set[str]:
    built_in = [product(each).priority_classes for each in ("kubernetes", *compilation.spec.schedulers)]
    return set(compilation.spec.priority_classes).union(*built_in)


def _check_groups(draft: Draft) -> None:
    known = [role.name for role in draft.roles]
    for name in draft.workload.groups:
        if name not in known:
            message = f"{draft.name} has no group {name}"
            draft.report(UNKNOWN_REFERENCE, ("groups", name), message, did_you_mean(name, known))


def _set_priority(draft: Draft) -> None:
    compilation, name = draft.compilation, draft.workload.priority_class
    known = _priority_classes(compilation)
    if name and compilation.is_defined(name, known, "priorityClasses", (*draft.entry, "priorityClass")):
        draft.after += compilation.objects_of("priorityClasses", name)
        if draft.kind.priority_label:
            draft.check_fits_a_label(name, "priorityClass")
            draft.put(LABELS, draft.kind.priority_label, name, because=("priorityClass",))


def _choose_queue(draft: Draft) -> tuple[str, str | None]:
    """The queue, and its scheduler."""
    compilation, schedulers, forced = draft.compilation, draft.compilation.spec.schedulers, draft.forced_scheduler
    installed = (SchedulerCompiler.registered()[each].as_installed(compilation.spec) for each in schedulers)
    written = (draft.kind.written_queues(draft, each) for each in installed)
    queue = draft.workload.queue or next((each.text for each in chain(*written) if each.text), "")
    if not queue:
        if len(schedulers) > 1 and not forced:
            message = f"{draft.name} needs a queue, since the spec has both schedulers"
            draft.report(MISSING_KEY, ("queue",), message, "add queue")
            return "", None
        queue = product(forced if forced and forced in schedulers else schedulers[0]).queues[0]
    if not compilation.is_defined(queue, compilation.queue_schedulers, "queues", (*draft.entry, "queue")):
        return queue, forced or (schedulers[0] if len(schedulers) == 1 else None)  # enough to go on checking

    scheduler = compilation.queue_schedulers[queue]
    if scheduler and forced and scheduler != forced:
        message = (
            f"queue {queue} is on {product(scheduler).name}, "
            f"but the operator sends every {draft.kind.noun} to {compilation.spec.gang_schedulers[draft.operator]}"
        )
        draft.report(CONFLICTING_SETTINGS, ("queue",), message, draft.how_to_free_operator)
    draft.check_fits_a_label(queue, "queue")
    draft.after += compilation.objects_of("queues", queue)
    return queue, scheduler
