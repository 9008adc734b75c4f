"""The queue trees."""

from collections.abc import Iterator, Mapping, Sequence

from rich.console import RenderableType
from rich.text import Text

from gangplan.catalogue import product
from gangplan.explain.queues import QueueSummary
from gangplan.explain.text.parts import Section, amount, heading, indented, line, table
from gangplan.explain.text.trees import Branch, branches
from gangplan.findings import counted
from gangplan.registry import SCHEDULERS
from gangplan.schedulers.volcano.names import BASE_POLICY, NODE_GROUP
from gangplan.schedulers.volcano.view.queues import ROOT

_MOST = 25
_HEADERS = ("queue", "resource", "guarantee", "share", "ceiling", "policy", "nodes")


def queue_section(queues: Sequence[QueueSummary]) -> Iterator[Section]:
    for scheduler, title in ((name, product(name).name) for name in SCHEDULERS):
        if own := [queue for queue in queues if queue.scheduler == scheduler]:
            yield [heading(f"{title} queues ({len(own):,})"), _tree(own), *map(indented, _notes(own))]


def _tree(queues: Sequence[QueueSummary]) -> RenderableType:
    places = {queue.name: place for place, queue in enumerate(queues)}
    parents = [places.get(queue.parent or "") for queue in queues]
    has_policies = any(queue.policy not in (None, BASE_POLICY) for queue in queues)
    rows: list[Sequence[str | Text]] = []
    for branch in branches(list(places), parents, _MOST):
        if branch.item is None:
            rows.append([branch.label, *[""] * 6])
        else:
            rows += _rows(queues[branch.item], branch, has_policies)
    return table(_HEADERS, rows)


def _rows(queue: QueueSummary, branch: Branch, has_policies: bool) -> Iterator[Sequence[str | Text]]:
    name = branch.label
    if name.plain.startswith(queue.name) and queue.parent not in (None, ROOT if queue.scheduler == "volcano" else None):
        name += line(f" (under {queue.parent})")
    first = (name, str(queue.policy) if has_policies else "", _nodes(queue))
    resources = sorted({*queue.guarantee, *queue.share, *queue.ceiling})
    for place, resource in enumerate(resources or [""]):
        label, *rest = (branch.guide, "", "") if place else first
        sizes = (_size(queue, each, resource) for each in (queue.guarantee, queue.share))
        yield label, resource, *sizes, _ceiling(queue, resource), *rest


def _size(queue: QueueSummary, amounts: Mapping[str, str], resource: str) -> str:
    return amount(amounts.get(resource, "unlimited" if queue.scheduler == "kai" else ""))


def _ceiling(queue: QueueSummary, resource: str) -> str:
    if (ceiling := queue.ceiling.get(resource)) is None:
        return "unlimited"
    causes = [] if ceiling.set_by == queue.name else [f"from {ceiling.set_by or 'the cluster'}"]
    causes += [f"less {amount(ceiling.reserved)} guaranteed"] if ceiling.reserved else []
    return amount(ceiling.amount) + (f" ({', '.join(causes)})" if causes else "")


def _nodes(queue: QueueSummary) -> Text:
    if queue.node_selection is None:
        return line("unknown")
    selection = queue.node_selection.replace(NODE_GROUP, "group").replace("any node", "all")
    text = selection if queue.nodes is None else f"{queue.nodes:,} ({selection.removeprefix('nodes ')})"
    return line(text, "red" if queue.nodes == 0 else "")


def _notes(queues: Sequence[QueueSummary]) -> Iterator[str]:
    if loose := sum(queue.enforced is False and bool(queue.ceiling) for queue in queues):
        yield f"The scheduler does not enforce the ceilings of {counted(loose, 'queue')}: no plugin checks them."
    if any(queue.enforced is None for queue in queues):
        yield "The scheduler's configuration is not in the input. Amounts are as hierarchical capacity would read them."
    if len(queues) > _MOST:
        yield f"Showing {_MOST} of {len(queues):,}. Pick a queue with --queue, or see all with --format json."
