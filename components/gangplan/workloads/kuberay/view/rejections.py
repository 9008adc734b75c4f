"""Why KubeRay makes no pods for an object that the API server has accepted."""

from collections.abc import Iterator
from enum import Enum, auto

from gangplan.kube.field import Resource
from gangplan.kube.names import created_name, is_dns_label, is_subdomain
from gangplan.schedulers.kai.names import KAI_SCHEDULER
from gangplan.view.cluster import Cluster
from gangplan.view.obstacles import Cause, Obstacle, Obstacles, Reason
from gangplan.view.workload import Workload
from gangplan.workloads.kuberay.shape import RayGroup, RayShape, ray_spec, submission_mode
from gangplan.workloads.kuberay.view.operator import batch_scheduler_of

_LONGEST_NAMES = {"RayCluster": 53, "RayJob": 47, "RayService": 47}


class RayCause(Enum):
    NAME = auto()
    SPEC = auto()
    JOB_UNSUPPORTED = auto()
    TOPOLOGY_LABEL = auto()
    REPLICAS_BELOW_MINIMUM = auto()
    SUB_GROUP_NAME = auto()
    GROUP_TOPOLOGY_UNNAMED = auto()
    PODS_BYPASS_SCHEDULER = auto()


def operator_rejections(cluster: Cluster, workload: Workload) -> Iterator[Reason]:
    shape = RayShape.of(workload.resource)
    yield from (
        *_name(cluster, workload.resource),
        *_job(workload.resource, shape),
        *_job_mode(cluster, workload, shape),
    )
    if shape.spec:
        yield from (each for group in shape.groups for each in _group(cluster, shape, group))
    else:
        yield "it has no cluster of its own"


def _longest_name(cluster: Cluster, kind: str) -> int:
    if kind != "RayCronJob":
        return _LONGEST_NAMES[kind]
    # Its jobs are named after it, with a dash and a time or five random characters.
    return _LONGEST_NAMES["RayJob"] - (11 if cluster.releases["kuberay"].has("cron-job-names-by-time") else 6)


def _name(cluster: Cluster, resource: Resource) -> Obstacles:
    name, kind = created_name(resource.metadata), resource.id.kind
    if not name:
        return
    at = resource.metadata["name" if resource.metadata["name"].text else "generateName"]
    if len(name) > (most := _longest_name(cluster, kind)):
        reason = f"has a name of {len(name)} characters, and KubeRay rejects a {kind} with more than {most}"
        yield Obstacle(RayCause.NAME, at, reason, f"shorten the name to {most - len(name[len(at.text) :])} characters")
    elif not (is_dns_label(name) and name[0].isalpha()):
        fix = "start the name with a letter, and use only lower-case letters, digits and -"
        cause = RayCause.NAME if is_subdomain(name) else Cause.ELSEWHERE
        yield Obstacle(cause, at, "has a name that KubeRay rejects, since it is no DNS-1035 label", fix)


def _job(resource: Resource, shape: RayShape) -> Obstacles:
    spec, mode = ray_spec(resource), submission_mode(resource)
    if not mode:
        return
    if not shape.spec and not spec["clusterSelector"].entries():
        yield Obstacle(RayCause.SPEC, spec, "has no cluster to run on", "add rayClusterSpec or clusterSelector")
    if not spec["shutdownAfterJobFinishes"].boolean(False):
        for key, is_set in (
            ("suspend", spec["suspend"].boolean(False)),
            ("ttlSecondsAfterFinished", spec["ttlSecondsAfterFinished"].integer(0) > 0),
        ):
            if is_set:
                reason = f"sets {key} without shutdownAfterJobFinishes, which KubeRay rejects"
                yield Obstacle(RayCause.SPEC, spec[key], reason, f"set shutdownAfterJobFinishes: true, or remove {key}")
    for key in ("clusterSelector", "submitterPodTemplate", "submitterConfig"):
        if mode == "SidecarMode" and spec[key].entries():
            reason = f"sets {key} in SidecarMode, which KubeRay rejects"
            yield Obstacle(RayCause.SPEC, spec[key], reason, f"remove {key}, or use another submissionMode")


def _job_mode(cluster: Cluster, workload: Workload, shape: RayShape) -> Obstacles:
    kuberay = cluster.releases["kuberay"]
    spec, mode = ray_spec(workload.resource), submission_mode(workload.resource)
    stuck = f"stays Initializing, since {kuberay} with batch scheduler {batch_scheduler_of(cluster)} starts no"
    if mode and batch_scheduler_of(cluster) == KAI_SCHEDULER:
        no_operator = "run the operator with no batch scheduler and set schedulerName on the templates"
        if not kuberay.has("kai-jobs"):
            yield Obstacle(RayCause.JOB_UNSUPPORTED, workload.resource["kind"], f"{stuck} RayJob", no_operator)
        elif mode == "K8sJobMode":
            fix = f"set submissionMode to HTTPMode or SidecarMode, or {no_operator}"
            yield Obstacle(RayCause.JOB_UNSUPPORTED, spec["submissionMode"], f"{stuck} RayJob in K8sJobMode", fix)
    borrows_cluster = mode and spec["clusterSelector"].entries() and not shape.spec
    if borrows_cluster and batch_scheduler_of(cluster) == "volcano" and kuberay.has("job-pod-group"):
        fix = "give the job a rayClusterSpec, or submit it to the cluster without a RayJob"
        yield Obstacle(RayCause.JOB_UNSUPPORTED, spec["clusterSelector"], f"{stuck} RayJob with a clusterSelector", fix)


def _group(cluster: Cluster, shape: RayShape, group: RayGroup) -> Obstacles:
    def rejected(key: str, finding: str, fix: str) -> Obstacle:
        return Obstacle(
            RayCause.SPEC, group.spec[key], f"has {finding} in group {group.name}, which KubeRay rejects", fix
        )

    if group.template["spec"]["containers"].raw == []:
        yield rejected("template", "no container", "add the Ray container")
    if group.suspended and shape.autoscaling:
        yield rejected("suspend", "suspend together with autoscaling", "remove suspend, and set maxReplicas: 0")
    if not cluster.releases["kuberay"].has("replica-validation"):
        return
    if min(group.min_replicas, group.max_replicas) < 0:
        key = "minReplicas" if group.min_replicas < 0 else "maxReplicas"
        yield rejected(key, f"a negative {key}", "use 0 or more")
    elif group.min_replicas > group.max_replicas:
        finding = f"minReplicas {group.min_replicas} above maxReplicas {group.max_replicas}"
        yield rejected("minReplicas", finding, "lower minReplicas or raise maxReplicas")
