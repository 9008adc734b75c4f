"""Ray objects that the API server accepts, and that then get no PodGroup or no pods."""

from gangplan.findings import Severity
from gangplan.rules.engine import Findings, case_of, rule
from gangplan.rules.workloads.findings import obstacles
from gangplan.rules.workloads.operators import TEMPLATE_BYPASSES_SCHEDULER
from gangplan.view.cluster import Cluster
from gangplan.workloads.kuberay.rules.sources import KAI_RAY_GROUPER_GO, RAY_KAI_GO, RAY_VALIDATION_GO, RAY_VOLCANO_GO
from gangplan.workloads.kuberay.view.rejections import RayCause


@rule(
    "ray-name-rejected",
    Severity.ERROR,
    summary="A Ray object has a name that KubeRay does not accept.",
    reason="The operator builds the names of Services from it, so it takes only a DNS-1035 label of at most 53 "
    "characters for a RayCluster, 47 for a RayJob or RayService, and 36 for a RayCronJob (41 before v1.7). "
    "It says so in an event, after the apply has succeeded.",
    sources=[RAY_VALIDATION_GO],
)
def ray_name_rejected(cluster: Cluster) -> Findings:
    return obstacles(cluster, RayCause.NAME)


@rule(
    "ray-spec-rejected",
    Severity.ERROR,
    summary="A Ray object has settings that KubeRay rejects, such as minReplicas above maxReplicas.",
    reason="The operator validates an object only when it reconciles it. The apply succeeds and no pod is created.",
    sources=[RAY_VALIDATION_GO],
)
def ray_spec_rejected(cluster: Cluster) -> Findings:
    return obstacles(cluster, RayCause.SPEC)


@rule(
    "ray-job-unsupported",
    Severity.ERROR,
    summary="The operator's batch scheduler cannot start this kind of RayJob.",
    reason="Under Volcano a RayJob must have its own cluster. Under KAI no RayJob starts on KubeRay v1.5, and later "
    "only those without a submitter pod do. The job stays Initializing.",
    sources=[RAY_VOLCANO_GO, RAY_KAI_GO],
)
def ray_job_unsupported(cluster: Cluster) -> Findings:
    return obstacles(cluster, RayCause.JOB_UNSUPPORTED)


@rule(
    "ray-topology-label-invalid",
    Severity.ERROR,
    summary="A Ray object's topology mode is not hard or soft, or its tier is not a number.",
    reason="KubeRay copies both labels into the PodGroup, and creates no pod until that has succeeded.",
    sources=[RAY_VOLCANO_GO],
)
def topology_label_invalid(cluster: Cluster) -> Findings:
    return obstacles(cluster, RayCause.TOPOLOGY_LABEL)


@rule(
    "replicas-below-minimum",
    Severity.ERROR,
    summary="On KAI, a worker group has fewer replicas than its minReplicas.",
    reason="KubeRay raises the number by itself, but KAI's pod-grouper gives up and makes no PodGroup. Left out, "
    "replicas is 0.",
    sources=[KAI_RAY_GROUPER_GO],
)
def replicas_below_minimum(cluster: Cluster) -> Findings:
    return obstacles(cluster, RayCause.REPLICAS_BELOW_MINIMUM)


@rule(
    "subgroup-name-refused",
    Severity.ERROR,
    summary="On KAI, a worker group's name cannot be the name of a subgroup.",
    reason="Each group becomes a subgroup, beside one named headgroup. Their names must differ, and from v0.15 be DNS "
    "labels, or the PodGroup is refused.",
    sources=["kai:pkg/apis/scheduling/v2alpha2/podgroup_webhook.go", KAI_RAY_GROUPER_GO],
)
def subgroup_name_refused(cluster: Cluster) -> Findings:
    return obstacles(cluster, RayCause.SUB_GROUP_NAME)


@rule(
    "group-topology-unnamed",
    Severity.ERROR,
    summary="On KAI, a group's template names a level but no topology.",
    reason="A template does not inherit the topology's name from the Ray object. The pod-grouper gives up and makes "
    "no PodGroup.",
    sources=[KAI_RAY_GROUPER_GO],
)
def group_topology_unnamed(cluster: Cluster) -> Findings:
    return obstacles(cluster, RayCause.GROUP_TOPOLOGY_UNNAMED)


@case_of(TEMPLATE_BYPASSES_SCHEDULER)
def template_bypasses_scheduler(cluster: Cluster) -> Findings:
    return obstacles(cluster, RayCause.PODS_BYPASS_SCHEDULER)
