"""Gang sizes that are asked for on a kind for which nothing reads them."""

from gangplan.findings import Rule, Severity
from gangplan.kube.go_values import parse_integer
from gangplan.rules.engine import Findings
from gangplan.rules.workloads.findings import unread
from gangplan.view.places import Places
from gangplan.view.workload import Workload

GANG_SIZE_UNREAD = Rule(
    "gang-size-unread",
    Severity.ERROR,
    "A workload sets its gang's size with an annotation that is not read for its kind.",
    "Volcano reads group-min-member only from a Job, ReplicaSet, StatefulSet or DaemonSet that owns the pods. KAI "
    "reads batch-min-member from a Job, but not from one that a CronJob made. The pods start one by one.",
    (
        "volcano:pkg/controllers/podgroup/pg_controller_handler.go",
        "kai:pkg/podgrouper/podgrouper/plugins/cronjobs/crobjob-grouper.go",
    ),
)
"""Each kind has its own case."""


def unread_size(workload: Workload, key: str, fix: str) -> Findings:
    written = [*(field for _, name, field in Places.of(workload).written() if name == key)]
    sizes = [each for each in (*written, workload.resource.annotations[key]) if (parse_integer(each.text) or 0) > 1]
    return unread(
        workload, [] if workload.joins else sizes, "that is not read for this kind, so its gang is 1 pod", fix
    )
