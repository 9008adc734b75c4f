"""The queue trees."""

from collections.abc import Iterator, Mapping, Sequence

from rich.console import RenderableType
from rich.text import Text

from gangplan.catalogue import product
from gangplan.explain.queues import QueueSummary
from gangplan.explain.scheduler import SchedulerExplanation
from gangplan.explain.text.trees import Branch, branches
from gangplan.findings import counted
from gangplan.kube.quantity import format_resources, parse_resources, short_quantity, total
from gangplan.reporting.layout import Section, heading, indented, line, table

_MOST = 25
_HEADERS = ("queue", "resource", "guarantee", "share", "used", "waiting", "ceiling", "policy", "nodes")


def queue_section(queues: Sequence[QueueSummary]) -> Iterator[Section]:
    for name, scheduler in SchedulerExplanation.registered().items():
        if own := [queue for queue in queues if queue.scheduler == name]:
            title = heading(f"{product(name).name} queues ({len(own):,})")
            yield [title, _tree(scheduler, own), *map(indented, _footnotes(own))]


def queue_branches(queues: Sequence[QueueSummary]) -> Iterator[tuple[Branch, QueueSummary | None]]:
    """None for a row that counts what is left out."""
    places = {queue.name: place for place, queue in enumerate(queues)}
    parents = [places.get(queue.parent or "") for queue in queues]
    for branch in branches(list(places), parents, _MOST):
        yield branch, None if branch.item is None else queues[branch.item]


def _tree(scheduler: SchedulerExplanation, queues: Sequence[QueueSummary]) -> RenderableType:
    has_policies = any(queue.policy != scheduler.usual_policy for queue in queues)
    rows: list[Sequence[str | Text]] = []
    for branch, queue in queue_branches(queues):
        rows += _rows(scheduler, queue, branch, has_policies) if queue else [[branch.label, *[""] * len(_HEADERS[1:])]]
    return table(_HEADERS, rows)


def _rows(
    scheduler: SchedulerExplanation, queue: QueueSummary, branch: Branch, has_policies: bool
) -> Iterator[Sequence[str | Text]]:
    name = branch.label
    if name.plain.startswith(queue.name) and queue.parent not in (None, scheduler.implied_parent):
        name += line(f" (under {queue.parent})")
    first = (name, str(queue.policy) if has_policies else "", _nodes(scheduler, queue))
    uses = [_by_queue_resource(scheduler, each) for each in (queue.used, queue.waiting)]
    # Real nodes list each size of huge page, mostly with none, and a share by weight covers all that they list.
    shared = (name for name, amount in queue.share.items() if amount != "0" or not name.startswith("hugepages-"))
    resources = sorted({*queue.guarantee, *shared, *queue.ceiling, *(name for each in uses for name in each)})
    for place, resource in enumerate(resources or [""]):
        label, *rest = (branch.guide, "", "") if place else first
        sizes = (short_quantity(each.get(resource, scheduler.unset_share)) for each in (queue.guarantee, queue.share))
        is_counted = queue.used is not None and resource not in ("", "pods")
        in_use = (short_quantity(each.get(resource, "0")) if is_counted else "" for each in uses)
        yield label, resource, *sizes, *in_use, _ceiling(queue, resource), *rest


def _by_queue_resource(scheduler: SchedulerExplanation, amounts: Mapping[str, str] | None) -> Mapping[str, str]:
    parts = parse_resources(amounts).items()
    return format_resources(total({scheduler.queue_resource(name): each} for name, each in parts))


def _ceiling(queue: QueueSummary, resource: str) -> str:
    if (ceiling := queue.ceiling.get(resource)) is None:
        return "unlimited"
    causes = [] if ceiling.set_by == queue.name else [f"from {ceiling.set_by or 'the cluster'}"]
    causes += [f"less {short_quantity(ceiling.reserved)} guaranteed"] if ceiling.reserved else []
    return short_quantity(ceiling.amount) + (f" ({', '.join(causes)})" if causes else "")


def _nodes(scheduler: SchedulerExplanation, queue: QueueSummary) -> Text:
    if queue.node_selection is None:
        return line("unknown")
    selection = queue.node_selection.replace("any node", "all")
    for label, word in scheduler.short_labels:
        selection = selection.replace(label, word)
    if queue.nodes is None:
        return line(selection)
    growth = "" if queue.max_nodes == queue.nodes else f", up to {queue.max_nodes:,}"
    return line(f"{queue.nodes:,}{growth} ({selection.removeprefix('nodes ')})", "" if queue.max_nodes else "red")


def _footnotes(queues: Sequence[QueueSummary]) -> Iterator[str]:
    if loose := sum(queue.enforced is False and bool(queue.ceiling) for queue in queues):
        yield f"The scheduler does not enforce the ceilings of {counted(loose, 'queue')}: no plugin checks them."
    if any(queue.enforced is None for queue in queues):
        yield "The scheduler's configuration is not in the input, so this assumes the capacity plugin with a hierarchy."
    if len(queues) > _MOST:
        yield f"Showing {_MOST} of {len(queues):,}. Pick a queue with --queue, or see all with --format json."
