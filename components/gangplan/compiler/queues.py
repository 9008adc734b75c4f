"""The queue tree, parents first."""

from gangplan.catalogue import product
from gangplan.compiler.compilation import Compilation
from gangplan.compiler.namespaces import with_namespaces_noted
from gangplan.compiler.scheduler import SchedulerCompiler
from gangplan.spec import Queue
from gangplan.spec.rules import CONFLICTING_SETTINGS, MISSING_KEY


def compile_queues(compilation: Compilation) -> None:
    compilers = {name: each.queue_compiler(compilation) for name, each in SchedulerCompiler.registered().items()}
    for name, above in sorted(compilation.queue_ancestors.items(), key=lambda item: (len(item[1]), item[0])):
        queue, scheduler, entry = compilation.spec.queues[name], compilation.queue_schedulers[name], ("queues", name)
        if scheduler is None:
            if not above:  # the queues below will follow this one
                message = f"queue {name} needs a scheduler, since the spec has both"
                fix = f"add scheduler: {' or '.join(compilation.spec.schedulers)}"
                compilation.report.add(MISSING_KEY, (*entry, "scheduler"), message, fix)
            compilation.report.damage(entry)
            continue
        if not compilation.has_scheduler(scheduler, (*entry, "scheduler")):
            continue
        _check_parent(compilation, name, queue, scheduler)
        compilers[scheduler](name, with_namespaces_noted(compilation, name, queue))


def _check_parent(compilation: Compilation, name: str, queue: Queue, scheduler: str) -> None:
    path = ("queues", name, "parent")
    if not queue.parent or not compilation.is_defined(queue.parent, compilation.queue_schedulers, "queues", path):
        return
    if (parents_scheduler := compilation.queue_schedulers[queue.parent]) and parents_scheduler != scheduler:
        own, other = product(scheduler).name, product(parents_scheduler).name
        message = f"queue {name} is on {own}, but its parent {queue.parent} is on {other}"
        compilation.report.add(CONFLICTING_SETTINGS, path, message, f"choose a parent on {own}")
