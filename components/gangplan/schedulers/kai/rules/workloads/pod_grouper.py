"""Pods that KAI's pod-grouper groups against their author's wish, or leaves with no group."""

from gangplan.findings import Severity
from gangplan.rules.engine import FindingAt, Findings, case_of, rule
from gangplan.rules.workloads.findings import title
from gangplan.rules.workloads.operators import POD_GROUP_OVERWRITTEN
from gangplan.schedulers.kai.names import KAI_POD_GROUP_KEY, KAI_SKIP_GROUPER
from gangplan.schedulers.kai.rules.sources import KAI_POD_CONTROLLER_GO
from gangplan.schedulers.kai.view.integration import left_without_group
from gangplan.schedulers.kai.view.labels import SKIP_GROUPER, skips_pod_grouper
from gangplan.view.cluster import Cluster
from gangplan.view.workloads import workloads


@case_of(POD_GROUP_OVERWRITTEN)
def pod_group_overwritten(cluster: Cluster) -> Findings:
    kai = cluster.releases["kai"]
    for workload in workloads(cluster):
        if workload.scheduler != "kai" or workload.joins:
            continue
        grouped = (each for each in workload.roles if not skips_pod_grouper(cluster, workload.resource, each))
        names = (each.annotations[KAI_POD_GROUP_KEY] for each in grouped)
        if name := next((each for each in names if each.text), None):
            message = f"{title(workload)} names PodGroup {name.text}, but the pod-grouper overwrites that with its own"
            if kai.has("skip-podgrouper"):
                yield FindingAt(name, message, f"add {SKIP_GROUPER} to the {workload.resource.id.kind}'s annotations")
            else:
                fix = f"run {kai.needs('skip-podgrouper')} with {SKIP_GROUPER}, or remove {KAI_POD_GROUP_KEY}"
                yield FindingAt(name, f"{message}; {kai} has no {KAI_SKIP_GROUPER}", fix)


@rule(
    "pod-grouper-skipped-without-group",
    Severity.ERROR,
    summary="On KAI, pods skip the pod-grouper and name no PodGroup.",
    reason="Nothing makes a PodGroup for them, and KAI schedules no pod without one.",
    sources=[KAI_POD_CONTROLLER_GO],
)
def pod_grouper_skipped_without_group(cluster: Cluster) -> Findings:
    for workload in workloads(cluster):
        for role in left_without_group(cluster, workload)[:1]:
            at = role.annotations[KAI_SKIP_GROUPER] or workload.resource.annotations[KAI_SKIP_GROUPER]
            message = f"{title(workload)} skips the pod-grouper, but the pods of {role.name} name no PodGroup"
            fix = f"give them the annotation {KAI_POD_GROUP_KEY}, or remove {KAI_SKIP_GROUPER}"
            yield FindingAt(at, message, fix)
