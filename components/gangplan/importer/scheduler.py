"""What the importer needs from a scheduler."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from gangplan.catalogue import product
from gangplan.diff.edits import Edit
from gangplan.diff.meaning import Body
from gangplan.findings import Finding
from gangplan.importer.readings import Choice
from gangplan.kube.field import Resource
from gangplan.kube.kinds import GroupKind
from gangplan.kube.objects import ObjectId
from gangplan.registry import Interface
from gangplan.source.tree import KeyPath
from gangplan.view.cluster import Cluster
from gangplan.view.pod_group import PodGroup
from gangplan.view.queues import Queue
from gangplan.view.workload import Workload

Levels = Mapping[str, Mapping[str, str]]
"""By topology, each level's name by its label, coarsest first."""


class FoundQueue(NamedTuple):
    queue: Queue
    settings: dict[str, Any]
    routing: dict[str, Any]
    """The keys that the queue's entry has even when the queue is external."""


class FoundTopology(NamedTuple):
    """One scheduler's part in a topology."""

    levels: Mapping[str, str]
    """Each level's name by its label, coarsest first."""
    ignore: Mapping[str, str]
    readings: Sequence[tuple[Mapping[str, Any], Sequence[Resource]]]
    """Further keys of its entry, and the objects that they claim. The best comes first."""
    shares_objects: bool = False
    """Such topologies stand or fall together."""


class SchedulerImporter(Interface):
    """Only `queues` is needed."""

    kept_annotations: ClassVar[tuple[str, ...]] = ()
    """Those that look like another tool's bookkeeping, but that people write."""
    lasting_kinds: ClassVar[tuple[GroupKind, ...]] = ()
    """Kinds that a spec has no words for, and that are meant to last even when a hook makes them."""

    def is_in(self, cluster: Cluster) -> bool:
        groups = product(self.name).signs.api_groups
        return any(each.id.group.endswith(groups) for each in cluster.resources)

    def held_objects(self, cluster: Cluster) -> Iterable[Resource]:
        """The objects that the input has only inside another, such as one that a hook applies."""
        return ()

    def section(self, cluster: Cluster) -> Mapping[str, Any]:
        """The keys of its section, beside the version, that hold whichever readings are used."""
        return {}

    def choices(self, cluster: Cluster) -> Iterable[Choice]:
        """The readings of the scheduler's policies, and of the rest of its section."""
        return ()

    @abstractmethod
    def queues(self, cluster: Cluster) -> Iterable[FoundQueue]: ...

    def topologies(self, cluster: Cluster) -> Mapping[str, FoundTopology]:
        return {}

    def named_topologies(self, cluster: Cluster) -> Mapping[str, Sequence[str]]:
        """The topologies that the scheduler's workloads name, each with the labels that they name."""
        return {}

    def placement(self, cluster: Cluster, workload: Workload, group: PodGroup, levels: Levels) -> Mapping[str, Any]:
        """The keys of a workload's entry, beside its queue and priority, that may give it this PodGroup."""
        return {}

    def why_never_ours(self, resource: Resource) -> str | None:
        return None

    def put_in_effect(self, body: Body, resource: Resource, cluster: Cluster) -> None:
        """In an object's meaning, put what configures the scheduler in place of the text that sets it."""

    def is_set_through_values(self, edit: Edit) -> bool:
        """Whether a spec decides this about an object that its chart makes."""
        return False

    def kept_objects(self, cluster: Cluster, unclaimed: Collection[ObjectId]) -> Mapping[ObjectId, str | None]:
        """The objects that stay in the spec even if no reading claims them, each with its reason, if it has one."""
        return {}

    def findings(self, cluster: Cluster, spec: Mapping[str, Any], failures: Mapping[ObjectId, str]) -> list[Finding]:
        """About the finished spec."""
        return []

    def reads_environment(self, path: KeyPath) -> bool:
        """Whether a spec takes `fromEnv` here."""
        return False
