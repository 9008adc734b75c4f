"""The priority classes that a cluster is known to have."""

from collections.abc import Mapping
from typing import NamedTuple

from gangplan.catalogue import product
from gangplan.kube import kinds
from gangplan.kube.field import Resource
from gangplan.registry import SCHEDULERS
from gangplan.view.cluster import Cluster, per_cluster


class PriorityClass(NamedTuple):
    name: str
    value: int
    resource: Resource | None = None
    """None for a class that comes with Kubernetes or a scheduler."""

    @property
    def may_preempt(self) -> bool:
        return self.resource is None or self.resource["preemptionPolicy"].text != "Never"


@per_cluster
def priority_classes(cluster: Cluster) -> Mapping[str, PriorityClass]:
    """Those in the input, and the built-in ones that it does not redefine."""
    built_in = (product(name).priority_classes for name in ("kubernetes", *(cluster.submitted_to or SCHEDULERS)))
    classes = {name: PriorityClass(name, value) for each in built_in for name, value in each.items()}
    for resource in cluster.of_kind(kinds.PRIORITY_CLASS):
        classes[resource.name] = PriorityClass(resource.name, resource["value"].integer(0), resource)
    return dict(sorted(classes.items()))


@per_cluster
def default_priority(cluster: Cluster) -> int:
    """That of a pod which names no class. Of several global defaults, Kubernetes takes the lowest."""
    classes = priority_classes(cluster).values()
    defaults = (each.value for each in classes if each.resource and each.resource["globalDefault"].boolean(False))
    return min(defaults, default=0)
