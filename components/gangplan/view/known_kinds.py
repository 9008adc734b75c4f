"""The objects whose kind is in the catalogue."""

from collections.abc import Sequence
from typing import NamedTuple

from gangplan.catalogue import Release, Version, product
from gangplan.catalogue.kinds import Kind
from gangplan.kube.field import Resource
from gangplan.view.cluster import Cluster, per_cluster


class KnownKind(NamedTuple):
    name: str
    kind: Kind
    release: Release


@per_cluster
def known_kinds(cluster: Cluster) -> Sequence[KnownKind]:
    # What the catalogue lists of Kubernetes' own kinds is the same in every version.
    kubernetes = Release(product("kubernetes"), Version(1, 0, 0))
    releases = (*cluster.releases.values(), kubernetes)
    return [KnownKind(name, kind, release) for release in releases for name, kind in release.product.kinds.items()]


@per_cluster
def known_objects(cluster: Cluster) -> Sequence[tuple[Resource, KnownKind]]:
    return [(each, known) for known in known_kinds(cluster) for each in cluster.of_kind((known.kind.group, known.name))]
