"""The queue tree, parents first. What is particular to a scheduler is in its own module."""

from gangplan.catalogue import product
from gangplan.compiler.compilation import Compilation
from gangplan.schedulers.kai.compiler.queues import KaiQueues
from gangplan.schedulers.volcano.compiler.queues import compile_volcano_queue
from gangplan.spec import Queue
from gangplan.spec.rules import CONFLICTING_SETTINGS, MISSING_KEY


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


def _check_parent(compilation: Compilation, name: str, queue: Queue, kind: str) -> None:
    path = ("queues", name, "parent")
    if not queue.parent or not compilation.is_defined(queue.parent, compilation.queue_schedulers, "queues", path):
        return
    if (parents_kind := compilation.queue_schedulers[queue.parent]) and parents_kind != kind:
        own, other = product(kind).name, product(parents_kind).name
        message = f"queue {name} is on {own}, but its parent {queue.parent} is on {other}"
        compilation.report.add(CONFLICTING_SETTINGS, path, message, f"choose a parent on {own}")
