"""The namespaces that may submit to a queue."""

from gangplan.findings import Severity, listing
from gangplan.rules import sources
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.rules.workloads.findings import title
from gangplan.view.cluster import Cluster
from gangplan.view.namespaces import NAMESPACES_KEY, namespaces_excluding, namespaces_of
from gangplan.view.scheduler import SchedulerView
from gangplan.view.workloads import workloads


@rule(
    "workload-namespace-not-admitted",
    Severity.ERROR,
    summary="A workload is in a namespace that is not among its queue's namespaces.",
    reason="Neither scheduler asks who submits, so it uses another team's share, unless the spec has the API server "
    "refuse it. For a manifest that names no namespace, or a workload that runs already, this is a warning.",
    sources=sources.QUEUE_TYPES,
)
def workload_namespace_not_admitted(cluster: Cluster) -> Findings:
    for workload in workloads(cluster):
        if (admitted := namespaces_excluding(cluster, workload)) is None or workload.is_finished:
            continue
        is_open = bool(admitted) and not workload.resource.id.namespace
        where = "names no namespace" if is_open else f"is in namespace {workload.namespace}"
        whom = f"only {listing(admitted)}" if admitted else "no namespace"
        message = f"{title(workload)} {where}, but its queue {workload.queue.text} admits {whom}"
        fix = (
            "set metadata.namespace to one that it admits, or name another queue" if admitted else "name another queue"
        )
        yield FindingAt(workload.queue, message, fix, Severity.WARNING if is_open or workload.is_running else None)


@rule(
    "queue-namespaces-not-inherited",
    Severity.WARNING,
    summary="A queue has namespaces, and a queue below it has none.",
    reason="Only the namespaces of the queue that a workload names count, so anyone can use the parent's share "
    "through that child.",
    sources=sources.QUEUE_TYPES,
)
def queue_namespaces_not_inherited(cluster: Cluster) -> Findings:
    for tree in (each.queues(cluster) for each in SchedulerView.registered().values()):
        for name, queue in tree.queues.items():
            if namespaces_of(queue.resource) is None:
                continue
            if open_to_all := [each.name for each in tree.children(name) if namespaces_of(each.resource) is None]:
                message = f"queue {name} has namespaces, but anyone may submit to {listing(open_to_all)} below it"
                yield FindingAt(queue.resource.annotations[NAMESPACES_KEY], message, "give those namespaces too")
