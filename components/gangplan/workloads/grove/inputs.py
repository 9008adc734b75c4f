"""Values for Grove's chart."""

from collections.abc import Iterable
from typing import Any

from gangplan.inputs.charts import Chart
from gangplan.inputs.products import ProductInputs, Quiet
from gangplan.source.tree import Map, new_map, value_at
from gangplan.view.cluster import Cluster
from gangplan.workloads.grove.view.operator import GROVE_VALUES, configuration_of
from gangplan.workloads.grove.view.shape import POD_CLIQUE_SET


class GroveInputs(ProductInputs):
    values_kind = GROVE_VALUES

    def wrapped_values(self, values: Any, chart: Chart | None) -> Map | None:
        if chart:
            is_own = chart.product == self.name and chart.is_whole
        else:
            paths = (("config", "topologyAwareScheduling"), ("config", "scheduler", "profiles", 0, "name"))
            is_own = isinstance(values, Map) and "kind" not in values and any(value_at(values, each) for each in paths)
        if not is_own:
            return None
        wrapped = new_map(values)
        wrapped.update(apiVersion="gangplan/internal", kind=GROVE_VALUES[1])
        return wrapped

    def quiet_rules(self, cluster: Cluster) -> Iterable[Quiet]:
        if cluster.of_kind(POD_CLIQUE_SET) and not configuration_of(cluster):
            yield Quiet("Grove's profiles and topology", "its operator's ConfigMap or chart values")
