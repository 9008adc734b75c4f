"""The batch scheduler that the operator's Deployment or chart shows."""

import re
from collections.abc import Iterable, Sequence

from gangplan.inputs.charts import Chart
from gangplan.inputs.installed import containers_of
from gangplan.inputs.products import ProductInputs, Quiet
from gangplan.kube.field import Resource
from gangplan.view.cluster import Cluster
from gangplan.view.containers import last_flags
from gangplan.workloads.kuberay.view.operator import FORCED_SCHEDULERS, batch_scheduler_of, ray_workloads


class KubeRayInputs(ProductInputs):
    def gang_scheduler(self, cluster: Cluster, charts: Sequence[Chart]) -> str | None:
        for _, container in containers_of(self.name, cluster):
            flags = last_flags(container, "batch-scheduler")
            if (chosen := flags.get("batch-scheduler")) and chosen.value:
                return chosen.value if chosen.value in FORCED_SCHEDULERS else "none"
            if flags.keys().isdisjoint(("config", "enable-batch-scheduler")):
                return "none"
        return next((_set_by(chart) for chart in charts if chart.product == self.name), None)

    def quiet_rules(self, cluster: Cluster) -> Iterable[Quiet]:
        if batch_scheduler_of(cluster) is None and ray_workloads(cluster):
            yield Quiet("Ray's gangs", "KubeRay's setting (--batch-scheduler)")


def _set_by(chart: Chart) -> str | None:
    setting = Resource(chart.values)["batchScheduler"]
    name = "volcano" if setting["enabled"].boolean(False) else setting["name"].text
    if name in FORCED_SCHEDULERS:
        return name
    is_settled = re.fullmatch(r"[a-z-]+", name) or (not name and chart.is_whole)
    return "none" if is_settled else None
