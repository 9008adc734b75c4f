"""What a comparison finds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

from gangplan.catalogue import product
from gangplan.catalogue.resources import is_accelerator
from gangplan.findings import Finding
from gangplan.inputs import Unchecked
from gangplan.kube.objects import ObjectId
from gangplan.view.scheduler import SchedulerView


class Action(StrEnum):
    ADDED = "added"
    REMOVED = "removed"
    CHANGED = "changed"
    REPLACED = "replaced"
    AFFECTED = "affected"
    """The object is as it was, but another change has a consequence for it."""


@dataclass
class Change:
    """All that happens to one object. No text in it holds a secret."""

    id: ObjectId
    action: Action
    edits: list[str] = field(default_factory=list)
    disruptive: bool = False
    effects: list[str] = field(default_factory=list)
    """What follows from the edits, its own or another object's."""
    steps: list[str] = field(default_factory=list)
    """What the user must do, where one plain `pulumi up` will not."""
    cluster: str = ""
    """The spec or folder that the object is in, where the inputs hold several clusters."""
    stands_for: list[ObjectId] = field(default_factory=list)
    """For a change that sums up many objects, those objects."""

    def say(self, effect: str, *, disruptive: bool = False) -> None:
        self.effects.append(effect)
        self.disruptive |= disruptive

    @property
    def details(self) -> list[str]:
        return [*self.edits, *self.effects]

    @property
    def title(self) -> str:
        return title_of(self.id, self.cluster)

    @property
    def summary(self) -> str:
        return ": ".join(filter(None, (self.id.name, "; ".join(self.details))))


class Changes(dict[ObjectId, Change]):
    def of(self, object_id: ObjectId) -> Change:
        """The object's change, to add a consequence to."""
        return self.setdefault(object_id, Change(object_id, Action.AFFECTED))


class Measure(StrEnum):
    """As `explain` has them. The first two are for a cluster on which every queue is busy."""

    GETS = "gets"
    AT_LEAST = "atLeast"
    SHARE = "share"
    GUARANTEE = "guarantee"
    CEILING = "ceiling"
    NODES = "nodes"


class Lost(NamedTuple):
    measure: Measure
    resource: str
    """By Kubernetes' name. Empty for nodes."""
    old: Decimal | None
    """None for no bound."""
    new: Decimal


@dataclass
class Loss:
    """All that one queue has less of."""

    queue: ObjectId
    lost: Sequence[Lost]
    cause: str
    """Empty if the queue itself was edited."""
    cluster: str = ""

    @property
    def size(self) -> Decimal:
        """In devices, by the first measure that has a figure."""
        return next((old - new for _, name, old, new in self.lost if old and is_accelerator(name)), Decimal(0))


class Effect(StrEnum):
    EVICTABLE = "evictable"
    OVER_LIMIT = "over-limit"
    QUEUE_REMOVED = "queue-removed"
    NODE_REMOVED = "node-removed"
    NEVER_STARTS = "never-starts"
    CAN_START = "can-start"


@dataclass
class Affected:
    """What a change does to a job that runs or waits."""

    name: str
    namespace: str
    queue: str
    effect: Effect
    message: str

    @property
    def title(self) -> str:
        return f"{self.namespace}/{self.name}"


@dataclass(eq=False)
class Diff:
    changes: Sequence[Change]
    """The disruptive ones first."""
    new_findings: Sequence[Finding] = ()
    mended_findings: Sequence[Finding] = ()
    notes: Sequence[str] = ()
    """What was not compared, and why."""
    is_partial: bool = False
    """Whether the sides may differ in something that was not compared."""
    unchecked: Sequence[Unchecked] = ()
    """What no rule judged, so that an edit to it comes without findings or consequences."""
    queue_parents: Mapping[ObjectId, ObjectId | None] = field(default_factory=dict)
    """The queues of both sides, each under its latest parent."""
    losses: Sequence[Loss] = ()
    """The largest first."""
    affected: Sequence[Affected] = ()
    has_all_jobs: bool = False
    """Whether the change was set against all that a running cluster holds."""
    clusters: Mapping[str, "Diff"] = field(default_factory=dict)
    """Each cluster's own comparison, where the inputs hold several clusters."""

    @property
    def disruptive(self) -> list[Change]:
        return [change for change in self.changes if change.disruptive]


def topic(name: str) -> ObjectId:
    """The id of a change that is about no single object."""
    return ObjectId("", name, "", "")


def title_of(key: ObjectId, cluster: str = "") -> str:
    """Schedulers call their queues and PodGroups alike, so those of all but the first are named in full."""
    _, *later = SchedulerView.registered().values()
    owners = (each.name for each in later if key.group_kind in (each.queue_kind, each.pod_group_kind))
    prefix = "".join(f"{product(name).name} " for name in owners)
    return prefix + str(key).replace("/", " ", 1) + (cluster and f" in {cluster}")
