"""The Workflows that are not read in full."""

from collections.abc import Iterable

from gangplan.findings import listing
from gangplan.inputs.products import ProductInputs
from gangplan.kube.field import Resource
from gangplan.view.cluster import Cluster
from gangplan.workloads.argo.view import WORKFLOW
from gangplan.workloads.argo.view.steps import unread_parts


class ArgoInputs(ProductInputs):
    def incomplete(self, cluster: Cluster) -> Iterable[tuple[Resource, str]]:
        for workflow in cluster.of_kind(WORKFLOW):
            if parts := list(unread_parts(workflow)):
                yield workflow, f"gangplan does not read {listing(parts)}"
