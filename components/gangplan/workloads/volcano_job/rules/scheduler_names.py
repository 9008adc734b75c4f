"""Volcano Jobs whose pods do not go to Volcano."""

from gangplan.rules.engine import Findings, case_of
from gangplan.rules.scheduler_names import (
    DEFAULT_SCHEDULER,
    bypassing,
    mistyped_schedulers,
    scheduler_name_missing,
    scheduler_name_unknown,
)
from gangplan.schedulers.volcano.names import BASE_SCHEDULER
from gangplan.view.cluster import Cluster
from gangplan.workloads.volcano_job.view import volcano_jobs


@case_of(scheduler_name_unknown.rule)
def job_scheduler_unknown(cluster: Cluster) -> Findings:
    specs = (
        spec for job in volcano_jobs(cluster) for spec in (job.resource["spec"], *(role.spec for role in job.roles))
    )
    return mistyped_schedulers(cluster, (spec["schedulerName"] for spec in specs))


@case_of(scheduler_name_missing.rule)
def job_bypasses_volcano(cluster: Cluster) -> Findings:
    for job in volcano_jobs(cluster):
        names = (role.spec["schedulerName"] or job.resource["spec"]["schedulerName"] for role in job.roles)
        bypass = next((name for name in names if name.text == DEFAULT_SCHEDULER), None)
        if bypass and (job.scheduler or job.resource["spec"]["queue"]) and not job.is_finished:
            yield bypassing(bypass, f"the queue {job.queue.text}", BASE_SCHEDULER)
