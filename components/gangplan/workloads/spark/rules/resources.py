"""Applications that Volcano admits for less than they need."""

from gangplan.findings import Severity, listing
from gangplan.kube.field import Field
from gangplan.kube.quantity import format_quantity, total
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.rules.workloads.findings import title
from gangplan.view.cluster import Cluster
from gangplan.view.workload import Workload
from gangplan.workloads.spark.rules.applications import VOLCANO_GO, grouped_by_operator
from gangplan.workloads.spark.view.reserved import uncounted


@rule(
    "spark-min-resources-too-low",
    Severity.WARNING,
    summary="On Volcano, a SparkApplication is admitted without all that its pods need being counted.",
    reason="The operator leaves GPUs, sparkConf and memoryOverheadFactor out of minResources, and reads memory as a "
    "Kubernetes quantity, so that 512m is half a byte and 4g is nothing. With that, or with too low a total of your "
    "own, a full queue admits drivers whose executors have no room.",
    sources=["spark:pkg/util/sparkapplication.go", VOLCANO_GO],
)
def spark_min_resources_too_low(cluster: Cluster) -> Findings:
    for workload in grouped_by_operator(cluster):
        spec = workload.resource["spec"]
        stated = spec["batchSchedulerOptions"]["resources"]
        limits = (role.spec["containers"][0]["resources"]["limits"] for role in workload.roles if role.count)
        lost = {name: at for each in limits for name, at in each.entries().items() if "/" in name and not stated[name]}
        if stated.resources:
            yield from _stated_too_low(workload, stated)
        else:
            lost |= uncounted(workload.resource, workload.roles)
        if lost:
            message = f"{title(workload)} gets a PodGroup whose minResources leaves out {listing(lost)}"
            fix = "write all that the driver and the executors need in spec.batchSchedulerOptions.resources"
            yield FindingAt(next(iter(lost.values())), message, fix)


def _stated_too_low(workload: Workload, stated: Field) -> Findings:
    """With less than one pod of each role, admitted drivers can leave no room for any executor."""
    least = total(role.requests for role in workload.roles if role.count)
    for name in (name for name, amount in stated.resources.items() if amount < least.get(name, 0)):
        need = format_quantity(name, least[name])
        message = (
            f"{title(workload)} is admitted with {name} {stated[name].text} and needs {need} to run one executor, "
            "so drivers can fill the queue and all wait"
        )
        yield FindingAt(stated[name], message, f"write at least {need}, which includes any overhead")
