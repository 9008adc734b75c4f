"""What a workload names and its cluster is known to lack. Only a spec that it is submitted to can tell."""

from gangplan.catalogue import product
from gangplan.view.cluster import Cluster
from gangplan.view.obstacles import Cause, Obstacle, Obstacles
from gangplan.view.priority_classes import priority_classes
from gangplan.view.scheduler import SchedulerView
from gangplan.view.workload import Workload, first_set


def lacking(cluster: Cluster, workload: Workload) -> Obstacles:
    if not (cluster.submitted_to and workload.scheduler):
        return
    views, upstream, queue = SchedulerView.registered(), product(workload.scheduler), workload.queue
    if workload.scheduler not in cluster.submitted_to:
        at = first_set((role.spec["schedulerName"] for role in workload.roles), workload.resource.metadata["name"])
        there = " or ".join(views[name].scheduler_names(cluster)[0] for name in sorted(cluster.submitted_to))
        reason = f"is sent to {upstream.name}, which the spec does not have"
        yield Obstacle(Cause.NO_SCHEDULER, at, reason, f"send it to {there}")
        return
    is_defined = queue.text in views[workload.scheduler].queues(cluster).queues or queue.text in upstream.queues
    if queue.text and not (is_defined or ("Queue", queue.text) in cluster.external):
        reason = f"is in queue {queue.text}, which the spec does not have on {upstream.name}"
        yield Obstacle(Cause.ELSEWHERE, queue, reason, "use another queue")
    for name in (role.spec["priorityClassName"] for role in workload.roles if role.count):
        if name.text and not (
            name.text in priority_classes(cluster) or ("PriorityClass", name.text) in cluster.external
        ):
            reason = f"has pods of priority class {name.text}, which the spec does not have"
            yield Obstacle(Cause.ELSEWHERE, name, reason, "use another class")
            return
