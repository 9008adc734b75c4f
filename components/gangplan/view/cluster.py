"""Everything that one run knows about a cluster."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, wraps
from typing import TYPE_CHECKING, Any, TypeVar

from gangplan.catalogue import Release
from gangplan.kube.field import Resource
from gangplan.kube.kinds import GroupKind
from gangplan.kube.nodes import Node
from gangplan.kube.objects import ObjectId

if TYPE_CHECKING:
    from gangplan.view.workload_kind import WorkloadKind

Derived = TypeVar("Derived")


@dataclass(eq=False)
class Cluster:
    """The input may be any part of a cluster, so an object that is absent may well exist."""

    resources: Sequence[Resource]
    nodes: Sequence[Node]
    releases: Mapping[str, Release]
    """Of every product, by its key in a spec."""
    gang_schedulers: Mapping[str, str] = field(default_factory=dict)
    """By operator, the scheduler that it is set to use. Left out where the input does not say."""
    external: frozenset[tuple[str, str]] = frozenset()
    """Kinds and names that are known to exist, though they are not in the input."""
    extensions: Mapping[str, Any] = field(default_factory=dict)
    """What a fork adds to its scheduler, in the shape of a spec's `extensions`."""
    declared_kinds: Mapping[GroupKind, "WorkloadKind"] = field(default_factory=dict)
    """The user's own kinds of workload."""
    from_spec: bool = False
    submitted_to: frozenset[str] = frozenset()
    """The schedulers of the spec that manifests are checked against. Then a queue, class or topology that is absent
    does not exist, and not every object has been through the compiler."""
    unsettled: Mapping[ObjectId, str] = field(default_factory=dict)
    """Objects that will not be applied as they are written, each with words such as `is patched`."""
    listed: frozenset[GroupKind] = frozenset()
    """The kinds that a running cluster was asked for and gave in full, so that what is absent does not exist."""
    unread: frozenset[GroupKind] = frozenset()
    """Those that it did not give, or gave only in part."""
    _derived: dict[object, Any] = field(default_factory=dict, init=False, repr=False)

    def of_kind(self, kind: GroupKind) -> Sequence[Resource]:
        return self._by_kind.get(kind, ())

    def word(self, upstream: str) -> str:
        """The key that the user must edit: a spec says `limit` where a manifest says `capability`."""
        words = (release.product.spec_words for release in self.releases.values() if self.from_spec)
        return next((each[upstream] for each in words if upstream in each), upstream)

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
