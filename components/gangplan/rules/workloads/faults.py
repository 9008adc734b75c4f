"""From workloads and their verdicts to faults."""

from collections.abc import Iterator

from gangplan.analysis.fit import verdicts
from gangplan.analysis.obstacles import Cause
from gangplan.findings import Severity, listing
from gangplan.kube.field import Field
from gangplan.kube.ray import RayShape
from gangplan.rules.engine import Fault, Faults
from gangplan.view.cluster import Cluster
from gangplan.view.workloads import Workload, workloads


def title(workload: Workload) -> str:
    return f"{workload.resource.id.kind} {workload.name}"


def ray_workloads(cluster: Cluster) -> Iterator[tuple[Workload, RayShape]]:
    return ((workload, workload.ray) for workload in workloads(cluster) if workload.ray)


def obstacles(cluster: Cluster, cause: Cause) -> Faults:
    """One that rests on something outside the input is only a warning."""
    for workload, verdict in verdicts(cluster).items():
        for each in verdict.obstacles:
            if each.cause is cause:
                severity = None if each.is_certain else Severity.WARNING
                yield Fault(each.at, f"{title(workload)} {each.reason}", each.fix, severity)


def unread(workload: Workload, fields: list[Field], why: str, fix: str) -> Faults:
    if fields:
        names = listing(dict.fromkeys(str(field.path[-1]) for field in fields))
        yield Fault(fields[0], f"{title(workload)} sets {names}, but {why}", fix)
