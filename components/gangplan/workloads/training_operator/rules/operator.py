"""What the operators refuse, and what their gang scheduling flag decides."""

from gangplan.catalogue import Version, product
from gangplan.findings import Severity, listing
from gangplan.kube.field import Field
from gangplan.rules.engine import FindingAt, Findings, case_of, rule
from gangplan.rules.scheduler_names import (
    DEFAULT_SCHEDULER,
)
from gangplan.rules.workloads.findings import obstacles
from gangplan.rules.workloads.operators import (
    OPERATOR_GANG_SCHEDULING_OFF,
)
from gangplan.schedulers.kai.names import KAI_SCHEDULER
from gangplan.schedulers.volcano.names import BASE_SCHEDULER
from gangplan.view.cluster import Cluster
from gangplan.view.containers import deployed_containers, last_flags
from gangplan.view.places import among
from gangplan.view.workload import Workload
from gangplan.workloads.training_operator.job import GANG_FLAGS, Job
from gangplan.workloads.training_operator.rules.jobs import written_jobs
from gangplan.workloads.training_operator.view.operator import (
    POLICY_KEYS,
    JobCause,
    gang_flag,
    jobs,
)


@rule(
    "kubeflow-job-refused",
    Severity.ERROR,
    summary="A Kubeflow job has a name, a role, a count or a container name that its operator refuses.",
    reason="The training operator's webhook refuses the job. An MPIJob has no webhook, so the apply succeeds, and "
    "only an event says why no pod is created.",
    sources=[
        "training_operator:pkg/webhooks/pytorch/pytorchjob_webhook.go",
        "training_operator:pkg/apis/kubeflow.org/v1/mpi_validation.go",
        "mpi_operator:pkg/apis/kubeflow/validation/validation.go",
    ],
)
def job_refused(cluster: Cluster) -> Findings:
    return obstacles(cluster, JobCause.REFUSED)


@rule(
    "operator-gang-scheduler-unsupported",
    Severity.ERROR,
    summary="A Kubeflow operator's gang scheduler is set to KAI or to a boolean, or by a flag that it lacks.",
    reason="The operator takes any name but volcano for a scheduler that runs the coscheduling plugin, and does not "
    "start without that plugin's PodGroup kind. KAI groups these jobs with no help from the operator. "
    "An unknown flag, such as the former --enable-gang-scheduling, stops it too.",
    sources=["training_operator:cmd/training-operator.v1/main.go", "mpi_operator:cmd/mpi-operator/app/server.go"],
)
def gang_scheduler_unsupported(cluster: Cluster) -> Findings:
    for container in deployed_containers(cluster):
        for operator, flag in GANG_FLAGS.items():
            if (name := product(operator).name) not in container["image"].text:
                continue
            flags = last_flags(container, flag)
            if (given := flags.pop(flag.lstrip("-"), None)) and given.value in (KAI_SCHEDULER, "true", "false"):
                fix = f"remove the flag, and set schedulerName: {KAI_SCHEDULER} on every template"
                if given.value != KAI_SCHEDULER:
                    fix = f"write {flag}={BASE_SCHEDULER}, or remove the flag"
                yield FindingAt(given.at, f"{name} has {flag}={given.value}, which selects scheduler-plugins", fix)
            for other in flags.values() if _runs_supported_release(operator, container) else ():
                if "gang" in other.name:
                    message = f"{name} has no flag {other.written}, so it exits at start"
                    yield FindingAt(other.at, message, f"write {flag}={BASE_SCHEDULER}")


def _runs_supported_release(operator: str, container: Field) -> bool:
    """Older ones had other flags, and a tag that names a commit may be one of those."""
    tag = container["image"].text.rpartition(":")[2]
    return tag == "latest" or bool((version := Version.parse(tag)) and product(operator).accepts(version))


@case_of(OPERATOR_GANG_SCHEDULING_OFF)
def gang_scheduling_off(cluster: Cluster) -> Findings:
    ours = {job.resource: workload for workload, job in jobs(cluster)}
    for job, roles in written_jobs(cluster):
        if cluster.gang_schedulers.get(job.operator) != "none":
            continue
        if (workload := ours.get(job.resource)) is None:
            names = {role.spec["schedulerName"].text for role in roles}
            lost = among(job.policy, ["queue"]) if names <= {"", DEFAULT_SCHEDULER} else []
        else:
            lost = _lost_policy(workload, job) if workload.scheduler == "volcano" else []
        if lost:
            message = (
                f"{job.kind} {job.resource.name} sets {listing(str(each.path[-1]) for each in lost)} in its "
                f"schedulingPolicy, which {product(job.operator).name} reads only with {gang_flag(job)}"
            )
            yield FindingAt(lost[0], message, f"run the operator with {gang_flag(job)}")


def _lost_policy(workload: Workload, job: Job) -> list[Field]:
    """A PodGroup of the user's own has its own size, and may say the same as the policy."""
    if workload.joins and not workload.pod_group:
        return []
    in_effect = {"queue": workload.queue.text, "priorityClass": workload.priority_class.text}
    written = among(job.policy, in_effect if workload.joins else POLICY_KEYS)
    return [each for each in written if each.text != in_effect.get(str(each.path[-1]))]
