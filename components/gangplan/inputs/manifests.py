"""Plain manifests as a cluster."""

from collections.abc import Iterable, Mapping
from typing import Any

from gangplan.catalogue import Release, product
from gangplan.kube.field import Resource
from gangplan.kube.nodes import Node
from gangplan.kube.objects import list_items
from gangplan.view.cluster import Cluster


def cluster_of(
    documents: Iterable[Any], releases: Mapping[str, Release], batch_scheduler: str | None = None
) -> Cluster:
    resources = [Resource(item) for document in documents for item in list_items(document) if isinstance(item, dict)]
    return Cluster(
        resources=[resource for resource in resources if resource.id.kind != "Node"],
        nodes=[Node.of(resource) for resource in resources if resource.id.kind == "Node"],
        volcano=releases.get("volcano") or product("volcano").newest,
        kai=releases.get("kai") or product("kai").newest,
        kuberay=releases.get("kuberay") or product("kuberay").newest,
        batch_scheduler=batch_scheduler,
    )
