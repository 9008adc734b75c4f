"""Workloads that KAI's queues do not let in."""

from gangplan.findings import Severity
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.rules.workloads.findings import obstacles, title
from gangplan.rules.workloads.keys import stray_keys
from gangplan.schedulers.kai.names import KAI_POD_GROUP_KEY
from gangplan.schedulers.kai.rules.sources import KAI_GROUPER_GO
from gangplan.schedulers.kai.view.integration import on_kai
from gangplan.schedulers.kai.view.labels import kai_queue_key
from gangplan.schedulers.kai.view.queues import kai_queues
from gangplan.view.cluster import Cluster
from gangplan.view.obstacles import Cause
from gangplan.view.workload import is_implied
from gangplan.view.workloads import workloads


@rule(
    "workload-queue-unnamed",
    Severity.WARNING,
    summary="On KAI, a workload has no queue label, and falls into a queue that is not in the input.",
    reason="Without the label KAI takes the queue from a label named project, and else uses default-queue.",
    sources=[KAI_GROUPER_GO],
)
def workload_queue_unnamed(cluster: Cluster) -> Findings:
    queues, key = kai_queues(cluster).queues, kai_queue_key(cluster)
    for workload in workloads(cluster):
        name = workload.queue.text
        if workload.scheduler != "kai" or not name or name in queues or ("Queue", name) in cluster.external:
            continue
        by_project = not on_kai(cluster, workload).names_its_queue()
        is_attempted = workload.resource.labels[key] or key in stray_keys(cluster, workload)
        relies_on_own_group = any(role.annotations[KAI_POD_GROUP_KEY].text for role in workload.roles)
        if (by_project or (queues and is_implied(workload.queue))) and not (is_attempted or relies_on_own_group):
            why = "after its project label" if by_project else "by default"
            message = f"{title(workload)} has no {key} label, so it goes to queue {name}, {why}"
            yield FindingAt(workload.queue, message, f"add the label {key}")


@rule(
    "workload-in-other-node-pool",
    Severity.ERROR,
    summary="On KAI, a workload and its queue are in different node pools.",
    reason="A shard sees only the queues and PodGroups with its label, and a PodGroup takes that label from its "
    "workload, never from its queue.",
    sources=["kai:pkg/podgrouper/pod_controller.go", "kai:pkg/scheduler/conf/scheduler_conf.go"],
)
def workload_in_other_node_pool(cluster: Cluster) -> Findings:
    return obstacles(cluster, Cause.NODE_POOL)


@rule(
    "non-preemptible-above-quota",
    Severity.ERROR,
    summary="On KAI, a non-preemptible gang needs more than the quota of its queue or of an ancestor.",
    reason="Only preemptible work may go over quota. A priority of 100 or more makes work non-preemptible, and a "
    "Deployment gets the class inference, 125, by default.",
    sources=[
        "kai:pkg/scheduler/plugins/proportion/capacity_policy/quota_check.go",
        "kai:pkg/common/podgroup/preemptible.go",
    ],
)
def non_preemptible_above_quota(cluster: Cluster) -> Findings:
    return obstacles(cluster, Cause.ABOVE_QUOTA)
