"""Whether the API server keeps a workload out of its queue."""

from collections.abc import Iterator

from gangplan.kube import kinds
from gangplan.view.cluster import Cluster
from gangplan.view.namespaces import namespaces_excluding, policy_name
from gangplan.view.obstacles import Cause, Obstacle, Reason
from gangplan.view.workload import Workload


def refused_namespace(cluster: Cluster, workload: Workload) -> Iterator[Reason]:
    """Without the policy it breaks the queue's rule, and starts all the same."""
    bindings = cluster.of_kind(kinds.VALIDATING_POLICY_BINDING)
    is_enforced = any(each.name == policy_name(str(workload.scheduler)) for each in bindings)
    if not is_enforced or (admitted := namespaces_excluding(cluster, workload)) is None:
        return
    if admitted and not workload.resource.id.namespace:
        yield f"it names no namespace, and queue {workload.queue.text} admits only some"
    else:
        reason = f"is in namespace {workload.namespace}, which queue {workload.queue.text} does not admit"
        yield Obstacle(Cause.ELSEWHERE, workload.queue, reason, "use another queue", is_certain=not workload.is_running)
