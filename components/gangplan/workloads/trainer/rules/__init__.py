"""The traps that a TrainJob and its runtime add to those of a JobSet."""

from collections.abc import Iterator

from gangplan.findings import Severity, did_you_mean, listing
from gangplan.kube.field import Resource
from gangplan.rules.engine import FindingAt, Findings, case_of, rule
from gangplan.rules.scheduler_names import DEFAULT_SCHEDULER, bypassing, scheduler_name_missing
from gangplan.rules.workloads.incomplete import GANG_WAITS_FOR_ITSELF
from gangplan.rules.workloads.operators import MIN_RESOURCES_OMIT_LIMITS
from gangplan.schedulers.volcano.names import BASE_SCHEDULER
from gangplan.view.cluster import Cluster
from gangplan.view.scheduler import SchedulerView
from gangplan.view.words import scarcest_first
from gangplan.view.workloads import workloads
from gangplan.workloads.jobset.view.jobs import replicated_jobs
from gangplan.workloads.jobset.view.obstacles import waits_for_earlier_jobs
from gangplan.workloads.trainer.names import ANCESTOR, NODE, TRAIN_JOB, TRAINER
from gangplan.workloads.trainer.view.integrations import TrainJobWorkload, volcano_policy
from gangplan.workloads.trainer.view.runtimes import (
    job_set_for,
    jobs_for,
    patches_of,
    runtime_of,
    runtimes,
    takes_num_nodes,
)

_CONTAINERS = {TRAINER: NODE, "dataset-initializer": "dataset-initializer", "model-initializer": "model-initializer"}
"""By ancestor step, the container that its replicated job must have."""


def _train_jobs(cluster: Cluster) -> Iterator[tuple[Resource, Resource]]:
    return ((each, runtime) for each in cluster.of_kind(TRAIN_JOB) if (runtime := runtime_of(cluster, each)))


def _title(resource: Resource) -> str:
    return f"{resource.id.kind} {resource.name}"


@rule(
    "train-job-refused",
    Severity.ERROR,
    summary="Trainer's webhook refuses a TrainJob or a runtime.",
    reason="The trainer and each initializer must be one Job, with a container of a fixed name. A patch must have a "
    "manager with a domain, and may name only the runtime's replicated jobs.",
    sources=[
        "trainer:pkg/webhooks/trainingruntime_webhook.go",
        "trainer:pkg/runtime/framework/plugins/jobset/jobset.go",
    ],
)
def train_job_refused(cluster: Cluster) -> Findings:
    for runtime in runtimes(cluster).values():
        for job in replicated_jobs(runtime.name, runtime["spec"]["template"]):
            step = job.job_metadata["labels"][ANCESTOR].text
            start = f"{_title(runtime)} is refused, since {job.name} is the {step} and has"
            if step in _CONTAINERS and job.replicas != 1:
                fix = "set replicas: 1, and give its pods by numNodes or parallelism"
                yield FindingAt(job.entry["replicas"], f"{start} {job.replicas} replicas", fix)
            names = [each["name"].text for each in job.spec["containers"]]
            if (wanted := _CONTAINERS.get(step)) and wanted not in names:
                yield FindingAt(job.spec["containers"], f"{start} no container {wanted}", f"name one {wanted}")
    for train_job in cluster.of_kind(TRAIN_JOB):
        for manager in (each["manager"] for each in train_job["spec"]["runtimePatches"]):
            if manager.text and "/" not in manager.text:
                message = f"{_title(train_job)} is refused, since the manager {manager.text} has no domain"
                yield FindingAt(manager, message, f"write one like example.com/{manager.text}")
    for train_job, runtime in _train_jobs(cluster):
        known = [each["name"].text for each in runtime["spec"]["template"]["spec"]["replicatedJobs"]]
        for name in (
            each["name"] for patch in patches_of(cluster, train_job) for each in patch["spec"]["replicatedJobs"]
        ):
            if name.text not in known:
                message = f"{_title(train_job)} is refused, since it patches {name.text}, which its runtime lacks"
                yield FindingAt(name, message, did_you_mean(name.text, known))


@rule(
    "train-job-size-ignored",
    Severity.ERROR,
    summary="A TrainJob's numNodes reaches none of its runtime's replicated jobs.",
    reason="It sizes the replicated job whose Job template is labelled as the trainer, or under MPI the one named "
    "node. Without that, the runtime's own parallelism applies.",
    sources=["trainer:pkg/runtime/core/trainingruntime.go", "trainer:pkg/runtime/framework/plugins/mpi/mpi.go"],
)
def train_job_size_ignored(cluster: Cluster) -> Findings:
    for train_job, runtime in _train_jobs(cluster):
        asked, entries = train_job["spec"]["trainer"]["numNodes"], runtime["spec"]["template"]["spec"]["replicatedJobs"]
        if asked.integer(1) > 1 and entries and not any(takes_num_nodes(runtime, each) for each in entries):
            fix = f"label the trainer's Job template {ANCESTOR}: {TRAINER}"
            message = f"{_title(train_job)} has numNodes {asked.text}, but {_title(runtime)} has no job that it sizes"
            yield FindingAt(asked, message, f"name the workers {NODE}" if runtime["spec"]["mlPolicy"]["mpi"] else fix)


@case_of(scheduler_name_missing.rule)
def runtime_bypasses_scheduler(cluster: Cluster) -> Findings:
    for runtime in filter(volcano_policy, runtimes(cluster).values()):
        names = [job.spec["schedulerName"] for job in replicated_jobs(runtime.name, runtime["spec"]["template"])]
        if names and all(name.text in ("", DEFAULT_SCHEDULER) for name in names):
            yield bypassing(names[0], "podGroupPolicy.volcano", BASE_SCHEDULER)
    for train_job, runtime in _train_jobs(cluster):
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
                f"{_title(train_job)} has {key.path[-1]}: {key.text}, but its runtime sends its pods to "
                f"{DEFAULT_SCHEDULER}, which does not read that"
            )
            name = scheduler.scheduler_names(cluster)[0]
            yield FindingAt(key, message, f"use a runtime with schedulerName: {name}; a patch cannot set it")


@case_of(GANG_WAITS_FOR_ITSELF)
def unused_runtime_waits_for_itself(cluster: Cluster) -> Findings:
    """Only a warning, since its TrainJobs may bring PodGroups of their own."""
    used = {runtime for _, runtime in _train_jobs(cluster)}
    for runtime in (each for each in runtimes(cluster).values() if volcano_policy(each) and each not in used):
        jobs = replicated_jobs(runtime.name, runtime["spec"]["template"])
        if any(job.count and job.after for job in jobs):
            found = waits_for_earlier_jobs(jobs, "start all the Jobs together, or remove podGroupPolicy")
            yield FindingAt(found.at, f"each job of {_title(runtime)} {found.reason}", found.fix, Severity.WARNING)


@case_of(MIN_RESOURCES_OMIT_LIMITS)
def train_job_limits_uncounted(cluster: Cluster) -> Findings:
    for workload in workloads(cluster):
        is_ours = isinstance(workload, TrainJobWorkload) and volcano_policy(workload.runtime)
        for role in workload.roles if is_ours and workload.scheduler == "volcano" and not workload.pod_group else ():
            for resources in (each["resources"] for each in role.spec["containers"]):
                limits = resources["limits"]
                if lost := scarcest_first(limits.resources.keys() - resources["requests"].resources):
                    message = (
                        f"the minResources of {_title(workload.resource)} leave out {listing(lost)} of {role.name}"
                    )
                    yield FindingAt(limits[lost[0]], message, "repeat it under requests")
