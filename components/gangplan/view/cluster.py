"""Everything that one run knows about a cluster."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import field
from functools import cached_property, wraps
from typing import Any, TypeVar

from gangplan.catalogue import Release
from gangplan.kube.field import Resource
from gangplan.kube.kinds import GroupKind
from gangplan.kube.nodes import Node
from gangplan.kube.objects import ObjectId
from gangplan.records import record

Derived = TypeVar("Derived")

_SPEC_WORDS = {
    "capability": "limit",
    "quota": "deserved",
    "overQuotaWeight": "weight",
    "parentQueue": "parent",
    "affinity": "nodeGroups",
}


@record
class Cluster:
    """The input may be any part of a cluster, so an object that is absent may well exist."""

    resources: Sequence[Resource]
    nodes: Sequence[Node]
    volcano: Release
    kai: Release
    kuberay: Release
    batch_scheduler: str | None = None
    """The KubeRay operator's setting: `volcano`, `kai-scheduler` or `none`. None when the input does not say."""
    external: frozenset[tuple[str, str]] = frozenset()
    """Kinds and names that are known to exist, though they are not in the input."""
    extensions: Mapping[str, Any] = field(default_factory=dict)
    """What a fork adds to Volcano, in the shape of a spec's `volcano.extensions`."""
    from_spec: bool = False
    unsettled: Mapping[ObjectId, str] = field(default_factory=dict)
    """Objects that will not be applied as they are written, each with words such as `is patched`."""
    _derived: dict[object, Any] = field(default_factory=dict, init=False, repr=False)

    def of_kind(self, kind: GroupKind) -> Sequence[Resource]:
        return self._by_kind.get(kind, ())

    def word(self, upstream: str) -> str:
        """The key that the user must edit: a spec says `limit` where a manifest says `capability`."""
        return _SPEC_WORDS.get(upstream, upstream) if self.from_spec else upstream

    @cached_property
    def _by_kind(self) -> Mapping[GroupKind, list[Resource]]:
        index = defaultdict(list)
        for resource in self.resources:
            index[resource.id.group_kind].append(resource)
        return index


def per_cluster(derive: Callable[[Cluster], Derived]) -> Callable[[Cluster], Derived]:
    """Work something out once for a cluster, however many rules ask for it."""

    @wraps(derive)
    def cached(cluster: Cluster) -> Derived:
        if derive not in cluster._derived:
            cluster._derived[derive] = derive(cluster)
        derived: Derived = cluster._derived[derive]
        return derived

    return cached
