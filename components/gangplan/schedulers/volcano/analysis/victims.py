"""What a workload's own settings mean for its eviction."""

from gangplan.catalogue.resources import is_accelerator
from gangplan.kube.field import Field, Resource
from gangplan.kube.go_values import GO_BOOLEANS
from gangplan.schedulers.volcano.names import VOLCANO_PREEMPTABLE
from gangplan.view.cluster import Cluster
from gangplan.view.workload import Workload
from gangplan.view.workloads import pod_groups

_SYSTEM_NAMESPACE = "kube-system"
_SYSTEM_CLASSES = ("system-cluster-critical", "system-node-critical")


def pods_opt_out(workload: Workload) -> bool:
    return bool(workload.roles) and all(opts_out(role.template["metadata"]) for role in workload.roles)


def group_opts_out(cluster: Cluster, workload: Workload) -> bool:
    """Only the gang actions ask the PodGroup."""
    return opts_out((workload.pod_group or Resource(pod_groups(cluster)[workload].body)).metadata)


def shields_of(cluster: Cluster, workload: Workload) -> dict[str, str]:
    """Those of the catalogue's shields that cover all its pods, each with the reason."""
    shields = {}
    may_grow = workload.kind.is_elastic(workload.resource)
    if workload.roles and not may_grow and sum(role.count for role in workload.roles) <= _minimum(cluster, workload):
        shields["gang-minimum"] = "the gang plugin spares a job's minimum, and it has no other pods"
    if workload.namespace == _SYSTEM_NAMESPACE:
        shields["system"] = f"the conformance plugin spares the pods of {_SYSTEM_NAMESPACE}"
    return shields


def can_be_stranded(cluster: Cluster, workload: Workload) -> bool:
    """Whether the loss of one pod leaves others idle. A head without GPUs beside a single worker does not count."""
    with_devices = sum(role.count for role in workload.roles if any(map(is_accelerator, role.requests)))
    is_exempt = pods_opt_out(workload) or workload.is_finished or workload.kind.ends_with_a_pod(workload)
    return _minimum(cluster, workload) > 1 and with_devices != 1 and not is_exempt


def _minimum(cluster: Cluster, workload: Workload) -> int:
    group = pod_groups(cluster).get(workload)
    return group.spec["minMember"].integer(0) if group else 0


def is_system(namespace: str, pod_spec: Field) -> bool:
    return namespace == _SYSTEM_NAMESPACE or pod_spec["priorityClassName"].text in _SYSTEM_CLASSES


def opts_out(metadata: Field) -> bool:
    """Volcano takes a value that it cannot read for false."""
    written = metadata["annotations"][VOLCANO_PREEMPTABLE] or metadata["labels"][VOLCANO_PREEMPTABLE]
    return bool(written) and not GO_BOOLEANS.get(written.text)
