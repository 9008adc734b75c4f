"""From workloads and their verdicts to findings."""

from enum import Enum

from gangplan.analysis.verdicts import verdicts
from gangplan.findings import Severity, listing
from gangplan.kube.field import Field
from gangplan.rules.engine import FindingAt, Findings
from gangplan.view.cluster import Cluster
from gangplan.view.node_sets import may_grow
from gangplan.view.obstacles import Cause
from gangplan.view.workload import Workload


def title(workload: Workload) -> str:
    return f"{workload.resource.id.kind} {workload.name}"


def is_open(cluster: Cluster, workload: Workload) -> bool:
    """Whether it is still to start, and nothing else is known to stop it."""
    return not (workload.is_finished or workload.is_running or verdicts(cluster)[workload].obstacles)


def obstacles(cluster: Cluster, cause: Enum) -> Findings:
    """One that rests on something outside the input, or that did not stop a running workload, is only a warning."""
    awaits_nodes = cause in (Cause.NO_NODE, Cause.ABOVE_NODES) and may_grow(cluster)
    for workload, verdict in verdicts(cluster).items():
        for each in verdict.obstacles:
            if each.cause is cause and not workload.is_finished:
                is_certain = each.is_certain and not awaits_nodes and not workload.is_running
                message = (
                    f"{title(workload)} {each.reason}{' (unless an autoscaler adds nodes)' if awaits_nodes else ''}"
                )
                yield FindingAt(each.at, message, each.fix, None if is_certain else Severity.WARNING)


def unread(workload: Workload, fields: list[Field], why: str, fix: str) -> Findings:
    if fields:
        names = listing(dict.fromkeys(str(field.path[-1]) for field in fields))
        yield FindingAt(fields[0], f"{title(workload)} sets {names}, but {why}", fix)
