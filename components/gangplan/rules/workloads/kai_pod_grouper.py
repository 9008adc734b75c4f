"""Pods that KAI's pod-grouper groups against their author's wish, or leaves with no group."""

from gangplan.analysis.pod_groups.kai import left_without_group
from gangplan.findings import Severity
from gangplan.kube import keys
from gangplan.rules.engine import Fault, Faults, rule
from gangplan.rules.workloads import sources
from gangplan.rules.workloads.faults import title
from gangplan.view.cluster import Cluster
from gangplan.view.workloads import Workload, workloads
from gangplan.view.workloads.routing import skips_pod_grouper

_SKIP = f'{keys.KAI_SKIP_GROUPER}: "true"'


@rule(
    "pod-group-overwritten",
    Severity.ERROR,
    summary="On KAI, a pod template names a PodGroup, and the pod-grouper replaces it.",
    reason="The pod-grouper makes a PodGroup for every pod that has an owner, and overwrites the annotation. Only "
    f"{keys.KAI_SKIP_GROUPER} stops it, in the releases that have that.",
    sources=[sources.KAI_POD_CONTROLLER],
)
def pod_group_overwritten(cluster: Cluster) -> Faults:
    for workload in workloads(cluster):
        if workload.scheduler != "kai" or workload.joins:
            continue
        grouped = (each for each in workload.pods if not skips_pod_grouper(cluster, workload.resource, each))
        names = (each.annotations[keys.KAI_POD_GROUP] for each in grouped)
        if name := next((each for each in names if each.text), None):
            message = f"{title(workload)} names PodGroup {name.text}, but the pod-grouper overwrites that with its own"
            if cluster.kai.has("skip-podgrouper"):
                yield Fault(name, message, f"add {_SKIP} to the {workload.resource.id.kind}'s annotations")
            else:
                fix = f"run {cluster.kai.needs('skip-podgrouper')} with {_SKIP}, or remove {keys.KAI_POD_GROUP}"
                yield Fault(name, f"{message}; {cluster.kai} has no {keys.KAI_SKIP_GROUPER}", fix)


@rule(
    "pod-grouper-skipped-without-group",
    Severity.ERROR,
    summary="On KAI, pods skip the pod-grouper and name no PodGroup.",
    reason="Nothing makes a PodGroup for them, and KAI schedules no pod without one.",
    sources=[sources.KAI_POD_CONTROLLER],
)
def pod_grouper_skipped_without_group(cluster: Cluster) -> Faults:
    for workload in workloads(cluster):
        for pods in left_without_group(cluster, workload)[:1]:
            at = pods.annotations[keys.KAI_SKIP_GROUPER] or workload.resource.annotations[keys.KAI_SKIP_GROUPER]
            message = f"{title(workload)} skips the pod-grouper, but the pods of {pods.name} name no PodGroup"
            fix = f"give them the annotation {keys.KAI_POD_GROUP}, or remove {keys.KAI_SKIP_GROUPER}"
            yield Fault(at, message, fix)


def how_to_join(cluster: Cluster, workload: Workload, naming: str) -> str:
    """To name a PodGroup is enough only for pods that the pod-grouper leaves alone."""
    resource = workload.resource
    if resource.id.kind == "Pod" or all(skips_pod_grouper(cluster, resource, each) for each in workload.pods):
        return naming
    needs = "" if cluster.kai.has("skip-podgrouper") else f", which needs {cluster.kai.needs('skip-podgrouper')}"
    return f"{naming}, with {_SKIP}{needs}"
