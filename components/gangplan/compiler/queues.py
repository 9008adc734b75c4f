"""The queue tree, parents first. What is particular to a scheduler is in its own module."""

from gangplan.compiler.compilation import Compilation
from gangplan.compiler.kai_queues import KaiQueues
from gangplan.compiler.volcano_queues import compile_volcano_queue
from gangplan.kube.schedulers import SCHEDULER_TITLES, SchedulerKind
from gangplan.spec import Queue
from gangplan.spec.problems import CONFLICTING_SETTINGS, MISSING_KEY


def compile_queues(compilation: Compilation) -> None:
    kai_queues = KaiQueues(compilation)
    for name, above in sorted(compilation.queue_ancestors.items(), key=lambda item: (len(item[1]), item[0])):
        queue, kind, entry = compilation.spec.queues[name], compilation.queue_schedulers[name], ("queues", name)
        if kind is None:
            if not above:  # the queues below will follow this one
                message = f"queue {name} needs a scheduler, since the spec has both"
                compilation.report.add(MISSING_KEY, (*entry, "scheduler"), message, "add scheduler: volcano or kai")
            compilation.report.damage(entry)
            continue
        if not compilation.has_scheduler(kind, (*entry, "scheduler")):
            continue
        _check_parent(compilation, name, queue, kind)
        if kind == "volcano":
            compile_volcano_queue(compilation, name, queue)
        else:
            kai_queues.compile(name, queue)


def _check_parent(compilation: Compilation, name: str, queue: Queue, kind: SchedulerKind) -> None:
    path = ("queues", name, "parent")
    if not queue.parent or not compilation.is_defined(queue.parent, compilation.queue_schedulers, "queues", path):
        return
    if (parents_kind := compilation.queue_schedulers[queue.parent]) and parents_kind != kind:
        own, other = SCHEDULER_TITLES[kind], SCHEDULER_TITLES[parents_kind]
        message = f"queue {name} is on {own}, but its parent {queue.parent} is on {other}"
        compilation.report.add(CONFLICTING_SETTINGS, path, message, f"choose a parent on {own}")
