"""Gangs that would not start on an empty cluster."""

from gangplan.analysis.obstacles import Cause
from gangplan.findings import Severity
from gangplan.rules.engine import Faults, rule
from gangplan.rules.workloads import sources
from gangplan.rules.workloads.faults import obstacles
from gangplan.view.cluster import Cluster


@rule(
    "gang-above-queue-limit",
    Severity.ERROR,
    summary="A gang needs more than its queue, or an ancestor, may ever hold.",
    reason="A gang starts whole or not at all, so it waits however idle the cluster is. Init containers, sidecars and "
    "Ray's autoscaler count too.",
    sources=[
        "volcano:pkg/scheduler/plugins/proportion/proportion.go",
        "volcano:pkg/scheduler/plugins/capacity/capacity.go",
        "kai:pkg/scheduler/plugins/proportion/capacity_policy/max_allowed_check.go",
    ],
)
def gang_above_queue_limit(cluster: Cluster) -> Faults:
    return obstacles(cluster, Cause.ABOVE_LIMIT)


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
def non_preemptible_above_quota(cluster: Cluster) -> Faults:
    return obstacles(cluster, Cause.ABOVE_QUOTA)


@rule(
    "pod-fits-no-node",
    Severity.ERROR,
    summary="No node in the input can take one of a gang's pods.",
    reason="A pod needs one node that its queue may use, that matches its selector and required affinity, whose "
    "taints it tolerates, and that is large enough.",
    sources=[
        "volcano:pkg/scheduler/plugins/predicates/predicates.go",
        "kai:pkg/scheduler/plugins/predicates/predicates.go",
    ],
)
def pod_fits_no_node(cluster: Cluster) -> Faults:
    return obstacles(cluster, Cause.NO_NODE)


@rule(
    "gang-above-nodes",
    Severity.ERROR,
    summary="The nodes that a gang can use cannot hold all of it at once.",
    reason="No pod is bound until the whole minimum has found nodes.",
    sources=["volcano:pkg/scheduler/actions/allocate/allocate.go", "kai:pkg/scheduler/actions/common/allocate.go"],
)
def gang_above_nodes(cluster: Cluster) -> Faults:
    return obstacles(cluster, Cause.ABOVE_NODES)


@rule(
    "gang-above-domain",
    Severity.ERROR,
    summary="A gang or a subgroup must stay in one domain, and no domain can hold it.",
    reason="A required level is never relaxed. It binds every pod of the gang, the Ray head included, and nodes "
    "outside the topology do not count.",
    sources=[sources.VOLCANO_TOPOLOGY, sources.KAI_TOPOLOGY],
)
def gang_above_domain(cluster: Cluster) -> Faults:
    return obstacles(cluster, Cause.ABOVE_DOMAIN)
