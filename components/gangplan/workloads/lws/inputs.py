"""The scheduler provider that the controller's ConfigMap or chart shows."""

from collections.abc import Iterable, Sequence
from typing import Any

from gangplan.catalogue import product
from gangplan.inputs.charts import Chart
from gangplan.inputs.products import ProductInputs, Quiet
from gangplan.kube import kinds
from gangplan.kube.field import Field, Resource
from gangplan.source.tree import Map, new_map
from gangplan.view.cluster import Cluster
from gangplan.view.embedded import Embedded
from gangplan.workloads.lws.view import leader_worker_sets
from gangplan.workloads.lws.view.volcano import provider_of

_VALUES = ("gangplan", "LwsValues")
_SECTION = "gangSchedulingManagement"


class LwsInputs(ProductInputs):
    values_kind = _VALUES

    def wrapped_values(self, values: Any, chart: Chart | None) -> Map | None:
        """A bare file is known by this section."""
        is_own = chart.product == self.name if chart else isinstance(values, Map) and "kind" not in values
        if not (is_own and _SECTION in values):
            return None
        wrapped = new_map(values)
        wrapped.update(apiVersion="gangplan/internal", kind=_VALUES[1])
        return wrapped

    def gang_scheduler(self, cluster: Cluster, charts: Sequence[Chart]) -> str | None:
        (key,) = product(self.name).signs.conf_keys
        for text in filter(None, (each["data"][key] for each in cluster.of_kind(kinds.CONFIG_MAP))):
            conf = Embedded.of(text).root
            if conf["apiVersion"].text.startswith("config.lws.x-k8s.io/"):  # other controllers use the same key
                return _provider(conf, is_whole=True)
        for chart in (each for each in charts if each.product == self.name):
            return _provider(Resource(chart.values), is_whole=chart.is_whole)
        return next((_provider(values, is_whole=True) for values in cluster.of_kind(_VALUES)), None)

    def quiet_rules(self, cluster: Cluster) -> Iterable[Quiet]:
        if provider_of(cluster) is None and any(each.scheduler == "volcano" for each in leader_worker_sets(cluster)):
            yield Quiet("LeaderWorkerSet's gangs", "its controller's setting (--operator lws=volcano or none)")


def _provider(settings: Field, *, is_whole: bool) -> str | None:
    name = settings[_SECTION]["schedulerProvider"].text
    if name == "volcano":
        return name
    return "none" if is_whole and not name else None
