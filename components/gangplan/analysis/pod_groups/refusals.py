"""Why a Ray object that the API server has accepted gets no PodGroup."""

from gangplan.analysis.obstacles import Cause, Obstacle, Obstacles
from gangplan.analysis.pod_groups.kai import left_without_group, sub_groups
from gangplan.findings import did_you_mean
from gangplan.kube import keys
from gangplan.kube.field import Resource
from gangplan.kube.go_values import parse_integer
from gangplan.kube.names import created_name, is_dns_label, is_subdomain, to_dns_label
from gangplan.kube.ray import RayGroup, RayShape, ray_spec, submission_mode
from gangplan.kube.schedulers import KAI_SCHEDULER
from gangplan.view.cluster import Cluster
from gangplan.view.workloads import Workload

_LONGEST_NAMES = {"RayCluster": 53, "RayJob": 47, "RayService": 47}
_MODES = ("hard", "soft")


def refusals(cluster: Cluster, workload: Workload) -> list[Obstacle]:
    if not (shape := workload.ray):
        return _ungrouped(cluster, workload)
    found = [*_name(cluster, workload.resource), *_job(workload.resource, shape), *_job_mode(cluster, workload, shape)]
    if shape.spec:
        found += [each for group in shape.groups for each in _group(cluster, shape, group)]
    if workload.operator == "volcano" and not workload.pod_group and cluster.kuberay.has("topology-labels"):
        found += _topology_labels(workload)
    if workload.scheduler == "kai" and not workload.joins:
        found += _ungrouped(cluster, workload) or _grouper(cluster, shape)
    return found


def _longest_name(cluster: Cluster, kind: str) -> int:
    if kind != "RayCronJob":
        return _LONGEST_NAMES[kind]
    # Its jobs are named after it, with a dash and a time or five random characters.
    return _LONGEST_NAMES["RayJob"] - (11 if cluster.kuberay.has("cron-job-names-by-time") else 6)


def _name(cluster: Cluster, resource: Resource) -> Obstacles:
    name, kind = created_name(resource.metadata), resource.id.kind
    if not name:
        return
    at = resource.metadata["name" if resource.metadata["name"].text else "generateName"]
    if len(name) > (most := _longest_name(cluster, kind)):
        reason = f"has a name of {len(name)} characters, and KubeRay rejects a {kind} with more than {most}"
        yield Obstacle(Cause.RAY_NAME, at, reason, f"shorten the name to {most - len(name[len(at.text) :])} characters")
    elif not (is_dns_label(name) and name[0].isalpha()):
        fix = "start the name with a letter, and use only lower-case letters, digits and -"
        cause = Cause.RAY_NAME if is_subdomain(name) else Cause.ELSEWHERE
        yield Obstacle(cause, at, "has a name that KubeRay rejects, since it is no DNS-1035 label", fix)


def _job(resource: Resource, shape: RayShape) -> Obstacles:
    spec, mode = ray_spec(resource), submission_mode(resource)
    if not mode:
        return
    if not shape.spec and not spec["clusterSelector"].entries():
        yield Obstacle(Cause.RAY_SPEC, spec, "has no cluster to run on", "add rayClusterSpec or clusterSelector")
    if not spec["shutdownAfterJobFinishes"].boolean(False):
        for key, is_set in (
            ("suspend", spec["suspend"].boolean(False)),
            ("ttlSecondsAfterFinished", spec["ttlSecondsAfterFinished"].integer(0) > 0),
        ):
            if is_set:
                reason = f"sets {key} without shutdownAfterJobFinishes, which KubeRay rejects"
                yield Obstacle(
                    Cause.RAY_SPEC, spec[key], reason, f"set shutdownAfterJobFinishes: true, or remove {key}"
                )
    for key in ("clusterSelector", "submitterPodTemplate", "submitterConfig"):
        if mode == "SidecarMode" and spec[key].entries():
            reason = f"sets {key} in SidecarMode, which KubeRay rejects"
            yield Obstacle(Cause.RAY_SPEC, spec[key], reason, f"remove {key}, or use another submissionMode")


def _job_mode(cluster: Cluster, workload: Workload, shape: RayShape) -> Obstacles:
    spec, mode = ray_spec(workload.resource), submission_mode(workload.resource)
    stuck = f"stays Initializing, since {cluster.kuberay} with batch scheduler {cluster.batch_scheduler} starts no"
    if mode and cluster.batch_scheduler == KAI_SCHEDULER:
        no_operator = "run the operator with no batch scheduler and set schedulerName on the templates"
        if not cluster.kuberay.has("kai-jobs"):
            yield Obstacle(Cause.RAY_JOB_UNSUPPORTED, workload.resource["kind"], f"{stuck} RayJob", no_operator)
        elif mode == "K8sJobMode":
            fix = f"set submissionMode to HTTPMode or SidecarMode, or {no_operator}"
            yield Obstacle(Cause.RAY_JOB_UNSUPPORTED, spec["submissionMode"], f"{stuck} RayJob in K8sJobMode", fix)
    borrows_cluster = mode and spec["clusterSelector"].entries() and not shape.spec
    if borrows_cluster and cluster.batch_scheduler == "volcano" and cluster.kuberay.has("job-pod-group"):
        fix = "give the job a rayClusterSpec, or submit it to the cluster without a RayJob"
        yield Obstacle(
            Cause.RAY_JOB_UNSUPPORTED, spec["clusterSelector"], f"{stuck} RayJob with a clusterSelector", fix
        )


