"""Pods that do not reach the Volcano scheduler of their queue's policy, or that it does not know by their queue."""

from gangplan.analysis.fit.routes import escapes_node_groups, misrouted
from gangplan.analysis.fit.volcano_queues import volcano_conf
from gangplan.analysis.obstacles import Cause
from gangplan.findings import Severity
from gangplan.kube import keys
from gangplan.kube.schedulers import BASE_SCHEDULER
from gangplan.rules.engine import Fault, Faults, rule
from gangplan.rules.workloads import sources
from gangplan.rules.workloads.faults import obstacles, title
from gangplan.view.cluster import Cluster
from gangplan.view.schedulers import schedulers
from gangplan.view.workloads import workloads


@rule(
    "scheduler-differs-from-queue",
    Severity.ERROR,
    summary="A workload's pods ask for another scheduler than the one that runs their queue's policy.",
    reason="A pod is placed by the scheduler that it names, under that one's policy. Two schedulers then bind pods "
    "to the same nodes, and can overfill them.",
    sources=["volcano:pkg/scheduler/cache/util.go"],
)
def scheduler_differs_from_queue(cluster: Cluster) -> Faults:
    running = {name for each in schedulers(cluster) for name in each.names}
    for workload in workloads(cluster):
        if workload.operator == "volcano":
            continue
        for asked, wanted in list(misrouted(cluster, workload))[:1]:
            # Without its scheduler in the input, the queue may be served under any name, or be routed.
            if wanted in running or BASE_SCHEDULER not in (asked.text, wanted):
                message = (
                    f"{title(workload)} asks for {asked.text or 'the default scheduler'}, "
                    f"but queue {workload.queue.text} is served by {wanted}"
                )
                yield Fault(asked, message, f"set schedulerName: {wanted}")


@rule(
    "ray-not-routed-to-policy",
    Severity.ERROR,
    summary="A Ray object is in a queue with its own policy, and nothing sends its pods to that policy's scheduler.",
    reason="KubeRay sets schedulerName to volcano on every pod. Only a mutating admission step can change that.",
    sources=[sources.RAY_VOLCANO],
)
def ray_not_routed_to_policy(cluster: Cluster) -> Faults:
    running = {name for each in schedulers(cluster) for name in each.names}
    for workload in workloads(cluster):
        for _, wanted in misrouted(cluster, workload) if workload.operator == "volcano" else ():
            if wanted != BASE_SCHEDULER and wanted in running:
                message = (
                    f"KubeRay sends {title(workload)} to volcano, but queue {workload.queue.text} is served by {wanted}"
                )
                fix = "add an admission policy that reroutes its pods (volcano.routing: admissionPolicy in a spec)"
                yield Fault(workload.queue, message, fix)


@rule(
    "pods-get-no-pod-group",
    Severity.ERROR,
    summary="Plain pods ask for a Volcano scheduler that the controller makes no PodGroups for.",
    reason="The controller makes a PodGroup only for pods with one of its own --scheduler-name values, "
    "and Volcano schedules no pod without one.",
    sources=["volcano:pkg/controllers/podgroup/pg_controller.go"],
)
def pods_get_no_pod_group(cluster: Cluster) -> Faults:
    return obstacles(cluster, Cause.NO_POD_GROUP)


@rule(
    "pods-escape-node-groups",
    Severity.WARNING,
    summary="On Volcano v1.12, pods that do not name their queue may run in any node group.",
    reason="That release's nodegroup plugin takes the queue from the pod, not from its PodGroup, "
    "and passes a pod that names none.",
    sources=["volcano:pkg/scheduler/plugins/nodegroup/nodegroup.go"],
)
def pods_escape_node_groups(cluster: Cluster) -> Faults:
    for workload in workloads(cluster):
        conf = volcano_conf(cluster, workload) if workload.scheduler == "volcano" else None
        if conf and conf.provides("nodegroup", "Predicate") and escapes_node_groups(cluster, workload):
            message = (
                f"the pods of {title(workload)} name no queue, so {cluster.volcano} lets them into every node group"
            )
            where = "its labels" if workload.operator == "volcano" else "the labels of its pods"
            yield Fault(workload.queue, message, f"add {keys.VOLCANO_QUEUE} to {where}, or upgrade Volcano")
