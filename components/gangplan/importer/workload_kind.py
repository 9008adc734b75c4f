"""What the importer needs from a kind of workload that a spec can place."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar

from gangplan.importer.readings import Choice, Reading
from gangplan.importer.topologies import Topologies
from gangplan.kube.field import Resource
from gangplan.kube.kinds import GroupKind
from gangplan.kube.names import to_dns_label
from gangplan.registry import Interface
from gangplan.view.cluster import Cluster
from gangplan.view.workload import Workload
from gangplan.view.workloads import workloads


class WorkloadImporter(Interface):
    """The objects of a kind that has none are kept as they are."""

    section: ClassVar[str]
    group_kinds: ClassVar[tuple[GroupKind, ...]]
    """What that section of a spec can hold."""

    @abstractmethod
    def entries(
        self, cluster: Cluster, workload: Workload, topologies: Topologies
    ) -> Iterable[tuple[dict[str, Any], Sequence[Resource]]]:
        """Entries that may place it, the best first, each with the objects that it claims."""

    def likely_gang_scheduler(self, cluster: Cluster) -> str | None:
        """The setting of its operator under which its objects run as they seem meant to. None without any."""
        return None


def workload_choices(cluster: Cluster, topologies: Topologies) -> Iterator[Choice]:
    def readings(kind: WorkloadImporter, name: str, workload: Workload) -> Choice:
        for entry, claims in kind.entries(cluster, workload, topologies):
            yield Reading({(kind.section, name): entry}, claims)

    scheduled = [each for each in workloads(cluster) if each.scheduler]
    for kind in WorkloadImporter.registered().values():
        found = [each for each in scheduled if each.resource.id.group_kind in kind.group_kinds]
        uses = Counter(workload.name for workload in found)
        for workload in found:
            in_full = ".".join(map(to_dns_label, (workload.namespace, workload.resource.id.kind, workload.name)))
            yield readings(kind, workload.name if uses[workload.name] == 1 else in_full, workload)
