"""The gang scheduler that the operator's Deployment shows. Upstream has no chart."""

from collections.abc import Iterable, Sequence

from gangplan.catalogue import product
from gangplan.catalogue.loading import OPERATORS
from gangplan.inputs.charts import Chart
from gangplan.inputs.installed import gang_scheduler_by_flag
from gangplan.inputs.products import ProductInputs, Quiet
from gangplan.view.cluster import Cluster
from gangplan.workloads.training_operator.job import GANG_FLAGS
from gangplan.workloads.training_operator.view.operator import jobs


class TrainingOperatorInputs(ProductInputs):
    def gang_scheduler(self, cluster: Cluster, charts: Sequence[Chart]) -> str | None:
        return gang_scheduler_by_flag(self.name, cluster, GANG_FLAGS[self.name], "volcano")

    def quiet_rules(self, cluster: Cluster) -> Iterable[Quiet]:
        for name in sorted({job.operator for _, job in jobs(cluster)} - cluster.gang_schedulers.keys()):
            yield Quiet(f"{product(name).name}'s gangs", f"its setting (--operator {OPERATORS[name]}=volcano or none)")
