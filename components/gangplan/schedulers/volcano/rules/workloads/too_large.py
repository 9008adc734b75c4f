"""PodGroups that declare more than the nodes have."""

from decimal import Decimal
from itertools import islice

from gangplan.catalogue.resources import is_shared_device
from gangplan.findings import Severity
from gangplan.kube.quantity import format_quantity
from gangplan.rules.engine import FindingAt, Findings, case_of
from gangplan.rules.workloads.findings import is_open, title
from gangplan.rules.workloads.too_large import gang_above_nodes
from gangplan.schedulers.volcano.analysis.admission import admission
from gangplan.schedulers.volcano.analysis.queues import volcano_conf
from gangplan.schedulers.volcano.rules.scope import volcano_workloads
from gangplan.view.cluster import Cluster
from gangplan.view.node_sets import all_nodes, may_grow
from gangplan.view.words import amount_of
from gangplan.view.workload import Workload

_NOT_ON_NODES = ("count/", "limits.", "requests.")


@case_of(gang_above_nodes.rule)
def min_resources_above_nodes(cluster: Cluster) -> Findings:
    for workload in volcano_workloads(cluster) if cluster.nodes else ():
        if workload.pod_group is workload.resource and is_open(cluster, workload):
            yield from islice(_declared_above_nodes(cluster, workload), 1)


def _declared_above_nodes(cluster: Cluster, workload: Workload) -> Findings:
    conf, capacity = volcano_conf(cluster, workload), all_nodes(cluster).capacity
    gates = {use.name for use in admission(conf).asked} if conf else set()
    declared = workload.resource["spec"]["minResources"]
    for name, amount in sorted(declared.resources.items()) if gates or conf is None else ():
        is_device = "/" in name and not name.startswith(_NOT_ON_NODES) and not is_shared_device(name)
        if (name in capacity or is_device) and amount > (most := capacity.get(name, Decimal(0))):
            needs, has = amount_of(name, amount), format_quantity(name, most)
            message = f"{title(workload)} has {needs} under minResources; the nodes have {has}"
            is_certain = "proportion" in gates and name in capacity and not may_grow(cluster)
            severity = None if is_certain else Severity.WARNING
            yield FindingAt(declared[name], message, "lower minResources, or add nodes", severity)
