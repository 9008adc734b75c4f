"""The workloads, those that can never start first."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from rich.text import Text

from gangplan.explain.scheduler import PodGroupKeys, SchedulerExplanation
from gangplan.explain.text.parts import amounts
from gangplan.explain.workloads import WorkloadSummary
from gangplan.findings import listing
from gangplan.kube.field import Field, Resource
from gangplan.reporting.layout import Section, heading, indented, line, table
from gangplan.source.writer import dump

_MOST = 10
_FEW = 3
_VERDICT_STYLES = {"never": "bold red", "unknown": "bold yellow", "possible": "bold green"}


def workload_section(workloads: Sequence[WorkloadSummary], *, in_full: bool) -> Iterator[Section]:
    if not workloads:
        return
    counts = Counter(each.verdict for each in workloads)
    tally = ", ".join(f"{counts[verdict]:,} {verdict}" for verdict in _VERDICT_STYLES if counts[verdict])
    order, waiting = list(_VERDICT_STYLES), sum(map(_waits, workloads))
    section: Section = [heading(f"Workloads ({tally}{f'; {waiting:,} cannot start now' if waiting else ''})")]
    for workload in sorted(workloads, key=lambda each: (order.index(each.verdict), not _waits(each)))[:_MOST]:
        named = workload.owner or workload
        title = line(f"{named.kind} ") + line(f"{workload.namespace}/{named.name}", "cyan") + line(": ")
        not_now = line(", but not now" if _waits(workload) and workload.verdict == "possible" else "", "bold yellow")
        section += [indented(title + line(workload.verdict, _VERDICT_STYLES[workload.verdict]) + not_now)]
        section += [table(("", ""), [(line(label, "dim"), text) for label, text in _facts(workload)], depth=2)]
        for group in workload.pod_groups if in_full else ():
            section += [line(""), indented(Text("\n").join(map(line, dump(group.pod_group).splitlines())), 2)]
    if len(workloads) > _MOST:
        hint = "Pick one with --workload or --queue, or see all with --format json."
        section.append(indented(f"{len(workloads) - _MOST:,} more are not shown. {hint}"))
    if waiting:
        section.append(indented("gangplan why says who holds what they need, and what would start them."))
    yield section


def _waits(workload: WorkloadSummary) -> bool:
    return workload.now is not None and workload.now.cause is not None and workload.now.state != "growing"


def _facts(workload: WorkloadSummary) -> Iterator[tuple[str, str]]:
    if workload.now:
        yield "now", f"{workload.now.cause}: {workload.now.message}" if workload.now.cause else workload.now.message
    yield from _labelled("why", workload.reasons)
    if workload.queue:
        yield "queue", workload.queue
    yield from _labelled("pods", list(_pods(workload)))
    is_one = sum(group.count for group in workload.pod_groups) == 1
    for group in workload.pod_groups[:_MOST]:
        body, members = Resource(group.pod_group), listing(f"{each.count:,} {each.name}" for each in group.pods)
        yield ("PodGroup", body.name) if is_one else ("PodGroups", f"{group.count:,} like {body.name}, with {members}")
        if (queue := body["spec"]["queue"].text) != (workload.queue or queue):
            yield "queue", queue
        scheduler = SchedulerExplanation.registered()[str(workload.scheduler)]
        yield from _pod_group_facts(body["spec"], scheduler.pod_group_keys)
    if len(workload.pod_groups) > _MOST:
        yield "PodGroups", f"… {sum(group.count for group in workload.pod_groups[_MOST:]):,} more"


def _pods(workload: WorkloadSummary) -> Iterator[str]:
    """In a dump each pod can be a role, so many single ones of one size share a line."""
    by_size = defaultdict(list)
    for role in workload.pods:
        by_size[amounts(role.requests) or "with no requests", role if role.count != 1 else None].append(role)
    for (size, _), roles in by_size.items():
        if len(roles) > _FEW:
            yield f"{len(roles):,} like {roles[0].name}, each {size}"
        else:
            yield from (f"{role.count:,} {role.name}, each {size}" for role in roles)


def _pod_group_facts(spec: Field, keys: PodGroupKeys) -> Iterator[tuple[str, str]]:
    needs = [amounts(spec[key].text_map) for key in keys.resources]
    yield "gang", ", ".join(filter(None, (*_sizes(spec, keys), *needs)))
    if spec["priorityClassName"].text:
        yield "priority", spec["priorityClassName"].text
    if placement := _placement(spec, keys):
        yield "topology", ", ".join(placement)
    subgroups = [
        f"{each['name'].text}: {', '.join(_sizes(each, keys) + _placement(each, keys))}"
        for each in spec[keys.subgroups]
    ]
    yield from _labelled("subgroups", subgroups)


def _sizes(group: Field, keys: PodGroupKeys) -> list[str]:
    return [f"{key} {group[key].text}" for key in keys.sizes if group[key].text]


def _placement(group: Field, keys: PodGroupKeys) -> list[str]:
    return [f"{key} {value}" for key, value in group[keys.topology].text_map.items()]


def _labelled(label: str, texts: Sequence[str]) -> Iterator[tuple[str, str]]:
    shown = [*texts[:_MOST], *([f"… {len(texts) - _MOST:,} more"] if len(texts) > _MOST else [])]
    return (("" if place else label, text) for place, text in enumerate(shown))
