"""Whether the operator's Deployment or chart turns its batch scheduling on."""

from collections.abc import Iterable, Sequence

from gangplan.inputs.charts import Chart
from gangplan.inputs.products import ProductInputs, Quiet
from gangplan.kube.field import Resource
from gangplan.kube.go_values import GO_BOOLEANS
from gangplan.view.cluster import Cluster
from gangplan.workloads.spark.view import has_feature_step, operator


class SparkInputs(ProductInputs):
    def gang_scheduler(self, cluster: Cluster, charts: Sequence[Chart]) -> str | None:
        if (flags := operator.controller_flags(cluster)) is None:
            is_on = next((_is_turned_on_by(chart) for chart in charts if chart.product == self.name), None)
        elif flag := flags.get(operator.ENABLE):
            is_on = GO_BOOLEANS.get(flag.value or "true")
        else:
            is_on = None if operator.misnamed_flags(cluster) else False
        return {True: "volcano", False: "none", None: None}[is_on]

    def incomplete(self, cluster: Cluster) -> Iterable[tuple[Resource, str]]:
        own_way = filter(has_feature_step, cluster.of_kind(operator.APPLICATION))
        return ((each, "the PodGroup that Spark's VolcanoFeatureStep makes is not read") for each in own_way)

    def quiet_rules(self, cluster: Cluster) -> Iterable[Quiet]:
        asks = any(each["spec"]["batchScheduler"] for each in cluster.of_kind(operator.APPLICATION))
        if asks and operator.is_batch_scheduling_on(cluster) is None:
            yield Quiet("Spark's batch scheduling", "its operator's setting (--operator spark=volcano or none)")


def _is_turned_on_by(chart: Chart) -> bool | None:
    """Before its second major version, the chart had the setting at the top."""
    values, is_old = Resource(chart.values), chart.version.text.lstrip("v~^").startswith("1.")
    setting = (values if is_old else values["controller"])["batchScheduler"]["enable"]
    if isinstance(setting.value, bool):
        return setting.value
    return None if setting or not chart.is_whole else False
