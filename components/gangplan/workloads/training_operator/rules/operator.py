"""What a job asks of its operator in vain, and what that operator does to it on Volcano."""

from collections.abc import Iterator

from gangplan.catalogue import Version, product
from gangplan.findings import Severity, listing
from gangplan.kube.field import Field
from gangplan.kube.pods import container_requests
from gangplan.rules.engine import FindingAt, Findings, case_of, rule
from gangplan.rules.scheduler_names import (
    DEFAULT_SCHEDULER,
    bypassing,
    bypassing_templates,
    mistyped_schedulers,
    scheduler_name_missing,
    scheduler_name_unknown,
)
from gangplan.rules.workloads.findings import obstacles, title, unread
from gangplan.rules.workloads.incomplete import GANG_WAITS_FOR_ITSELF
from gangplan.rules.workloads.operators import (
    MIN_RESOURCES_OMIT_LIMITS,
    OPERATOR_GANG_SCHEDULING_OFF,
    POD_GROUP_FIELD_ERASED,
    POD_GROUP_OVERWRITTEN,
    POD_GROUP_SHARED,
    SCHEDULER_CHOICE_OVERRIDDEN,
    TEMPLATE_BYPASSES_SCHEDULER,
)
from gangplan.rules.workloads.unread import TOPOLOGY_REQUEST_DROPPED
from gangplan.schedulers.kai.names import KAI_SCHEDULER
from gangplan.schedulers.kai.view.labels import kai_queue_key
from gangplan.schedulers.volcano.names import BASE_SCHEDULER, VOLCANO_POD_GROUP_KEY, VOLCANO_TOPOLOGY_KEYS
from gangplan.view.cluster import Cluster
from gangplan.view.containers import deployed_containers, last_flags
from gangplan.view.origins import is_made_by_a_controller
from gangplan.view.places import Places, among
from gangplan.view.words import scarcest_first
from gangplan.view.workload import Role, Workload, is_implied
from gangplan.view.workload_kind import integration_of, workload_kinds
from gangplan.view.workloads import pod_groups
from gangplan.workloads.training_operator.job import GANG_FLAGS, MPI_OPERATOR, POLICY, Job
from gangplan.workloads.training_operator.view.operator import (
    JOB_KINDS,
    POLICY_KEYS,
    JobCause,
    asked_queue,
    gang_flag,
    is_ganged,
    jobs,
    scheduler_names,
)
from gangplan.workloads.training_operator.view.volcano import JobOnVolcano

_OWN_POD_GROUP = "and name a PodGroup of your own on the templates"


def written_jobs(cluster: Cluster) -> Iterator[tuple[Job, tuple[Role, ...]]]:
    """Those whose pods reach none of our schedulers too."""
    for kind in JOB_KINDS:
        written = (each for each in cluster.of_kind(kind) if not is_made_by_a_controller(each))
        yield from ((Job(each), workload_kinds()[kind].roles(each)) for each in written)


def ganged(cluster: Cluster) -> Iterator[tuple[Workload, Job, JobOnVolcano]]:
    """Those that get a Volcano PodGroup from their operator."""
    for workload, job in jobs(cluster):
        if workload in pod_groups(cluster) and isinstance(own := integration_of(cluster, workload), JobOnVolcano):
            yield workload, job, own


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


@case_of(GANG_WAITS_FOR_ITSELF)
def launcher_awaited(cluster: Cluster) -> Findings:
    return obstacles(cluster, JobCause.LAUNCHER_AWAITED)


@case_of(POD_GROUP_OVERWRITTEN)
def pod_group_overwritten(cluster: Cluster) -> Findings:
    for workload, job, _ in ganged(cluster):
        names = (role.annotations[VOLCANO_POD_GROUP_KEY] for role in workload.roles)
        for name in [each for each in names if each.text not in ("", workload.name)][:1]:
            message = f"{title(workload)} names PodGroup {name.text}, but its operator overwrites that with its own"
            yield FindingAt(name, message, f"run the operator without {gang_flag(job)}, or remove the annotation")


@case_of(POD_GROUP_SHARED)
def pod_group_shared(cluster: Cluster) -> Findings:
    yield from obstacles(cluster, JobCause.POD_GROUP_TAKEN)
    firsts: dict[tuple[str, str], Workload] = {}
    for workload, job, _ in ganged(cluster):
        if workload.name and not workload.is_finished:
            first = firsts.setdefault((workload.namespace, workload.name), workload)
            if first.resource.id.kind != job.kind:
                message = f"{title(workload)} shares PodGroup {workload.name} with {title(first)}"
                yield FindingAt(job.resource.metadata["name"], message, "rename one of them")


@case_of(POD_GROUP_FIELD_ERASED)
def pod_group_field_erased(cluster: Cluster) -> Findings:
    for workload, job, _ in ganged(cluster):
        if group := workload.pod_group:
            for field in among(group["spec"], ("networkTopology", "subGroupPolicy", "minTaskMember")):
                message = (
                    f"PodGroup {group.name} loses {field.path[-1]} when the operator rewrites it for {title(workload)}"
                )
                yield FindingAt(field, message, f"run the operator without {gang_flag(job)}, {_OWN_POD_GROUP}")


@case_of(TOPOLOGY_REQUEST_DROPPED)
def topology_keys_dropped(cluster: Cluster) -> Findings:
    for workload, job, _ in ganged(cluster):
        keys = [field for _, key, field in Places.of(workload).written() if key in VOLCANO_TOPOLOGY_KEYS]
        fix = f"run the operator without {gang_flag(job)}, {_OWN_POD_GROUP}"
        yield from unread(workload, keys, "the PodGroup that its operator makes has no topology", fix)


@case_of(MIN_RESOURCES_OMIT_LIMITS)
def min_resources_omit_limits(cluster: Cluster) -> Findings:
    for workload, job, own in ganged(cluster):
        for role in () if job.policy["minResources"] else (each for each in workload.roles if each.count):
            needed, counted = container_requests(role.spec), own.counted_requests(role)
            if lost := scarcest_first(name for name in needed if needed[name] > counted.get(name, 0)):
                resources = (each["resources"] for each in role.spec["containers"])
                at = next(each["limits"][lost[0]] for each in resources if each["limits"][lost[0]])
                message = f"the minResources of {title(workload)} leave out {listing(lost)} of {role.name}"
                yield FindingAt(at, message, f"repeat it under requests, or set {POLICY}.minResources")
