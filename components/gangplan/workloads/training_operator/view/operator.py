"""The operators' gang scheduling, and the jobs that they refuse."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto

from gangplan.findings import did_you_mean, listing
from gangplan.kube.field import Field
from gangplan.kube.names import created_name, is_dns_label
from gangplan.schedulers.volcano.names import (
    BASE_SCHEDULER,
    TOPOLOGY_MODE,
    VOLCANO_POD_GROUP_KEY,
    VOLCANO_POD_QUEUE_KEY,
    VOLCANO_POD_TIER,
)
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.obstacles import Cause, Obstacle
from gangplan.view.workload import Role, Workload, first_set, implied
from gangplan.view.workload_kind import scheduler_asked_for
from gangplan.view.workloads import workloads
from gangplan.workloads.training_operator.job import (
    API_GROUP,
    FRAMEWORKS,
    GANG_FLAGS,
    MPI_OPERATOR,
    WORKER,
    Job,
)

JOB_KINDS = tuple((API_GROUP, kind) for kind in FRAMEWORKS)
POLICY_KEYS = ("queue", "priorityClass", "minAvailable", "minResources")


class JobCause(Enum):
    REFUSED = auto()
    NOT_GROUPED = auto()
    POD_GROUP_TAKEN = auto()
    PODS_BYPASS_SCHEDULER = auto()
    LAUNCHER_AWAITED = auto()


@per_cluster
def jobs(cluster: Cluster) -> Sequence[tuple[Workload, Job]]:
    return [(each, Job(each.resource)) for each in workloads(cluster) if each.resource.id.group_kind in JOB_KINDS]


def gang_flag(job: Job) -> str:
    return f"{GANG_FLAGS[job.operator]}={BASE_SCHEDULER}"


def asked_queue(job: Job) -> Field:
    """Where the operator looks for a Volcano queue."""
    annotated = [job.resource.annotations[VOLCANO_POD_QUEUE_KEY]] if job.operator == MPI_OPERATOR else []
    return first_set([job.policy["queue"], *annotated], job.policy["queue"])


def is_ganged(cluster: Cluster, job: Job, roles: Sequence[Role]) -> bool | None:
    """Whether the operator makes a Volcano PodGroup: as it is set, or else as the job expects. None if neither says."""
    if setting := cluster.gang_schedulers.get(job.operator):
        return setting == "volcano"
    if any(role.annotations[VOLCANO_POD_GROUP_KEY] for role in roles):
        return False
    if scheduler_asked_for(cluster, roles) != "volcano":
        return bool(asked_queue(job).text) and not any(role.spec["schedulerName"].text for role in roles)
    if asked_queue(job).text or job.policy.has_any(*POLICY_KEYS):
        return True
    speaks_for_itself = any(
        role.annotations.has_any(VOLCANO_POD_QUEUE_KEY, TOPOLOGY_MODE, VOLCANO_POD_TIER) for role in roles
    )
    return False if speaks_for_itself else None


def scheduler_names(cluster: Cluster, job: Job, roles: Sequence[Role]) -> list[Field]:
    """For each role, as its pods get it. One operator fills in an empty name, and the other overwrites any."""
    asked = [role.spec["schedulerName"] for role in roles]
    if not is_ganged(cluster, job, roles):
        return asked
    volcano = implied(job.resource, BASE_SCHEDULER)
    return [name if name.text and job.operator != MPI_OPERATOR else volcano for name in asked]


def unserved_version(job: Job) -> Obstacle | None:
    served = [f"{API_GROUP}/{each}" for each in (("v2beta1", "v1") if job.kind == "MPIJob" else ("v1",))]
    if (written := job.resource["apiVersion"]).text in served:
        return None
    reason = f"is refused, since no supported operator serves it as {written.text}"
    return Obstacle(Cause.ELSEWHERE, written, reason, f"write apiVersion: {' or '.join(served)}")


def refusals(job: Job) -> Iterator[tuple[Field, str, str]]:
    """What its webhook or its controller refuses in its name and its roles, each with a fix."""
    framework, specs, counts = job.framework, job.specs.entries(), job.counts
    if not specs:
        yield job.specs, f"it has no {framework.specs_key}", f"write its roles under spec.{framework.specs_key}"
        return
    yield from _name_refusals(job)
    for name in framework.required:
        if name not in specs:
            yield job.specs, f"it has no role {name}", f"add {name} to {framework.specs_key}"
    is_newer_mpi = job.operator == MPI_OPERATOR
    for name, spec in specs.items():
        replicas, containers = spec["replicas"], spec["template"]["spec"]["containers"]
        if framework.roles and name not in framework.roles:
            if not is_newer_mpi:
                yield (
                    spec,
                    f"{name} is not one of its roles",
                    did_you_mean(name, framework.roles, f"use {listing(framework.roles)}"),
                )
        elif name == framework.leader and replicas.integer(1 if job.kind == "MPIJob" else 0) != 1:
            yield replicas, f"{name} must have replicas: 1", "set replicas: 1"
        elif not counts[name] and (is_newer_mpi or job.kind == "PyTorchJob"):
            yield replicas, f"{name} must have at least 1 replica", f"set replicas, or remove {name}"
        if framework.container and framework.container not in (each["name"].text for each in containers):
            reason = f"{name} has no container named {framework.container}"
            yield containers[0]["name"], reason, f"name its main container {framework.container}"


def _name_refusals(job: Job) -> Iterator[tuple[Field, str, str]]:
    name = label = created_name(job.resource.metadata)
    if job.operator == MPI_OPERATOR:
        label += f"-worker-{max(job.counts.get(WORKER, 0) - 1, 0)}"
    elif job.kind == "MPIJob":
        return
    if name and not (is_dns_label(label) and label[0].isalpha()):
        fix = "use at most 63 lower-case letters, digits and dashes, and start with a letter"
        yield job.resource.metadata["name"], f"{label} is not a DNS-1035 label", fix
