"""What Trainer refuses or ignores in a TrainJob and its runtime."""

from gangplan.findings import Severity, did_you_mean
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.view.cluster import Cluster
from gangplan.workloads.jobset.view.jobs import replicated_jobs
from gangplan.workloads.trainer.names import ANCESTOR, NODE, TRAIN_JOB, TRAINER
from gangplan.workloads.trainer.rules.train_jobs import title_of, train_jobs
from gangplan.workloads.trainer.view.runtimes import (
    patches_of,
    runtimes,
    takes_num_nodes,
)

_CONTAINERS = {TRAINER: NODE, "dataset-initializer": "dataset-initializer", "model-initializer": "model-initializer"}
"""By ancestor step, the container that its replicated job must have."""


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
            start = f"{title_of(runtime)} is refused, since {job.name} is the {step} and has"
            if step in _CONTAINERS and job.replicas != 1:
                fix = "set replicas: 1, and give its pods by numNodes or parallelism"
                yield FindingAt(job.entry["replicas"], f"{start} {job.replicas} replicas", fix)
            names = [each["name"].text for each in job.spec["containers"]]
            if (wanted := _CONTAINERS.get(step)) and wanted not in names:
                yield FindingAt(job.spec["containers"], f"{start} no container {wanted}", f"name one {wanted}")
    for train_job in cluster.of_kind(TRAIN_JOB):
        for manager in (each["manager"] for each in train_job["spec"]["runtimePatches"]):
            if manager.text and "/" not in manager.text:
                message = f"{title_of(train_job)} is refused, since the manager {manager.text} has no domain"
                yield FindingAt(manager, message, f"write one like example.com/{manager.text}")
    for train_job, runtime in train_jobs(cluster):
        known = [each["name"].text for each in runtime["spec"]["template"]["spec"]["replicatedJobs"]]
        for name in (
            each["name"] for patch in patches_of(cluster, train_job) for each in patch["spec"]["replicatedJobs"]
        ):
            if name.text not in known:
                message = f"{title_of(train_job)} is refused, since it patches {name.text}, which its runtime lacks"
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
    for train_job, runtime in train_jobs(cluster):
        asked, entries = train_job["spec"]["trainer"]["numNodes"], runtime["spec"]["template"]["spec"]["replicatedJobs"]
        if asked.integer(1) > 1 and entries and not any(takes_num_nodes(runtime, each) for each in entries):
            fix = f"label the trainer's Job template {ANCESTOR}: {TRAINER}"
            message = (
                f"{title_of(train_job)} has numNodes {asked.text}, but {title_of(runtime)} has no job that it sizes"
            )
            yield FindingAt(asked, message, f"name the workers {NODE}" if runtime["spec"]["mlPolicy"]["mpi"] else fix)
