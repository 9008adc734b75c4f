"""What a comparison finds."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from gangplan.catalogue import product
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
    """The spec or folder that it is in, where the inputs hold several clusters."""

    def say(self, effect: str, *, disruptive: bool = False) -> None:
        self.effects.append(effect)
        self.disruptive |= disruptive

    @property
    def details(self) -> list[str]:
        return [*self.edits, *self.effects]

    @property
    def title(self) -> str:
        """Schedulers call their queues and PodGroups alike, so those of all but the first are named in full."""
        _, *later = SchedulerView.registered().values()
        owners = (each.name for each in later if self.id.group_kind in (each.queue_kind, each.pod_group_kind))
        prefix = "".join(f"{product(name).name} " for name in owners)
        return prefix + str(self.id).replace("/", " ", 1) + (self.cluster and f" in {self.cluster}")

    @property
    def summary(self) -> str:
        return ": ".join(filter(None, (self.id.name, "; ".join(self.details))))


class Changes(dict[ObjectId, Change]):
    def of(self, object_id: ObjectId) -> Change:
        """The object's change, to add a consequence to."""
        return self.setdefault(object_id, Change(object_id, Action.AFFECTED))


@dataclass(eq=False)
class Diff:
    changes: Sequence[Change]
    """The disruptive ones first."""
    new_findings: Sequence[Finding]
    mended_findings: Sequence[Finding]
    notes: Sequence[str]
    """What was not compared, and why."""
    is_partial: bool
    """Whether the sides may differ in something that was not compared."""
    unchecked: Sequence[Unchecked]
    """What no rule judged, so that an edit to it comes without findings or consequences."""
    queue_parents: dict[ObjectId, ObjectId | None]
    """The queues of both sides, each under its latest parent."""

    @property
    def disruptive(self) -> list[Change]:
        return [change for change in self.changes if change.disruptive]


def topic(name: str) -> ObjectId:
    """The id of a change that is about no single object."""
    return ObjectId("", name, "", "")
