"""The JobFlows that are not read in full."""

from collections.abc import Iterable

from gangplan.findings import listing
from gangplan.inputs.products import ProductInputs
from gangplan.kube.field import Resource
from gangplan.view.cluster import Cluster
from gangplan.workloads.volcano_job.view.jobs import JOB_FLOW, templates_of


class VolcanoJobInputs(ProductInputs):
    def incomplete(self, cluster: Cluster) -> Iterable[tuple[Resource, str]]:
        for flow in cluster.of_kind(JOB_FLOW):
            if missing := [name for name, template in templates_of(cluster, flow).items() if not template]:
                yield flow, f"the input has no JobTemplate for {listing(missing)}"
