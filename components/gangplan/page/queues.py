"""The queue tree, in GPUs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from gangplan.analysis.eligible_nodes import Area
from gangplan.analysis.scheduler import SchedulerAnalysis
from gangplan.catalogue import product
from gangplan.explain import Asked, Focus
from gangplan.explain.demand import divide
from gangplan.explain.queues import QueueSummary, describe_queues
from gangplan.explain.scheduler import SchedulerExplanation
from gangplan.kube.quantity import parse_resources
from gangplan.page import model
from gangplan.page.floor import Floor
from gangplan.page.order import natural
from gangplan.view.cluster import Cluster
from gangplan.view.scheduler import SchedulerView

QueueKey = tuple[str | None, str | None]
"""A scheduler and a name."""


class Queues:
    def __init__(self, cluster: Cluster, asked: Asked, floor: Floor) -> None:
        self.rows: list[model.Queue] = []
        self.places: dict[QueueKey, int] = {}
        self._cluster, self._floor, self._ids = cluster, floor, set[str]()
        self._area = cache(self._find_area)
        names = {name: list(view.queues(cluster).queues) for name, view in SchedulerView.registered().items()}
        focus, divided = Focus(names, workloads=(), is_narrowed=False), divide(cluster, asked)
        for scheduler in SchedulerExplanation.registered():
            for queue in _depth_first(describe_queues(cluster, focus, scheduler, divided.get(scheduler))):
                row = self._row(queue)
                self.places[scheduler, queue.name] = len(self.rows)
                self.rows.append(row)
                self._ids.add(row.id)

    def _row(self, queue: QueueSummary) -> model.Queue:
        eligible = SchedulerAnalysis.registered()[queue.scheduler].eligible_nodes(self._cluster, queue.name)
        limits = {resource: each.amount for resource, each in queue.ceiling.items() if each.set_by}
        return model.Queue(
            id=f"{queue.scheduler}/{queue.name}" if queue.name in self._ids else queue.name,
            name=queue.name,
            parent=self.places.get((queue.scheduler, queue.parent)),
            guarantee=_gpus(queue, queue.guarantee),
            share=_gpus(queue, queue.share),
            limit=_gpus(queue, limits),
            used=None if queue.used is None else _gpus(queue, queue.used) or 0,
            waiting=None if queue.waiting is None else _gpus(queue, queue.waiting) or 0,
            area=self._area(eligible.area) if eligible and self._cluster.nodes else None,
            reasons=list(_reasons(queue)),
        )

    def _find_area(self, area: Area) -> int:
        return self._floor.area(tuple(node.name for node in area.nodes))


def _depth_first(unsorted: Iterable[QueueSummary]) -> Iterator[QueueSummary]:
    """Those in a cycle come last."""
    queues = sorted(unsorted, key=lambda each: natural(each.name))
    children, left = defaultdict(list), {queue.name: queue for queue in queues}
    for queue in queues:
        children[queue.parent].append(queue)
    stack = sorted(queues, key=lambda each: each.parent in left)[::-1]
    while stack:
        if (queue := stack.pop()).name in left:
            yield left.pop(queue.name)
            stack += reversed(children[queue.name])


def _gpus(queue: QueueSummary, amounts: Mapping[str, str]) -> float | None:
    gpus = [amount for name, amount in parse_resources(amounts).items() if name in _gpu_names(queue.scheduler)]
    return float(sum(gpus)) if gpus else None


@cache
def _gpu_names(scheduler: str) -> frozenset[str]:
    names = product("kubernetes").resources["gpus"]
    return frozenset([*names, *map(SchedulerExplanation.registered()[scheduler].queue_resource, names)])


def _reasons(queue: QueueSummary) -> Iterator[str]:
    where = f", on {queue.node_selection}" if queue.node_selection else ""
    yield f"It is scheduled by {product(queue.scheduler).name}{where}."
    if queue.enforced is False:
        yield "No plugin of its scheduler holds it to its share or its limit."
    for resource, reasons in (queue.reasons or {}).items():
        if queue.gets and queue.at_least:
            yield _sentence(f"It gets {queue.gets[resource]:,} {resource}", reasons.gets)
            yield _sentence(f"It can count on {queue.at_least[resource]:,} {resource}", reasons.at_least)


def _sentence(claim: str, reason: str) -> str:
    return f"{claim} ({reason})." if reason else f"{claim}."
