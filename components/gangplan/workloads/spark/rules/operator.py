"""The operator's flags, and what an application asks of it in vain."""

from gangplan.findings import Severity, nearest
from gangplan.rules.engine import FindingAt, Findings, case_of, rule
from gangplan.rules.scheduler_names import DEFAULT_SCHEDULER, bypassing, scheduler_name_missing
from gangplan.rules.workloads.findings import obstacles, unread
from gangplan.rules.workloads.keys import scheduling_key_misplaced
from gangplan.rules.workloads.operators import OPERATOR_GANG_SCHEDULING_OFF
from gangplan.view.cluster import Cluster
from gangplan.view.places import among
from gangplan.view.scheduler import scheduler_answering
from gangplan.workloads.spark.rules.applications import applications
from gangplan.workloads.spark.view import (
    SparkCause,
    may_have_a_default,
    operator,
)
from gangplan.workloads.spark.view.pods import spark_roles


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


@case_of(OPERATOR_GANG_SCHEDULING_OFF)
def batch_scheduling_off(cluster: Cluster) -> Findings:
    if operator.is_batch_scheduling_on(cluster) is False:
        for workload in (each for each in applications(cluster, "volcano") if not each.joins):
            spec = workload.resource["spec"]
            asked = among(spec, ["batchSchedulerOptions"])
            yield from unread(workload, asked, "the Spark operator's batch scheduling is off", operator.TURN_ON)


@case_of(scheduling_key_misplaced.rule)
def batch_options_unread(cluster: Cluster) -> Findings:
    for workload in (*applications(cluster, "volcano"), *applications(cluster, "kai")):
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
