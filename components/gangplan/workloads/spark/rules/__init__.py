"""What a SparkApplication, or its operator's Deployment, asks for in vain."""

from collections.abc import Iterator

from gangplan.findings import Severity, listing, nearest
from gangplan.rules.engine import FindingAt, Findings, case_of, rule
from gangplan.rules.scheduler_names import DEFAULT_SCHEDULER, bypassing, scheduler_name_missing
from gangplan.rules.workloads.findings import obstacles, title, unread
from gangplan.rules.workloads.incomplete import GANG_WAITS_FOR_ITSELF
from gangplan.rules.workloads.keys import scheduling_key_misplaced
from gangplan.rules.workloads.operators import OPERATOR_GANG_SCHEDULING_OFF, POD_GROUP_OVERWRITTEN
from gangplan.rules.workloads.unread import GANG_SIZE_UNREAD, TOPOLOGY_REQUEST_DROPPED, unread_size
from gangplan.schedulers.kai.names import KAI_MIN_MEMBER, KAI_PLACEMENT_KEYS
from gangplan.schedulers.volcano.names import VOLCANO_MIN_MEMBER, VOLCANO_POD_GROUP_KEY, VOLCANO_TOPOLOGY_KEYS
from gangplan.view.cluster import Cluster
from gangplan.view.places import Places, among
from gangplan.view.scheduler import scheduler_answering
from gangplan.view.workload import Workload
from gangplan.view.workloads import workloads
from gangplan.workloads.spark.view import (
    Spark,
    SparkCause,
    may_have_a_default,
    operator,
    operator_makes_pod_group,
    operators_pod_group,
)
from gangplan.workloads.spark.view.pods import misread_sizes, spark_roles, uncounted_settings

_VOLCANO_GO = "spark:internal/scheduler/volcano/scheduler.go"
_NAME_ON_BOTH = f"write {VOLCANO_POD_GROUP_KEY} in both spec.driver.annotations and spec.executor.annotations"


def _applications(cluster: Cluster, scheduler: str) -> Iterator[Workload]:
    return (each for each in workloads(cluster) if isinstance(each.kind, Spark) and each.scheduler == scheduler)


def _grouped_by_operator(cluster: Cluster) -> Iterator[Workload]:
    return (each for each in _applications(cluster, "volcano") if operator_makes_pod_group(cluster, each.resource))


@rule(
    "spark-operator-flag-unknown",
    Severity.ERROR,
    summary="The Spark operator is given a scheduler flag that it does not have.",
    reason="It prints its usage and exits, so no application runs. Its flags are not named as its chart's values are.",
    sources=["spark:cmd/operator/controller/start.go"],
)
def spark_operator_flag_unknown(cluster: Cluster) -> Findings:
    for flag in operator.misnamed_flags(cluster):
        meant = (
            nearest(flag.name.lower(), (operator.ENABLE, operator.DEFAULT, operator.FURTHER_NAMES)) or operator.ENABLE
        )
        message = f"the Spark operator has no flag {flag.written}, so it exits at start"
        yield FindingAt(flag.at, message, f"did you mean --{meant}?")


@rule(
    "spark-batch-scheduler-unknown",
    Severity.ERROR,
    summary="A SparkApplication's batchScheduler is one that the operator does not know, such as KAI.",
    reason="With batch scheduling on, the operator looks the name up among its own, and fails the submission.",
    sources=["spark:internal/controller/sparkapplication/controller.go"],
)
def spark_batch_scheduler_unknown(cluster: Cluster) -> Findings:
    return obstacles(cluster, SparkCause.BATCH_SCHEDULER)


@rule(
    "spark-min-resources-too-low",
    Severity.WARNING,
    summary="On Volcano, a SparkApplication is admitted without all that its pods need being counted.",
    reason="The operator leaves GPUs and sparkConf out of minResources, and reads memory as a Kubernetes quantity, so "
    "that 512m is half a byte and 4g is nothing. A full queue then admits drivers whose executors have no room.",
    sources=["spark:pkg/util/sparkapplication.go", _VOLCANO_GO],
)
def spark_min_resources_too_low(cluster: Cluster) -> Findings:
    for workload in _grouped_by_operator(cluster):
        spec = workload.resource["spec"]
        stated = spec["batchSchedulerOptions"]["resources"]
        limits = (role.spec["containers"][0]["resources"]["limits"] for role in workload.roles if role.count)
        lost = {name: at for each in limits for name, at in each.entries().items() if "/" in name and not stated[name]}
        for size in () if stated.resources else misread_sizes(workload.resource, workload.roles):
            lost[f"the {size.path[-2]}'s {size.path[-1]} of {size.text}"] = size
        for setting in () if stated.resources else uncounted_settings(workload.resource, workload.roles):
            lost[f"sparkConf's {setting.path[-1]}"] = setting
        if lost:
            message = f"{title(workload)} gets a PodGroup whose minResources leaves out {listing(lost)}"
            fix = "write all that the driver and the executors need in spec.batchSchedulerOptions.resources"
            yield FindingAt(next(iter(lost.values())), message, fix)


