"""Gangs that wait for something that never comes."""

from gangplan.findings import Rule, Severity, counted
from gangplan.rules import sources
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.rules.workloads.findings import obstacles, title
from gangplan.view.cluster import Cluster
from gangplan.view.obstacles import Cause
from gangplan.view.origins import is_from_server
from gangplan.view.workloads import workloads

GANG_WAITS_FOR_ITSELF = Rule(
    "gang-waits-for-itself",
    Severity.ERROR,
    "A gang counts pods that are created only after others of it are scheduled or ready.",
    "No pod of a gang is bound until its whole minimum exists, and the operator holds some of them back until the "
    "first are bound. Each waits for the other for ever.",
    sources.GANG_WAITS_FOR_ITSELF,
)
"""Each kind has its own cases, which it finds in `WorkloadKind.obstacles`."""


@rule(
    "gang-waits-for-missing-pods",
    Severity.ERROR,
    summary="A gang needs more pods than are created for it.",
    reason="A gang starts only when its minimum is there. KAI counts a suspended Ray group, and replicas above "
    "maxReplicas, though KubeRay creates no pods for them. For a PodGroup whose other pods may be outside "
    "the input, this is a warning.",
    sources=sources.GANG_WAITS_FOR_MISSING_PODS,
)
def gang_waits_for_missing_pods(cluster: Cluster) -> Findings:
    yield from obstacles(cluster, Cause.PODS_MISSING)
    for workload in workloads(cluster):
        group, created = workload.pod_group, sum(each.count for each in workload.roles)
        if group is workload.resource and not is_from_server(group):
            size = group["spec"]["minMember"]
            if 0 < created < size.integer(0):
                message = (
                    f"{title(workload)} has minMember {size.text}, but the input gives it {counted(created, 'pod')}"
                )
                yield FindingAt(
                    size, message, f"add pods that name it, or lower minMember to {created}", Severity.WARNING
                )


@rule(
    "workload-queue-closed-or-parent",
    Severity.ERROR,
    summary="A workload is in a closed queue, in one that has children, or in one that its KAI shard ignores.",
    reason="KAI and hierarchical capacity schedule only from leaves, and Volcano refuses a Job in any other queue. A "
    "closed queue admits nothing.",
    sources=sources.WORKLOAD_QUEUE_CLOSED_OR_PARENT,
)
def queue_closed_or_parent(cluster: Cluster) -> Findings:
    return obstacles(cluster, Cause.QUEUE_UNUSABLE)
