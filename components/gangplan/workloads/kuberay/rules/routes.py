"""Ray pods, and topology keys, that do not reach the scheduler that they are meant for."""

from gangplan.findings import Severity
from gangplan.rules.engine import FindingAt, Findings, case_of, rule
from gangplan.rules.scheduler_names import mistyped_schedulers, scheduler_name_unknown
from gangplan.rules.workloads.findings import title, unread
from gangplan.rules.workloads.keys import is_attempted
from gangplan.rules.workloads.unread import TOPOLOGY_REQUEST_DROPPED
from gangplan.schedulers.kai.names import KAI_SCHEDULER
from gangplan.schedulers.kai.view.installation import kai_config
from gangplan.schedulers.volcano.analysis.routes import misrouted
from gangplan.schedulers.volcano.names import BASE_SCHEDULER, TOPOLOGY_MODE, VOLCANO_TOPOLOGY_KEYS
from gangplan.schedulers.volcano.view.deployments import schedulers
from gangplan.view.cluster import Cluster
from gangplan.view.places import among
from gangplan.workloads.kuberay.rules.sources import RAY_VOLCANO_GO
from gangplan.workloads.kuberay.view.operator import batch_scheduler_for, batch_scheduler_of, ray_workloads


@rule(
    "ray-not-routed-to-policy",
    Severity.ERROR,
    summary="A Ray object is in a queue with its own policy, and nothing sends its pods to that policy's scheduler.",
    reason="KubeRay sets schedulerName to volcano on every pod. Only a mutating admission step can change that.",
    sources=[RAY_VOLCANO_GO],
)
def ray_not_routed_to_policy(cluster: Cluster) -> Findings:
    running = {name for each in schedulers(cluster) for name in each.names}
    for workload, _ in ray_workloads(cluster):
        for _, wanted in misrouted(cluster, workload) if batch_scheduler_for(cluster, workload) == "volcano" else ():
            if wanted != BASE_SCHEDULER and wanted in running:
                message = (
                    f"KubeRay sends {title(workload)} to volcano, but queue {workload.queue.text} is served by {wanted}"
                )
                fix = "add an admission policy that reroutes its pods (volcano.routing: admissionPolicy in a spec)"
                yield FindingAt(workload.queue, message, fix)


@rule(
    "kai-renamed-under-kuberay",
    Severity.ERROR,
    summary="KAI has another scheduler name than the one that KubeRay gives its pods.",
    reason=f"With KAI as its batch scheduler, KubeRay writes {KAI_SCHEDULER} into every pod, and nothing "
    "schedules them.",
    sources=["kuberay:ray-operator/controllers/ray/batchscheduler/kai-scheduler/kai_scheduler.go"],
)
def renamed_under_kuberay(cluster: Cluster) -> Findings:
    if batch_scheduler_of(cluster) == KAI_SCHEDULER and (config := kai_config(cluster)):
        name = config["spec"]["global"]["schedulerName"]
        if name.text not in ("", KAI_SCHEDULER):
            message = f"KAI answers to {name.text}, but KubeRay sends every pod to {KAI_SCHEDULER}"
            yield FindingAt(name, message, "keep the default name, or run KubeRay without a batch scheduler")


@case_of(scheduler_name_unknown.rule)
def ray_scheduler_unknown(cluster: Cluster) -> Findings:
    rays = ray_workloads(cluster) if batch_scheduler_of(cluster) in (None, "none") else ()
    return mistyped_schedulers(cluster, (role.spec["schedulerName"] for workload, _ in rays for role in workload.roles))


@case_of(TOPOLOGY_REQUEST_DROPPED)
def ray_topology_labels_dropped(cluster: Cluster) -> Findings:
    kuberay = cluster.releases["kuberay"]
    for workload, _ in ray_workloads(cluster):
        if workload.scheduler == batch_scheduler_for(cluster, workload) == "volcano":
            labels = among(workload.labels, VOLCANO_TOPOLOGY_KEYS)
            if not kuberay.has("topology-labels"):
                yield from unread(
                    workload, labels, f"that needs {kuberay.needs('topology-labels')}", "upgrade the operator"
                )
            elif labels and not is_attempted(cluster, workload, workload.labels[TOPOLOGY_MODE]):
                yield from unread(
                    workload, labels, "the tier is read only beside a mode", f"add the label {TOPOLOGY_MODE}: hard"
                )
