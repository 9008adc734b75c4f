"""The gang scheduler that the operator's Deployment shows. Upstream has no chart."""

from collections.abc import Sequence

from gangplan.inputs.charts import Chart
from gangplan.inputs.installed import gang_scheduler_by_flag
from gangplan.inputs.products import ProductInputs
from gangplan.view.cluster import Cluster


class MpiOperatorInputs(ProductInputs):
    def gang_scheduler(self, cluster: Cluster, charts: Sequence[Chart]) -> str | None:
        return gang_scheduler_by_flag(self.name, cluster, "--gang-scheduling", "volcano")