@rule(
    "spark-own-pod-group-broken",
    Severity.ERROR,
    summary="On Volcano, a SparkApplication names a PodGroup on its driver alone, or by the name of the operator's.",
    reason="With the key in the driver's annotations, the operator makes no PodGroup and gives the executors "
    "none. When the application ends, it deletes the PodGroup spark-<name>-pg.",
    sources=[_VOLCANO_GO],
)
def spark_own_pod_group_broken(cluster: Cluster) -> Findings:
    is_on = operator.is_batch_scheduling_on(cluster)
    for workload in _applications(cluster, "volcano"):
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
    for workload in _grouped_by_operator(cluster) if operator.is_batch_scheduling_on(cluster) else ():
        name = next(filter(None, (role.annotations[VOLCANO_POD_GROUP_KEY] for role in workload.roles)), None)
        if name and name.text != operators_pod_group(workload.resource):
            message = f"{title(workload)} names PodGroup {name.text}, but the operator overwrites that with its own"
            yield FindingAt(name, message, _NAME_ON_BOTH)


@case_of(GANG_WAITS_FOR_ITSELF)
def gang_waits_for_executors(cluster: Cluster) -> Findings:
    return obstacles(cluster, SparkCause.WAITS_FOR_DRIVER)


@case_of(OPERATOR_GANG_SCHEDULING_OFF)
def batch_scheduling_off(cluster: Cluster) -> Findings:
    if operator.is_batch_scheduling_on(cluster) is False:
        for workload in (each for each in _applications(cluster, "volcano") if not each.joins):
            spec = workload.resource["spec"]
            asked = among(spec, ["batchSchedulerOptions"])
            yield from unread(workload, asked, "the Spark operator's batch scheduling is off", operator.TURN_ON)


@case_of(scheduling_key_misplaced.rule)
def batch_options_unread(cluster: Cluster) -> Findings:
    for workload in (*_applications(cluster, "volcano"), *_applications(cluster, "kai")):
        application = workload.resource
        options = application["spec"]["batchSchedulerOptions"]
        in_effect = {"queue": workload.queue, "priorityClassName": workload.priority_class}
        lost = [options[key] for key, each in in_effect.items() if options[key].text not in ("", each.text)]
        if workload.joins:
            why, fix = f"its pods join PodGroup {workload.joins}", "set that in the PodGroup"
            yield from unread(workload, lost if workload.pod_group else [], why, fix)
        elif workload.scheduler == "kai":
            yield from unread(workload, lost, "KAI reads no batchSchedulerOptions", "use the application's labels")
        elif not (application["spec"]["batchScheduler"] or may_have_a_default(cluster, application)):
            why = "batchSchedulerOptions is read only beside a batchScheduler"
            is_off = operator.is_batch_scheduling_on(cluster) is False
            yield from unread(workload, [] if is_off else lost, why, "set batchScheduler: volcano")


@case_of(scheduler_name_missing.rule)
def pods_bypass_the_batch_scheduler(cluster: Cluster) -> Findings:
    """The operator's default makes a PodGroup, but sets no schedulerName."""
    for application in cluster.of_kind(operator.APPLICATION):
        names = [role.spec["schedulerName"] for role in spark_roles(application)]
        bypass = next((name for name in names if name.text in ("", DEFAULT_SCHEDULER)), None)
        ours = next((name.text for name in names if scheduler_answering(cluster, name.text)), None)
        queue = application["spec"]["batchSchedulerOptions"]["queue"]
        batch = operator.batch_scheduler(cluster, application)
        if bypass is None:
            continue
        if ours:
            yield bypassing(bypass, f"schedulerName {ours} on its other role", ours)
        elif batch == "volcano" or (queue and not batch):
            setting = f"the queue {queue.text}" if queue else "a PodGroup from the operator's default"
            yield bypassing(bypass, setting, "volcano")._replace(fix="set batchScheduler: volcano")


@case_of(TOPOLOGY_REQUEST_DROPPED)
def spark_topology_dropped(cluster: Cluster) -> Findings:
    for workload in _grouped_by_operator(cluster):
        asked = [field for _, key, field in Places.of(workload).written() if key in VOLCANO_TOPOLOGY_KEYS]
        fix = "write a PodGroup with a networkTopology, and name it on both roles"
        yield from unread(workload, asked, "the operator's PodGroup has no topology", fix)
    for workload in (each for each in _applications(cluster, "kai") if not each.joins):
        by_key = ([role.annotations[key] for role in workload.roles] for key in KAI_PLACEMENT_KEYS)
        unlike = [next(filter(None, fields)) for fields in by_key if len({each.text for each in fields}) > 1]
        why = "not alike on both roles, and each pod rewrites their one PodGroup"
        yield from unread(workload, unlike, why, "give the driver and the executor the same annotations")


@case_of(GANG_SIZE_UNREAD)
def spark_size_unread(cluster: Cluster) -> Findings:
    for scheduler, key in (("volcano", VOLCANO_MIN_MEMBER), ("kai", KAI_MIN_MEMBER)):
        for workload in _applications(cluster, scheduler):
            yield from unread_size(workload, key, "remove it: the driver must run before any executor exists")
