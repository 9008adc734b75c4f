"""Who owns a pod or a PodGroup, as far as the dump shows."""

from collections.abc import Mapping
from typing import NamedTuple

from gangplan.kube.field import Field, Resource
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.workload import namespace_of


class Owner(NamedTuple):
    kind: str
    name: str
    resource: Resource | None
    """None when the dump has it only as a reference."""

    @classmethod
    def of(cls, resource: Resource) -> "Owner":
        return cls(resource.id.kind, resource.name or resource.metadata["generateName"].text, resource)


def owners_of(cluster: Cluster, resource: Resource) -> list[Owner]:
    """Nearest first."""
    chain: list[Owner] = []
    namespace, above = namespace_of(resource), _reference(resource)
    while above and (owner := owner_named(cluster, namespace, *above)) not in chain:
        chain.append(owner)
        above = _reference(owner.resource) if owner.resource else _deployment(cluster, namespace, owner)
    return chain


def owner_named(cluster: Cluster, namespace: str, kind: str, name: str) -> Owner:
    return Owner(kind, name, _objects(cluster).get((namespace, kind, name)))


def _reference(resource: Resource) -> tuple[str, str] | None:
    """A static pod belongs to its node, which is no job."""
    references = [each for each in resource.metadata["ownerReferences"] if each["kind"].text not in ("", "Node")]
    first: Field | None = min(references, key=lambda each: not each["controller"].boolean(False), default=None)
    return (first["kind"].text, first["name"].text) if first else None


def _deployment(cluster: Cluster, namespace: str, owner: Owner) -> tuple[str, str] | None:
    """A ReplicaSet is named after its Deployment, and need not be in the dump itself."""
    above = "Deployment", owner.name.rpartition("-")[0]
    return above if owner.kind == "ReplicaSet" and (namespace, *above) in _objects(cluster) else None


@per_cluster
def _objects(cluster: Cluster) -> Mapping[tuple[str, str, str], Resource]:
    return {(namespace_of(each), each.id.kind, each.name): each for each in cluster.resources}
