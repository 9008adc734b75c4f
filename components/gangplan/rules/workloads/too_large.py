"""Gangs that would not start on an empty cluster."""

from gangplan.findings import Severity
from gangplan.rules import sources
from gangplan.rules.engine import Findings, rule
from gangplan.rules.workloads.findings import obstacles
from gangplan.view.cluster import Cluster
from gangplan.view.obstacles import Cause


@rule(
    "gang-above-queue-limit",
    Severity.ERROR,
    summary="A gang needs more than its queue, or an ancestor, may ever hold.",
    reason="A gang starts whole or not at all, so it waits however idle the cluster is. Init containers, sidecars and "
    "Ray's autoscaler count too.",
    sources=sources.GANG_ABOVE_QUEUE_LIMIT,
)
def gang_above_queue_limit(cluster: Cluster) -> Findings:
    return obstacles(cluster, Cause.ABOVE_LIMIT)


@rule(
    "pod-fits-no-node",
    Severity.ERROR,
    summary="No node in the input can take one of a gang's pods.",
    reason="A pod needs one node that its queue may use, that matches its selector and required affinity, whose "
    "taints it tolerates, and that is large enough. This is a warning where an autoscaler may add one.",
    sources=sources.POD_FITS_NO_NODE,
)
def pod_fits_no_node(cluster: Cluster) -> Findings:
    return obstacles(cluster, Cause.NO_NODE)


@rule(
    "gang-above-nodes",
    Severity.ERROR,
    summary="The nodes that a gang can use cannot hold all of it at once.",
    reason="No pod is bound until the whole minimum has found nodes, and enqueue admits no PodGroup whose "
    "minResources is more than the cluster has.",
    sources=sources.GANG_ABOVE_NODES,
)
def gang_above_nodes(cluster: Cluster) -> Findings:
    return obstacles(cluster, Cause.ABOVE_NODES)


@rule(
    "gang-above-domain",
    Severity.ERROR,
    summary="A gang or a subgroup must stay in one domain, and no domain can hold it.",
    reason="A required level is never relaxed. It binds every pod of the gang, the Ray head included, and nodes "
    "outside the topology do not count.",
    sources=sources.GANG_ABOVE_DOMAIN,
)
def gang_above_domain(cluster: Cluster) -> Findings:
    return obstacles(cluster, Cause.ABOVE_DOMAIN)
