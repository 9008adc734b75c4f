"""Gangs that would not start on an empty cluster."""

from decimal import Decimal
from itertools import islice

from gangplan.analysis.fit.shapes import SHARED_DEVICES
from gangplan.analysis.fit.volcano_queues import volcano_conf
from gangplan.analysis.fit.words import amount_of
from gangplan.analysis.obstacles import Cause
from gangplan.analysis.voting import admission
from gangplan.findings import Severity
from gangplan.kube.quantity import format_quantity
from gangplan.rules.engine import Fault, Faults, rule
from gangplan.rules.workloads import sources
from gangplan.rules.workloads.faults import is_open, obstacles, title
from gangplan.view.cluster import Cluster
from gangplan.view.node_sets import all_nodes, may_grow
from gangplan.view.workloads import Workload, workloads

_NOT_ON_NODES = ("count/", "limits.", "requests.", SHARED_DEVICES)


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
    "taints it tolerates, and that is large enough. This is a warning where an autoscaler may add one.",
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
    reason="No pod is bound until the whole minimum has found nodes, and enqueue admits no PodGroup whose "
    "minResources is more than the cluster has.",
    sources=["volcano:pkg/scheduler/actions/allocate/allocate.go", "kai:pkg/scheduler/actions/common/allocate.go"],
)
def gang_above_nodes(cluster: Cluster) -> Faults:
    yield from obstacles(cluster, Cause.ABOVE_NODES)
    for workload in workloads(cluster) if cluster.nodes else ():
        if workload.scheduler == "volcano" and workload.pod_group is workload.resource and is_open(cluster, workload):
            yield from islice(_declared_above_nodes(cluster, workload), 1)


def _declared_above_nodes(cluster: Cluster, workload: Workload) -> Faults:
    conf, capacity = volcano_conf(cluster, workload), all_nodes(cluster).capacity
    gates = {use.name for use in admission(conf).asked} if conf else set()
    declared = workload.resource["spec"]["minResources"]
    for name, amount in sorted(declared.resources.items()) if gates or conf is None else ():
        is_listed = name in capacity or ("/" in name and not name.startswith(_NOT_ON_NODES))
        if is_listed and amount > (most := capacity.get(name, Decimal(0))):
            message = (
                f"{title(workload)} has {amount_of(name, amount)} under minResources; "
                f"the nodes have {format_quantity(name, most)}"
            )
            is_certain = "proportion" in gates and name in capacity and not may_grow(cluster)
            yield Fault(
                declared[name], message, "lower minResources, or add nodes", None if is_certain else Severity.WARNING
            )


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
