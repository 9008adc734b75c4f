"""Values for KAI's chart."""

from collections.abc import Iterable
from typing import Any

from gangplan.catalogue import product
from gangplan.inputs.charts import Chart
from gangplan.inputs.products import ProductInputs, Quiet
from gangplan.kube.field import Field
from gangplan.schedulers.kai.names import CHART_VALUES, PARTIAL
from gangplan.schedulers.kai.view.gpu_shares import gpu_share
from gangplan.schedulers.kai.view.installation import GPU_SHARING, setting_in
from gangplan.source.tree import Map, new_map, value_at
from gangplan.view.cluster import Cluster
from gangplan.view.workloads import workloads

_OWN_SECTIONS = ("podgrouper", "podgroupcontroller", "queuecontroller", "nodescaleadjuster", "kaiConfigDeployer")
_OWN_KEYS = {
    "global": ("gpuSharing", "nodePoolLabelKey", "clusterAutoscaling", "resourceReservation"),
    "scheduler": ("placementStrategy",),
    "defaultQueue": ("createDefaultQueue", "parentName", "childName", "parentResources", "childResources"),
    "defaultShard": ("enabled",),
    "defaultPriorityClasses": ("enabled",),
}


class KaiInputs(ProductInputs):
    values_kind = CHART_VALUES

    def wrapped_values(self, values: Any, chart: Chart | None) -> Map | None:
        own = values if chart and chart.product == self.name else self._own_values(values)
        if own is None:
            return None
        wrapped = new_map(own)
        wrapped.update(apiVersion=f"{CHART_VALUES[0]}/internal", kind=CHART_VALUES[1])
        annotations = {PARTIAL: "true"} if chart and not chart.is_whole else {}
        wrapped["metadata"] = {"name": product(self.name).signs.chart, "annotations": annotations}
        return wrapped

    def image_tags(self, cluster: Cluster) -> Iterable[Field]:
        every = cluster.of_kind(CHART_VALUES)
        return (tag for values in every for tag in (values["scheduler"]["image"]["tag"], values["global"]["tag"]))

    def quiet_rules(self, cluster: Cluster) -> Iterable[Quiet]:
        roles = (role for each in workloads(cluster) if each.scheduler == self.name for role in each.roles)
        if setting_in(cluster, GPU_SHARING) is None and any(map(gpu_share, roles)):
            yield Quiet("GPU sharing", "kai.gpuSharing" if cluster.from_spec else "KAI's Config or chart values")

    def _own_values(self, document: Any) -> Map | None:
        """Known by their keys, or by the name under which another chart has KAI's as a subchart."""
        if not isinstance(document, Map) or "kind" in document:
            return None
        if isinstance(inner := document.get(product(self.name).signs.chart), Map):
            values = _with_globals(inner, document.get("global"))
            return values if values.keys() & product(self.name).chart_values.keys() else None
        paths = [*((name,) for name in _OWN_SECTIONS), *((name, key) for name in _OWN_KEYS for key in _OWN_KEYS[name])]
        return document if any(value_at(document, path) is not None for path in paths) else None


def _with_globals(values: Map, outer: Any) -> Map:
    """Helm lays a parent's global values over those of its subchart."""
    values = new_map(values)
    if isinstance(outer, Map):
        merged = values["global"] = new_map(own if isinstance(own := values.get("global"), Map) else None)
        merged.update(outer)
        merged.marks.update(outer.marks)
    return values
