"""A scheduler or a gang that a runtime's podGroupPolicy does not give its jobs."""

from gangplan.catalogue import product
from gangplan.findings import Severity, listing
from gangplan.kube.field import Resource
from gangplan.rules.engine import FindingAt, Findings, case_of
from gangplan.rules.scheduler_names import DEFAULT_SCHEDULER, bypassing, scheduler_name_missing
from gangplan.rules.workloads.incomplete import GANG_WAITS_FOR_ITSELF
from gangplan.rules.workloads.operators import MIN_RESOURCES_OMIT_LIMITS
from gangplan.rules.workloads.unread import GANG_SIZE_UNREAD
from gangplan.schedulers.volcano.names import BASE_SCHEDULER
from gangplan.view.cluster import Cluster
from gangplan.view.scheduler import SchedulerView
from gangplan.view.words import scarcest_first
from gangplan.view.workload_kind import scheduler_asked_for
from gangplan.view.workloads import workloads
from gangplan.workloads.jobset.view.jobs import replicated_jobs
from gangplan.workloads.jobset.view.obstacles import waits_for_earlier_jobs
from gangplan.workloads.trainer.rules.train_jobs import title_of, train_jobs
from gangplan.workloads.trainer.view.integrations import TrainJobWorkload, volcano_policy
from gangplan.workloads.trainer.view.runtimes import (
    job_set_for,
    jobs_for,
    runtimes,
)


@case_of(scheduler_name_missing.rule)
def runtime_bypasses_scheduler(cluster: Cluster) -> Findings:
    for runtime in filter(volcano_policy, runtimes(cluster).values()):
        names = [job.spec["schedulerName"] for job in replicated_jobs(runtime.name, runtime["spec"]["template"])]
        if names and all(name.text in ("", DEFAULT_SCHEDULER) for name in names):
            yield bypassing(names[0], "podGroupPolicy.volcano", BASE_SCHEDULER)
    for train_job, runtime in train_jobs(cluster):
        if not volcano_policy(runtime):
            yield from _queue_unreached(cluster, train_job, runtime)


def _queue_unreached(cluster: Cluster, train_job: Resource, runtime: Resource) -> Findings:
    """A key that the runtime itself has is reported there."""
    job_set = job_set_for(cluster, train_job, runtime)
    jobs = jobs_for(train_job, runtime, job_set)
    holders = (train_job, job_set, *(job.template for job in jobs))
    maps = [each["metadata"][part] for each in holders for part in ("labels", "annotations")]
    asked = {job.spec["schedulerName"].text or DEFAULT_SCHEDULER for job in jobs}
    for scheduler in SchedulerView.registered().values():
        keys = (each[key] for each in maps for key in scheduler.queue_keys(cluster))
        if asked == {DEFAULT_SCHEDULER} and (
            key := next((each for each in keys if each and each.resource is train_job), None)
        ):
            message = (
                f"{title_of(train_job)} has {key.path[-1]}: {key.text}, but its runtime sends its pods to "
                f"{DEFAULT_SCHEDULER}, which does not read that"
            )
            name = scheduler.scheduler_names(cluster)[0]
            yield FindingAt(key, message, f"use a runtime with schedulerName: {name}; a patch cannot set it")


@case_of(GANG_WAITS_FOR_ITSELF)
def unused_runtime_waits_for_itself(cluster: Cluster) -> Findings:
    """Only a warning, since its TrainJobs may bring PodGroups of their own."""
    used = {runtime for _, runtime in train_jobs(cluster)}
    for runtime in (each for each in runtimes(cluster).values() if volcano_policy(each) and each not in used):
        jobs = replicated_jobs(runtime.name, runtime["spec"]["template"])
        if any(job.count and job.after for job in jobs):
            found = waits_for_earlier_jobs(jobs, "start all the Jobs together, or remove podGroupPolicy")
            yield FindingAt(found.at, f"each job of {title_of(runtime)} {found.reason}", found.fix, Severity.WARNING)


@case_of(GANG_SIZE_UNREAD)
def policy_of_another_scheduler(cluster: Cluster) -> Findings:
    """Only a warning where the pods get a gang in another way."""
    for runtime in runtimes(cluster).values():
        policy = runtime["spec"]["podGroupPolicy"]["coscheduling"]
        jobs = replicated_jobs(runtime.name, runtime["spec"]["template"]) if policy else ()
        if not (scheduler := scheduler_asked_for(cluster, jobs)):
            continue
        message = (
            f"{title_of(runtime)} has podGroupPolicy.coscheduling, whose PodGroup is for scheduler-plugins, "
            f"but its pods go to {product(scheduler).name}"
        )
        if scheduler == "volcano" and not volcano_policy(runtime):
            yield FindingAt(policy, message, "write podGroupPolicy: {volcano: {}}")
        else:
            yield FindingAt(policy, message, "remove coscheduling", Severity.WARNING)


@case_of(MIN_RESOURCES_OMIT_LIMITS)
def train_job_limits_uncounted(cluster: Cluster) -> Findings:
    for workload in workloads(cluster):
        is_ours = isinstance(workload, TrainJobWorkload) and volcano_policy(workload.runtime)
        for role in workload.roles if is_ours and workload.scheduler == "volcano" and not workload.pod_group else ():
            for resources in (each["resources"] for each in role.spec["containers"]):
                limits = resources["limits"]
                if lost := scarcest_first(limits.resources.keys() - resources["requests"].resources):
                    message = (
                        f"the minResources of {title_of(workload.resource)} leave out {listing(lost)} of {role.name}"
                    )
                    yield FindingAt(limits[lost[0]], message, "repeat it under requests")
