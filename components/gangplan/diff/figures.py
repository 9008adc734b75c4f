"""What each queue of one scheduler has, as numbers of which more is better."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from gangplan.analysis.demand.allotments import busy_divisions, gpu_resources
from gangplan.analysis.scheduler import SchedulerAnalysis
from gangplan.analysis.shares import Share
from gangplan.catalogue import product
from gangplan.diff.model import Measure
from gangplan.view.cluster import Cluster

Figures = Mapping[tuple[Measure, str], Decimal]
"""By measure and resource."""


def figures_of(cluster: Cluster, scheduler: str) -> Mapping[str, Figures]:
    """By queue."""
    figures: dict[str, dict[tuple[Measure, str], Decimal]] = defaultdict(dict)
    for queue, measure, resource, amount in _each_figure(cluster, scheduler):
        figures[queue][measure, resource] = Decimal(amount)
    return figures


def counted_as(scheduler: str, resource: str) -> Sequence[str]:
    """Kubernetes' names for what a scheduler's queues call this resource."""
    return product(scheduler).resources.get(resource, (resource,))


def enforced_ceilings(share: Share) -> dict[str, Decimal]:
    return {} if share.enforced is False else {name: each.amount for name, each in share.ceilings.items()}


def _each_figure(cluster: Cluster, scheduler: str) -> Iterator[tuple[str, Measure, str, Decimal | int]]:
    def usual_name(resource: str) -> str:
        names = counted_as(scheduler, resource)
        return next((each for each in gpu_resources(cluster) if each in names), names[0])

    for resource, division in busy_divisions(cluster)[scheduler].items():
        for queue, allotment in division.queues.items():
            yield queue, Measure.GETS, resource, allotment.gets
            yield queue, Measure.AT_LEAST, resource, allotment.at_least
    for queue, share in SchedulerAnalysis.registered()[scheduler].shares(cluster).items():
        ceilings = enforced_ceilings(share)
        settings = {Measure.SHARE: share.share, Measure.GUARANTEE: share.guarantee, Measure.CEILING: ceilings}
        for measure, amounts in settings.items():
            yield from ((queue, measure, usual_name(resource), amount) for resource, amount in amounts.items())