def _group(cluster: Cluster, shape: RayShape, group: RayGroup) -> Obstacles:
    def rejected(key: str, fault: str, fix: str) -> Obstacle:
        return Obstacle(
            Cause.RAY_SPEC, group.spec[key], f"has {fault} in group {group.name}, which KubeRay rejects", fix
        )

    if group.template["spec"]["containers"].raw == []:
        yield rejected("template", "no container", "add the Ray container")
    if group.suspended and shape.autoscaling:
        yield rejected("suspend", "suspend together with autoscaling", "remove suspend, and set maxReplicas: 0")
    if not cluster.kuberay.has("replica-validation"):
        return
    if min(group.min_replicas, group.max_replicas) < 0:
        key = "minReplicas" if group.min_replicas < 0 else "maxReplicas"
        yield rejected(key, f"a negative {key}", "use 0 or more")
    elif group.min_replicas > group.max_replicas:
        fault = f"minReplicas {group.min_replicas} above maxReplicas {group.max_replicas}"
        yield rejected("minReplicas", fault, "lower minReplicas or raise maxReplicas")


def _topology_labels(workload: Workload) -> Obstacles:
    mode, tier = workload.labels[keys.TOPOLOGY_MODE], workload.labels[keys.TOPOLOGY_TIER]
    if mode.text not in ("", *_MODES):
        reason = f"gets no PodGroup and no pods, since {keys.TOPOLOGY_MODE} is {mode.text}"
        yield Obstacle(Cause.TOPOLOGY_LABEL, mode, reason, did_you_mean(mode.text, _MODES, "use hard or soft"))
    if mode and tier and ((number := parse_integer(tier.text)) is None or number < 0):
        reason = f"gets no PodGroup and no pods, since {keys.TOPOLOGY_TIER} is {tier.text or 'empty'}"
        yield Obstacle(Cause.TOPOLOGY_LABEL, tier, reason, 'write the number of a tier, such as "1"')


def _ungrouped(cluster: Cluster, workload: Workload) -> list[Obstacle]:
    if workload.joins or not left_without_group(cluster, workload):
        return []
    reason, fix = "skips KAI's pod-grouper and names no PodGroup", f"add the annotation {keys.KAI_POD_GROUP}"
    return [Obstacle(Cause.ELSEWHERE, workload.resource.metadata["name"], reason, fix)]


def _grouper(cluster: Cluster, shape: RayShape) -> Obstacles:
    refused = "gets no PodGroup from KAI, since"
    names = set()
    for name, group in sub_groups(shape):
        if group.replicas < group.min_replicas <= group.max_replicas:
            replicas = f"replicas {group.replicas}" if group.spec["replicas"] else "no replicas"
            reason = f"{refused} group {name} has minReplicas {group.min_replicas} but {replicas}"
            at = group.spec["replicas"] or group.spec["minReplicas"]
            yield Obstacle(Cause.REPLICAS_BELOW_MINIMUM, at, reason, f"set replicas: {group.min_replicas}")
        if name in names:
            reason = f"{refused} two of its groups are named {name}"
            yield Obstacle(Cause.SUB_GROUP_NAME, group.spec["groupName"], reason, "give each group its own name")
        elif cluster.kai.has("strict-subgroup-names") and not is_dns_label(name):
            reason = f"{refused} a subgroup cannot be named {name}"
            fix = f"rename the group to {to_dns_label(name) or 'workers'}"
            yield Obstacle(Cause.SUB_GROUP_NAME, group.spec["groupName"], reason, fix)
        names.add(name)
        annotations = group.template["metadata"]["annotations"]
        level = annotations[keys.KAI_REQUIRED_LEVEL] or annotations[keys.KAI_PREFERRED_LEVEL]
        if level.text and not annotations[keys.KAI_TOPOLOGY].text and cluster.kai.has("group-topology"):
            reason = f"{refused} group {name} names level {level.text} but no topology"
            fix = f"add {keys.KAI_TOPOLOGY} to the same template; it is not inherited"
            yield Obstacle(Cause.GROUP_TOPOLOGY_UNNAMED, level, reason, fix)
