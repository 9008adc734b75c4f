"""Pods that do not go to the Volcano scheduler of their queue's policy, or that it does not know by their queue."""

from gangplan.findings import Severity
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.rules.workloads.findings import obstacles, title
from gangplan.schedulers.volcano.analysis.queues import volcano_conf
from gangplan.schedulers.volcano.analysis.routes import escapes_node_groups, misrouted
from gangplan.schedulers.volcano.names import BASE_SCHEDULER, VOLCANO_QUEUE_KEY
from gangplan.schedulers.volcano.rules.scope import volcano_workloads
from gangplan.schedulers.volcano.rules.sources import NODEGROUP_GO
from gangplan.schedulers.volcano.view.deployments import schedulers
from gangplan.schedulers.volcano.view.integration import on_volcano
from gangplan.view.cluster import Cluster
from gangplan.view.obstacles import Cause


@rule(
    "scheduler-differs-from-queue",
    Severity.ERROR,
    summary="A workload's pods ask for another scheduler than the one that runs their queue's policy.",
    reason="A pod is placed by the scheduler that it names, under that one's policy. Two schedulers then bind pods "
    "to the same nodes, and can overfill them.",
    sources=["volcano:pkg/scheduler/cache/util.go"],
)
def scheduler_differs_from_queue(cluster: Cluster) -> Findings:
    running = {name for each in schedulers(cluster) for name in each.names}
    for workload in volcano_workloads(cluster):
        if on_volcano(cluster, workload).sets_scheduler_name:
            continue
        for asked, wanted in list(misrouted(cluster, workload))[:1]:
            # Without its scheduler in the input, the queue may be served under any name, or be routed.
            if wanted in running or BASE_SCHEDULER not in (asked.text, wanted):
                asks = f"{title(workload)} asks for {asked.text or 'the default scheduler'}"
                message = f"{asks}, but queue {workload.queue.text} is served by {wanted}"
                yield FindingAt(asked, message, f"set schedulerName: {wanted}")


@rule(
    "pods-get-no-pod-group",
    Severity.ERROR,
    summary="Plain pods ask for a Volcano scheduler that the controller makes no PodGroups for.",
    reason="The controller makes a PodGroup only for pods with one of its own --scheduler-name values, "
    "and Volcano schedules no pod without one.",
    sources=["volcano:pkg/controllers/podgroup/pg_controller.go"],
)
def pods_get_no_pod_group(cluster: Cluster) -> Findings:
    return obstacles(cluster, Cause.NO_POD_GROUP)


@rule(
    "pods-escape-node-groups",
    Severity.WARNING,
    summary="On Volcano v1.12, pods that do not name their queue may run in any node group.",
    reason="That release's nodegroup plugin takes the queue from the pod, not from its PodGroup, "
    "and passes a pod that names none.",
    sources=[NODEGROUP_GO],
)
def pods_escape_node_groups(cluster: Cluster) -> Findings:
    volcano = cluster.releases["volcano"]
    for workload in volcano_workloads(cluster):
        conf = volcano_conf(cluster, workload)
        if conf and conf.provides("nodegroup", "Predicate") and escapes_node_groups(cluster, workload):
            message = f"the pods of {title(workload)} name no queue, so {volcano} lets them into every node group"
            where = on_volcano(cluster, workload).queue_label_place
            yield FindingAt(workload.queue, message, f"add {VOLCANO_QUEUE_KEY} to {where}, or upgrade Volcano")
