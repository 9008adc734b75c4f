"""A cluster as one web page: its queues, its floor, its workloads and the findings."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime

from gangplan.explain import Asked
from gangplan.findings import Severity, not_in_input
from gangplan.inputs import Input
from gangplan.inputs.coverage import quiet_rules
from gangplan.page import model
from gangplan.page.document import as_document
from gangplan.page.floor import Floor
from gangplan.page.jobs import running_workloads
from gangplan.page.queues import Queues
from gangplan.page.verdicts import judged_workloads
from gangplan.reporting.unchecked import quiet_lines, unchecked_lines
from gangplan.usage import usage
from gangplan.why import why_cluster

__all__ = ["as_page"]


def as_page(given: Input, asked: Asked | None = None, *, queue: str | None = None, workload: str | None = None) -> str:
    """The page always has the whole cluster. A `workload`, or else a `queue`, is chosen when it opens."""
    cluster, floor = given.cluster, Floor(given.cluster)
    queues = Queues(cluster, asked or Asked(), floor)
    why = why_cluster(cluster) if usage(cluster).is_dump else None
    workloads = running_workloads(cluster, why, floor, queues) if why else judged_workloads(cluster, floor, queues)
    _tell_apart(workloads)
    page = model.Page(
        title=given.name,
        versions=[*map(str, given.versions), *([f"as of {_moment(why.taken_at)}"] if why and why.taken_at else [])],
        is_dump=why is not None,
        summary=why.notes if why else (),
        queues=queues.rows,
        workloads=workloads,
        nodes=floor.nodes,
        floor=floor.domains,
        areas=list(floor.areas),
        findings=list(_findings(given)),
        notes=[*unchecked_lines(given.unchecked), *quiet_lines(quiet_rules(cluster))],
        opens_at=_chosen("workload", workload, workloads) or _chosen("queue", queue, queues.rows),
    )
    return as_document(page)


def _moment(timestamp: str) -> str:
    return f"{datetime.fromisoformat(timestamp):%Y-%m-%d %H:%M %Z}"


def _tell_apart(workloads: Sequence[model.Workload]) -> None:
    """Objects of two kinds may share a name, and one object may have several PodGroups."""
    seen = Counter[str]()
    for workload in workloads:
        seen[workload.id] += 1
        workload.id += f" ({seen[workload.id]})" if seen[workload.id] > 1 else ""


def _chosen(sort: str, name: str | None, rows: Sequence[model.Workload | model.Queue]) -> tuple[str, str] | None:
    if name is None:
        return None
    if row := next((each for each in rows if name in (each.id, each.name)), None):
        return sort, row.id
    raise not_in_input(sort, name, {each.name for each in rows})


def _findings(given: Input) -> Iterator[model.Finding]:
    for each in sorted(given.findings, key=lambda finding: list(Severity).index(finding.severity)):
        yield model.Finding(each.severity, each.rule, str(each.position or each.object), each.message, each.fix)
