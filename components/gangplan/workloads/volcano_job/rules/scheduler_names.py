"""Volcano Jobs whose pods do not go to Volcano."""

from gangplan.rules.engine import FindingAt, Findings, case_of
from gangplan.rules.scheduler_names import (
    DEFAULT_SCHEDULER,
    bypassing,
    mistyped_schedulers,
    scheduler_name_missing,
    scheduler_name_unknown,
)
from gangplan.rules.workloads.findings import title
from gangplan.schedulers.volcano.names import BASE_SCHEDULER
from gangplan.view.cluster import Cluster
from gangplan.view.scheduler import scheduler_answering
from gangplan.workloads.volcano_job.view import volcano_jobs
from gangplan.workloads.volcano_job.view.jobs import job_spec


@case_of(scheduler_name_unknown.rule)
def job_scheduler_unknown(cluster: Cluster) -> Findings:
    specs = (spec for job in volcano_jobs(cluster) for spec in (job_spec(job), *(role.spec for role in job.roles)))
    return mistyped_schedulers(cluster, (spec["schedulerName"] for spec in specs))


@case_of(scheduler_name_missing.rule)
def job_bypasses_volcano(cluster: Cluster) -> Findings:
    for job in volcano_jobs(cluster):
        names = [role.spec["schedulerName"] or job_spec(job)["schedulerName"] for role in job.roles]
        bypass = next((name for name in names if name.text == DEFAULT_SCHEDULER), None)
        if bypass and (job.scheduler or job_spec(job)["queue"]) and not job.is_finished:
            yield bypassing(bypass, f"the queue {job.queue.text}", BASE_SCHEDULER)
        elif other := next((each for each in names if scheduler_answering(cluster, each.text) == "kai"), None):
            message = f"{title(job)} sends its pods to {other.text}, which makes no gang of a Volcano Job"
            yield FindingAt(other, message, f"set schedulerName: {BASE_SCHEDULER}, or use a kind that KAI groups")
