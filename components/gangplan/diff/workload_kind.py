"""What a comparison needs from a kind of workload, beyond which edits a running one ignores."""

from typing import Any, ClassVar

from gangplan.kube.kinds import GroupKind
from gangplan.registry import Interface
from gangplan.source.tree import KeyPath
from gangplan.view.workload_kind import workload_kinds


class WorkloadDiff(Interface):
    noun: ClassVar[str] = "workload"

    def take_autoscaled(self, body: dict[str, Any]) -> dict[str, Any] | None:
        """Clear what an autoscaler sets, and return the counts by role. None if it has no autoscaler."""
        return None

    def is_restarted_by(self, path: KeyPath) -> bool:
        """Whether an edit at this path makes the operator stop a running workload and run it again."""
        return False


def workload_diff(group_kind: GroupKind) -> WorkloadDiff:
    name = kind.name if (kind := workload_kinds().get(group_kind)) else ""
    return WorkloadDiff.registered().get(name) or WorkloadDiff(name)
