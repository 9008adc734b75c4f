"""What an edit does to a running SparkApplication."""

from gangplan.diff.workload_kind import WorkloadDiff
from gangplan.source.tree import KeyPath


class SparkDiff(WorkloadDiff):
    noun = "application"

    def is_restarted_by(self, path: KeyPath) -> bool:
        return path[0] == "spec" and path[1:2] not in (("suspend",), ("timeToLiveSeconds",))
