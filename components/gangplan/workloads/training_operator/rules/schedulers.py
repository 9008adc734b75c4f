"""Pods that do not reach the scheduler that their job is meant for."""

from gangplan.rules.engine import FindingAt, Findings, case_of
from gangplan.rules.scheduler_names import (
    DEFAULT_SCHEDULER,
    bypassing,
    bypassing_templates,
    mistyped_schedulers,
    scheduler_name_missing,
    scheduler_name_unknown,
)
from gangplan.rules.workloads.findings import obstacles, unread
from gangplan.rules.workloads.operators import (
    SCHEDULER_CHOICE_OVERRIDDEN,
    TEMPLATE_BYPASSES_SCHEDULER,
)
from gangplan.schedulers.kai.view.labels import kai_queue_key
from gangplan.schedulers.volcano.names import BASE_SCHEDULER
from gangplan.view.cluster import Cluster
from gangplan.view.workload import is_implied
from gangplan.workloads.training_operator.job import MPI_OPERATOR, POLICY
from gangplan.workloads.training_operator.rules.jobs import written_jobs
from gangplan.workloads.training_operator.view.operator import (
    JobCause,
    asked_queue,
    gang_flag,
    is_ganged,
    jobs,
    scheduler_names,
)


@case_of(scheduler_name_unknown.rule)
def job_scheduler_unknown(cluster: Cluster) -> Findings:
    names = (name for job, roles in written_jobs(cluster) for name in scheduler_names(cluster, job, roles))
    return mistyped_schedulers(cluster, names)


@case_of(scheduler_name_missing.rule)
def job_bypasses_scheduler(cluster: Cluster) -> Findings:
    for job, roles in written_jobs(cluster):
        names = scheduler_names(cluster, job, roles)
        if not is_ganged(cluster, job, roles):
            yield from bypassing_templates(cluster, (role.template for role in roles))
        elif (queue := asked_queue(job).text) and {name.text for name in names} == {DEFAULT_SCHEDULER}:
            yield bypassing(names[0], f"the queue {queue}", BASE_SCHEDULER)
        elif not queue and all(map(is_implied, names)) and (label := job.resource.labels[kai_queue_key(cluster)]):
            message = f"{job.kind} {job.resource.name} names a KAI queue, but its operator sends its pods to Volcano"
            yield FindingAt(label, message, f"name a Volcano queue in {POLICY}.queue")


@case_of(SCHEDULER_CHOICE_OVERRIDDEN)
def scheduler_choice_overridden(cluster: Cluster) -> Findings:
    for workload, job in jobs(cluster):
        if cluster.gang_schedulers.get(job.operator) != "volcano":
            continue
        names = (role.spec["schedulerName"] for role in workload.roles)
        others = [name for name in names if name.text not in ("", BASE_SCHEDULER)]
        fix = f"run the operator without {gang_flag(job)}, or send the job to {BASE_SCHEDULER}"
        if job.operator == MPI_OPERATOR:
            yield from unread(workload, others, f"its operator sends every pod to {BASE_SCHEDULER}", fix)
        elif workload.scheduler == "kai":
            yield from unread(workload, others, "its operator creates no pod until Volcano has admitted it too", fix)


@case_of(TEMPLATE_BYPASSES_SCHEDULER)
def template_bypasses_scheduler(cluster: Cluster) -> Findings:
    return obstacles(cluster, JobCause.PODS_BYPASS_SCHEDULER)
