"""What the importer needs from a kind of workload that a spec can place."""

from typing import ClassVar

from gangplan.registry import Interface
from gangplan.view.cluster import Cluster


class WorkloadImporter(Interface):
    """A kind needs one only to differ from these defaults."""

    section: ClassVar[str] = "workloads"

    def likely_gang_scheduler(self, cluster: Cluster) -> str | None:
        """The setting of its operator under which its objects run as they seem meant to. None without any."""
        return None
