"""A queue's namespaces: an annotation for the rules, and if the spec asks for it, a policy for the API server."""

import json

from gangplan.compiler.compilation import Compilation
from gangplan.compiler.scheduler import SchedulerCompiler
from gangplan.spec import Queue
from gangplan.spec.rules import CONFLICTING_SETTINGS, UNSUPPORTED_KEY
from gangplan.view.namespaces import NAMESPACES_KEY, policy_name

ENFORCEMENT = ("kubernetes", "enforceNamespaces")


def with_namespaces_noted(compilation: Compilation, name: str, queue: Queue) -> Queue:
    if NAMESPACES_KEY in queue.annotations:
        path, message = ("queues", name, "annotations", NAMESPACES_KEY), f"{NAMESPACES_KEY} is made from namespaces"
        compilation.report.note(CONFLICTING_SETTINGS, path, message, "write namespaces: [...] on the queue instead")
    if queue.namespaces is None or queue.external:
        return queue
    return queue.model_copy(update={"annotations": queue.annotations | {NAMESPACES_KEY: _joined(queue.namespaces)}})


def compile_enforcement(compilation: Compilation) -> None:
    kubernetes = compilation.spec.kubernetes
    if not kubernetes.enforce_namespaces:
        return
    if not kubernetes.upstream.has("validating-policy"):
        message = f"enforceNamespaces needs {kubernetes.upstream.needs('validating-policy')}"
        compilation.report.add(UNSUPPORTED_KEY, ENFORCEMENT, message, "upgrade, or rely on gangplan check")
        return
    for name in compilation.spec.schedulers:
        queues = sorted(compilation.queues_on(name).items())
        if admitted := {queue: _joined(each.namespaces) for queue, each in queues if each.namespaces is not None}:
            _emit_policy(compilation, SchedulerCompiler.registered()[name].as_installed(compilation.spec), admitted)


def _emit_policy(compilation: Compilation, scheduler: SchedulerCompiler, admitted: dict[str, str]) -> None:
    """JSON strings, and objects of them, are CEL literals too."""
    name, default = policy_name(scheduler.name), json.dumps(scheduler.unnamed_queue)
    first, *others = (f"dyn(object).metadata.?{part}[{json.dumps(key)}]" for part, key in scheduler.pod_queue_keys)
    of_pod = first + "".join(f".or({each})" for each in others)
    is_pod = 'request.resource.resource == "pods"'
    policy = compilation.emit(
        "namespaces-policy",
        ENFORCEMENT,
        name=name,
        holders=scheduler.queue_holders,
        admitted=json.dumps(admitted),
        named=f'string(({is_pod} ? {of_pod} : dyn(object).?spec.?queue).orValue(""))',
        queue=f'variables.named != "" || {is_pod} ? variables.named : {default}',
    )
    compilation.emit("namespaces-binding", ENFORCEMENT, after=[policy.id], name=name)


def _joined(namespaces: list[str]) -> str:
    return ",".join(sorted(set(namespaces)))
