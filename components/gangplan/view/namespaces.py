"""Who may submit to a queue. Neither scheduler has a field for that, so it is in an annotation of gangplan's own."""

from collections.abc import Sequence

from gangplan.kube.field import Resource
from gangplan.view.cluster import Cluster
from gangplan.view.scheduler import SchedulerView
from gangplan.view.workload import Workload

NAMESPACES_KEY = "queue.gangplan/namespaces"
"""On a Queue, with commas between the names."""


def policy_name(scheduler: str) -> str:
    """Of the ValidatingAdmissionPolicy that enforces them, and of its binding."""
    return f"{scheduler}-queue-namespaces"


def namespaces_of(queue: Resource) -> list[str] | None:
    """None if anyone may submit."""
    written = queue.annotations[NAMESPACES_KEY]
    return written.text.replace(",", " ").split() if written else None


def namespaces_excluding(cluster: Cluster, workload: Workload) -> Sequence[str] | None:
    """Those that its queue admits, if its own is not among them."""
    if not workload.scheduler:
        return None
    queue = SchedulerView.registered()[workload.scheduler].queues(cluster).queues.get(workload.queue.text)
    admitted = namespaces_of(queue.resource) if queue else None
    return None if admitted is None or workload.namespace in admitted else admitted
