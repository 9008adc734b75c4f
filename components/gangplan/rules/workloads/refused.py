"""Ray objects that the API server accepts, and that then get no PodGroup or no pods."""

from gangplan.analysis.obstacles import Cause
from gangplan.findings import Severity
from gangplan.rules.engine import Faults, rule
from gangplan.rules.workloads import sources
from gangplan.rules.workloads.faults import obstacles
from gangplan.view.cluster import Cluster


@rule(
    "ray-name-rejected",
    Severity.ERROR,
    summary="A Ray object has a name that KubeRay does not accept.",
    reason="The operator builds the names of Services from it, so it takes only a DNS-1035 label of at most 53 "
    "characters for a RayCluster, 47 for a RayJob or RayService, and 36 for a RayCronJob (41 before v1.7). "
    "It says so in an event, after the apply has succeeded.",
    sources=[sources.RAY_VALIDATION],
)
def ray_name_rejected(cluster: Cluster) -> Faults:
    return obstacles(cluster, Cause.RAY_NAME)


@rule(
    "ray-spec-rejected",
    Severity.ERROR,
    summary="A Ray object has settings that KubeRay rejects, such as minReplicas above maxReplicas.",
    reason="The operator validates an object only when it reconciles it. The apply succeeds and no pod is created.",
    sources=[sources.RAY_VALIDATION],
)
def ray_spec_rejected(cluster: Cluster) -> Faults:
    return obstacles(cluster, Cause.RAY_SPEC)


@rule(
    "ray-job-unsupported",
    Severity.ERROR,
    summary="The operator's batch scheduler cannot start this kind of RayJob.",
    reason="Under Volcano a RayJob must have its own cluster. Under KAI no RayJob starts on KubeRay v1.5, and later "
    "only those without a submitter pod do. The job stays Initializing.",
    sources=[sources.RAY_VOLCANO, sources.RAY_KAI],
)
def ray_job_unsupported(cluster: Cluster) -> Faults:
    return obstacles(cluster, Cause.RAY_JOB_UNSUPPORTED)


@rule(
    "ray-topology-label-invalid",
    Severity.ERROR,
    summary="A Ray object's topology mode is not hard or soft, or its tier is not a number.",
    reason="KubeRay copies both labels into the PodGroup, and creates no pod until that has succeeded.",
    sources=[sources.RAY_VOLCANO],
)
def topology_label_invalid(cluster: Cluster) -> Faults:
    return obstacles(cluster, Cause.TOPOLOGY_LABEL)


@rule(
    "replicas-below-minimum",
    Severity.ERROR,
    summary="On KAI, a worker group has fewer replicas than its minReplicas.",
    reason="KubeRay raises the number by itself, but KAI's pod-grouper gives up and makes no PodGroup. Left out, "
    "replicas is 0.",
    sources=[sources.KAI_RAY_GROUPER],
)
def replicas_below_minimum(cluster: Cluster) -> Faults:
    return obstacles(cluster, Cause.REPLICAS_BELOW_MINIMUM)


@rule(
    "subgroup-name-refused",
    Severity.ERROR,
    summary="On KAI, a worker group's name cannot be the name of a subgroup.",
    reason="Each group becomes a subgroup, beside one named headgroup. Their names must differ, and from v0.15 be DNS "
    "labels, or the PodGroup is refused.",
    sources=["kai:pkg/apis/scheduling/v2alpha2/podgroup_webhook.go", sources.KAI_RAY_GROUPER],
)
def subgroup_name_refused(cluster: Cluster) -> Faults:
    return obstacles(cluster, Cause.SUB_GROUP_NAME)


@rule(
    "group-topology-unnamed",
    Severity.ERROR,
    summary="On KAI, a group's template names a level but no topology.",
    reason="A template does not inherit the topology's name from the Ray object. The pod-grouper gives up and makes "
    "no PodGroup.",
    sources=[sources.KAI_RAY_GROUPER],
)
def group_topology_unnamed(cluster: Cluster) -> Faults:
    return obstacles(cluster, Cause.GROUP_TOPOLOGY_UNNAMED)
