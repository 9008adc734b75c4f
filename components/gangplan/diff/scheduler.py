"""What a comparison needs from a scheduler."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from gangplan.analysis.eligible_nodes import Area
from gangplan.analysis.scheduler import SchedulerAnalysis
from gangplan.diff.edits import Edit
from gangplan.diff.model import Change, Changes
from gangplan.kube.field import Resource
from gangplan.kube.kinds import GroupKind
from gangplan.kube.objects import ObjectId
from gangplan.registry import Interface
from gangplan.view.cluster import Cluster
from gangplan.view.scheduler import SchedulerView

if TYPE_CHECKING:
    from gangplan.compiler import Compiled
    from gangplan.diff.meaning import Body
    from gangplan.diff.sides import Item, Side
    from gangplan.spec import Spec

CONF, FLAGS = "configuration", "flags"
"""The keys of an object's meaning that hold a scheduler's settings, in place of the text that sets them."""


class QueueEdit(NamedTuple):
    what: str
    old: str
    new: str
    is_outlined: bool = True
    """Whether the value is told of a new queue too."""
    is_cut_to_zero: bool = False


class SchedulerDiff(Interface):
    """Nothing is required: an edit that a scheduler has no words for is given by its path."""

    unset_share: ClassVar[Decimal | None] = Decimal(0)
    """What a resource that is left out of a queue's `Share` stands for. None for no bound."""

    def respell_queue(self, body: Body) -> None:
        """Leave one spelling for each meaning."""

    def queue_edit(self, edit: Edit) -> QueueEdit | None:
        return None

    def areas(self, old: Cluster, new: Cluster) -> Iterator[tuple[str, Area, Area]]:
        """The eligible nodes of each queue, before and after."""
        view, analysis = SchedulerView.registered()[self.name], SchedulerAnalysis.registered()[self.name]
        for name in sorted(view.queues(old).queues.keys() & view.queues(new).queues.keys()):
            if (before := analysis.eligible_nodes(old, name)) and (after := analysis.eligible_nodes(new, name)):
                yield name, before.area, after.area

    def settings(self, cluster: Cluster) -> Mapping[Resource, str]:
        """The objects that configure the scheduler, each with the part that it sets: CONF or FLAGS."""
        return {}

    def put_settings(self, body: Body, item: Item, *, defaults: bool) -> None:
        """In an object's meaning, replace the text that configures the scheduler by what is in effect."""

    def extensions(self, spec: Spec) -> Mapping[str, Any]:
        """What the spec says that a fork adds to the scheduler."""
        return {}

    def chart_values(self, compiled: Compiled, clusters: Sequence[Cluster]) -> Resource | None:
        """What a spec hands to its chart, if one of the clusters has such values to compare them with."""
        return None

    def is_left_to_others(self, item: Item, spec: Spec) -> bool:
        """Whether it means nothing that the spec lacks the object, though it could describe one of the kind."""
        return False

    def is_up_to_the_spec(self, item: Item, edit: Edit, value: Any) -> bool:
        """Whether the spec that the object comes from decides this value, and not the chart."""
        return True

    def add_effects(self, change: Change, old: Item, new: Item, edits: Sequence[Edit]) -> None:
        """What follows from the edits to one object."""

    def add_states(self, changes: Changes, old: Side, new: Side) -> None:
        """The changes to a status that somebody chose, such as that a queue is closed."""

    def add_consequences(self, changes: Changes, old: Side, new: Side) -> None:
        """What follows from several objects together."""

    def rewordings(self, unchanged: Mapping[ObjectId, tuple[Item, Item]]) -> Iterable[str]:
        """Notes on the objects that mean the same and are written otherwise."""
        return ()


@cache
def queue_diffs() -> Mapping[GroupKind, SchedulerDiff]:
    return {SchedulerView.registered()[name].queue_kind: each for name, each in SchedulerDiff.registered().items()}
