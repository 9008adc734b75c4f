"""Gangs that wait for something that never comes."""

from gangplan.analysis.obstacles import Cause
from gangplan.findings import Severity, counted
from gangplan.rules.engine import Fault, Faults, rule
from gangplan.rules.workloads import sources
from gangplan.rules.workloads.faults import obstacles, title
from gangplan.view.cluster import Cluster
from gangplan.view.origins import is_from_server
from gangplan.view.workloads import workloads


@rule(
    "gang-waits-for-missing-pods",
    Severity.ERROR,
    summary="A gang needs more pods than are created for it.",
    reason="A gang starts only when its minimum is there. KAI counts a suspended Ray group, and replicas above "
    "maxReplicas, though KubeRay creates no pods for them. For a PodGroup whose other pods may be outside "
    "the input, this is a warning.",
    sources=[sources.KAI_RAY_GROUPER, "volcano:pkg/scheduler/plugins/gang/gang.go"],
)
def gang_waits_for_missing_pods(cluster: Cluster) -> Faults:
    yield from obstacles(cluster, Cause.PODS_MISSING)
    for workload in workloads(cluster):
        group, created = workload.pod_group, sum(each.count for each in workload.pods)
        if group is workload.resource and not is_from_server(group):
            size = group["spec"]["minMember"]
            if 0 < created < size.integer(0):
                message = (
                    f"{title(workload)} has minMember {size.text}, but the input gives it {counted(created, 'pod')}"
                )
                yield Fault(size, message, f"add pods that name it, or lower minMember to {created}", Severity.WARNING)


@rule(
    "template-bypasses-scheduler",
    Severity.ERROR,
    summary="Only some templates of a Ray cluster ask for KAI.",
    reason="The PodGroup counts every group, but KAI sees only the pods that name it. Those wait for the others for "
    "good. This is a warning while the operator's batch scheduler is unknown.",
    sources=["kai:pkg/podgrouper/pod_controller.go"],
)
def template_bypasses_scheduler(cluster: Cluster) -> Faults:
    return obstacles(cluster, Cause.PODS_BYPASS_SCHEDULER)


@rule(
    "subgroup-without-label-keys",
    Severity.ERROR,
    summary="A Volcano subGroupPolicy with minSubGroups has no matchLabelKeys.",
    reason="Subgroups are formed from the values of those labels. With a labelSelector alone none is formed, and the "
    "gang waits for it.",
    sources=[sources.VOLCANO_JOB_INFO],
)
def subgroup_without_label_keys(cluster: Cluster) -> Faults:
    return obstacles(cluster, Cause.SUB_GROUP_KEYS)


@rule(
    "workload-queue-closed-or-parent",
    Severity.ERROR,
    summary="A workload is in a closed queue, in one that has children, or in one that its KAI shard ignores.",
    reason="KAI and hierarchical capacity schedule only from leaves, and Volcano refuses a Job in any other queue. A "
    "closed queue admits nothing.",
    sources=[
        "kai:pkg/scheduler/actions/utils/input_jobs.go",
        "volcano:pkg/scheduler/plugins/capacity/capacity.go",
        "volcano:pkg/webhooks/admission/jobs/validate/admit_job.go",
    ],
)
def queue_closed_or_parent(cluster: Cluster) -> Faults:
    return obstacles(cluster, Cause.QUEUE_UNUSABLE)


@rule(
    "workload-in-other-node-pool",
    Severity.ERROR,
    summary="On KAI, a workload and its queue are in different node pools.",
    reason="A shard sees only the queues and PodGroups with its label, and a PodGroup takes that label from its "
    "workload, never from its queue.",
    sources=["kai:pkg/podgrouper/pod_controller.go", "kai:pkg/scheduler/conf/scheduler_conf.go"],
)
def workload_in_other_node_pool(cluster: Cluster) -> Faults:
    return obstacles(cluster, Cause.NODE_POOL)


@rule(
    "topology-level-unusable",
    Severity.ERROR,
    summary="On KAI, a workload names no level of its topology, an unknown one, or two in the wrong order.",
    reason="Levels are free text that only the scheduler compares with the Topology. It leaves the gang pending, even "
    "if the level is only preferred.",
    sources=[sources.KAI_TOPOLOGY],
)
def topology_level_unusable(cluster: Cluster) -> Faults:
    return obstacles(cluster, Cause.LEVEL)
