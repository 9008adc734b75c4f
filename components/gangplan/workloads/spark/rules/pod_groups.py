"""A PodGroup, a gang or a topology that an application does not get."""

from gangplan.findings import Severity
from gangplan.rules.engine import FindingAt, Findings, case_of, rule
from gangplan.rules.workloads.findings import obstacles, title, unread
from gangplan.rules.workloads.incomplete import GANG_WAITS_FOR_ITSELF
from gangplan.rules.workloads.operators import POD_GROUP_OVERWRITTEN
from gangplan.rules.workloads.unread import GANG_SIZE_UNREAD, TOPOLOGY_REQUEST_DROPPED, unread_size
from gangplan.schedulers.kai.names import KAI_MIN_MEMBER, KAI_PLACEMENT_KEYS
from gangplan.schedulers.volcano.names import VOLCANO_MIN_MEMBER, VOLCANO_POD_GROUP_KEY, VOLCANO_TOPOLOGY_KEYS
from gangplan.view.cluster import Cluster
from gangplan.view.places import Places
from gangplan.workloads.spark.rules.applications import VOLCANO_GO, applications, grouped_by_operator
from gangplan.workloads.spark.view import (
    SparkCause,
    operator,
    operators_pod_group,
)

_NAME_ON_BOTH = f"write {VOLCANO_POD_GROUP_KEY} in both spec.driver.annotations and spec.executor.annotations"


@rule(
    "spark-own-pod-group-broken",
    Severity.ERROR,
    summary="On Volcano, a SparkApplication names a PodGroup on its driver alone, or by the name of the operator's.",
    reason="With the key in the driver's annotations, the operator makes no PodGroup and gives the executors "
    "none. When the application ends, it deletes the PodGroup spark-<name>-pg.",
    sources=[VOLCANO_GO],
)
def spark_own_pod_group_broken(cluster: Cluster) -> Findings:
    is_on = operator.is_batch_scheduling_on(cluster)
    for workload in applications(cluster, "volcano"):
        names = {role.name: role.annotations[VOLCANO_POD_GROUP_KEY] for role in workload.roles}
        if not (workload.joins and (name := next(filter(None, names.values()), None))):
            continue
        message = f"{title(workload)} names PodGroup {name.text}"
        is_operators = is_on and operator.batch_scheduler(cluster, workload.resource) == "volcano"
        if names.get("driver") and "executor" in names and not names["executor"]:
            yield FindingAt(name, f"{message} only on its driver, so its executors are outside it", _NAME_ON_BOTH)
        elif is_operators and name.text == operators_pod_group(workload.resource):
            yield FindingAt(name, f"{message}, which the operator deletes when a run ends", "give it another name")


@case_of(POD_GROUP_OVERWRITTEN)
def spark_pod_group_overwritten(cluster: Cluster) -> Findings:
    for workload in grouped_by_operator(cluster) if operator.is_batch_scheduling_on(cluster) else ():
        name = next(filter(None, (role.annotations[VOLCANO_POD_GROUP_KEY] for role in workload.roles)), None)
        if name and name.text != operators_pod_group(workload.resource):
            message = f"{title(workload)} names PodGroup {name.text}, but the operator overwrites that with its own"
            yield FindingAt(name, message, _NAME_ON_BOTH)


@case_of(GANG_WAITS_FOR_ITSELF)
def gang_waits_for_executors(cluster: Cluster) -> Findings:
    return obstacles(cluster, SparkCause.WAITS_FOR_DRIVER)


@case_of(TOPOLOGY_REQUEST_DROPPED)
def spark_topology_dropped(cluster: Cluster) -> Findings:
    for workload in grouped_by_operator(cluster):
        asked = [field for _, key, field in Places.of(workload).written() if key in VOLCANO_TOPOLOGY_KEYS]
        fix = "write a PodGroup with a networkTopology, and name it on both roles"
        yield from unread(workload, asked, "the operator's PodGroup has no topology", fix)
    for workload in (each for each in applications(cluster, "kai") if not each.joins):
        by_key = ([role.annotations[key] for role in workload.roles] for key in KAI_PLACEMENT_KEYS)
        unlike = [next(filter(None, fields)) for fields in by_key if len({each.text for each in fields}) > 1]
        why = "not alike on both roles, and each pod rewrites their one PodGroup"
        yield from unread(workload, unlike, why, "give the driver and the executor the same annotations")


@case_of(GANG_SIZE_UNREAD)
def spark_size_unread(cluster: Cluster) -> Findings:
    for scheduler, key in (("volcano", VOLCANO_MIN_MEMBER), ("kai", KAI_MIN_MEMBER)):
        for workload in applications(cluster, scheduler):
            yield from unread_size(workload, key, "remove it: the driver must run before any executor exists")
