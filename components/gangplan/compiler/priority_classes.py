"""PriorityClasses."""

from gangplan.compiler.compilation import Compilation, ignore_annotations
from gangplan.spec.rules import CONFLICTING_SETTINGS, INVALID_VALUE, MISSING_KEY


def compile_priority_classes(compilation: Compilation) -> None:
    report, global_default = compilation.report, None
    for name, priority in sorted(compilation.spec.priority_classes.items()):
        entry = ("priorityClasses", name)
        if compilation.is_external(priority, entry):
            continue
        if priority.value is None:
            report.add(MISSING_KEY, (*entry, "value"), f"priority class {name} needs a value", "add value")
            continue
        if name.startswith("system-"):
            report.add(INVALID_VALUE, entry, f"{name}: Kubernetes reserves names that start with system-", "rename it")
        if priority.global_default and (global_default := global_default or name) != name:
            message = f"{global_default} and {name} are both the global default"
            report.note(CONFLICTING_SETTINGS, (*entry, "globalDefault"), message, "keep globalDefault on one")
        compilation.emit(
            "priority-class",
            entry,
            origins={(): entry, ("metadata",): entry},
            name=name,
            labels=priority.labels,
            annotations=priority.annotations | ignore_annotations(priority.ignore),
            priority=priority,
        )
