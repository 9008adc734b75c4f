"""The nodes that a spec's queues may use, as the analysis finds them in a trial compilation without amounts."""

from decimal import Decimal
from functools import cache, cached_property

from gangplan.analysis.eligible_nodes import Area
from gangplan.analysis.scheduler import SchedulerAnalysis
from gangplan.catalogue.loading import PRODUCTS
from gangplan.compiler.compilation import Compilation
from gangplan.compiler.extra_objects import compile_extra_objects
from gangplan.compiler.queues import compile_queues
from gangplan.compiler.scheduler import SchedulerCompiler
from gangplan.compiler.secrets import Secrets
from gangplan.findings import did_you_mean, listing
from gangplan.kube.field import Resource
from gangplan.kube.quantity import Resources
from gangplan.spec.amounts import KEYS
from gangplan.spec.report import Report
from gangplan.view.cluster import Cluster
from gangplan.view.node_sets import NodeSet
from gangplan.view.scheduler import SchedulerView

NOTHING = "this is a percentage of nothing"


class UnknownAmountError(Exception):
    """With a cause and a fix, or with neither if it only follows from an error that is reported elsewhere."""


class UsableNodes:
    def __init__(self, compilation: Compilation) -> None:
        self._compilation = compilation
        self._errors = Report(damaged=set(compilation.report.damaged))
        self._areas, self._capacity = cache(self._find_areas), cache(_capacity_today)

    def amount(self, name: str, resource: str) -> Decimal:
        """On the nodes that the queue may use today. Raises UnknownAmountError rather than return 0."""
        if not self._compilation.report.is_sound(("nodes",)):
            raise UnknownAmountError
        if not self._compilation.nodes:
            raise UnknownAmountError(f"{NOTHING}: the spec has no nodes", "add nodes, or write an amount")
        if (areas := self._areas(name)) and (amount := self._capacity(areas).get(resource)):
            return amount
        if not self._faulty_queues.isdisjoint([name, *self._compilation.queue_ancestors[name]]):
            raise UnknownAmountError
        if areas is None:
            raise UnknownAmountError(f"the spec does not say which nodes queue {name} may use", "write an amount")
        cause = f"{NOTHING}: queue {name} may use {listing(sorted(map(str, areas)))}, and today none has {resource}"
        others = self._capacity(areas).keys() - {resource}
        raise UnknownAmountError(cause, did_you_mean(resource, others, "write an amount, or give the queue such nodes"))

    @cached_property
    def _faulty_queues(self) -> set[str | int]:
        settings = (path for path in self._errors.damaged if len(path) > 2 and path[2] not in KEYS)
        return {path[1] for path in settings if path[0] == "queues"}

    def _find_areas(self, name: str) -> frozenset[Area] | None:
        """A parent that is not confined itself has those of its children. None where the spec does not say."""
        scheduler = str(self._compilation.queue_schedulers[name])
        own = SchedulerAnalysis.registered()[scheduler].eligible_nodes(self._cluster, name)
        children = SchedulerView.registered()[scheduler].queues(self._cluster).children(name)
        if not children or (own and own.set_by):
            return frozenset([own.area]) if own else None
        below = [self._areas(child.name) for child in children]
        return None if None in below else frozenset[Area]().union(*filter(None, below))

    @cached_property
    def _cluster(self) -> Cluster:
        spec, schedulers = self._compilation.spec, SchedulerCompiler.registered()
        no_amounts: dict[str, dict[str, str]] = {key: {} for key in KEYS}
        queues = {name: queue.model_copy(update=no_amounts) for name, queue in spec.queues.items()}
        spec = spec.model_copy(update={"queues": queues})
        for name in spec.schedulers:
            spec = schedulers[name].with_assumed_settings(spec)
        trial = Compilation(spec, self._compilation.nodes, self._errors, Secrets())
        for name in spec.schedulers:
            schedulers[name].compile_settings(trial)
        compile_queues(trial)
        compile_extra_objects(trial)
        resources = [Resource(manifest.body) for manifest in trial.manifests.values()]
        return Cluster(resources, trial.nodes, {name: spec.release(name) for name in PRODUCTS}, from_spec=True)


def _capacity_today(areas: frozenset[Area]) -> Resources:
    return NodeSet.union([area.nodes for area in areas]).today.capacity
