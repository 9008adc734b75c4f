"""Queues and priority classes, in the same words for both schedulers."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Discriminator, Field, Tag

from gangplan.spec.base import Entry, Model
from gangplan.spec.values import (
    Integer,
    LabelKey,
    Labels,
    LabelValues,
    Name,
    Number,
    Quantity,
    SchedulerKind,
    Share,
    ShortName,
    Text,
)

Int32 = Annotated[Integer, Field(ge=-(2**31), lt=2**31)]
Weight = Annotated[Number, Field(ge=0)]


def _weight_form(value: Any) -> str:
    return "<by resource>" if isinstance(value, Mapping) else "<number>"


Weights = Annotated[
    Annotated[Weight, Tag("<number>")] | Annotated[dict[LabelKey, Weight], Tag("<by resource>")],
    Discriminator(_weight_form),
]


class NodeGroups(Model):
    """Values of the node label volcano.sh/nodegroup-name. A queue without any takes those of its nearest ancestor."""

    required: LabelValues = Field(default_factory=list, description="The groups that it runs on.")
    preferred: LabelValues = Field(default_factory=list, description="More groups that it runs on, at a lower score.")
    forbidden: LabelValues = Field(default_factory=list, description="Groups taken out of the two lists above.")
    avoided: LabelValues = Field(default_factory=list, description="Groups that it may use, at the lowest score.")


class Labelled(Entry):
    labels: Labels = Field(default_factory=dict, description="Labels for the object.")
    annotations: dict[LabelKey, Text] = Field(default_factory=dict, description="Annotations for the object.")


class Queue(Labelled):
    scheduler: SchedulerKind | None = Field(None, description="Needed only when the spec has both.")
    parent: Name | None = Field(None, description="The queue above it.")
    policy: ShortName | None = Field(None, description="Volcano: the policy whose scheduler places its pods.")
    guarantee: dict[LabelKey, Quantity] = Field(default_factory=dict, description="Volcano: held back even when idle.")
    deserved: dict[LabelKey, Share] = Field(
        default_factory=dict, description="Its share, which it can take back from others. KAI calls it quota."
    )
    limit: dict[LabelKey, Share] = Field(
        default_factory=dict, description="Its ceiling, or capability on Volcano. A resource left out is unlimited."
    )
    weight: Weights = Field(1, description="Its part of what is left over. On KAI it can be given by resource.")
    priority: Int32 | None = Field(None, description="A queue of higher priority is served first.")
    node_groups: NodeGroups | None = Field(None, description="Volcano: the nodes that it may use.")
    reclaimable: bool = Field(True, description="Volcano: whether others may take back what it borrowed.")
    display_name: Text | None = Field(None, description="KAI: a name for people.")
    preempt_min_runtime: Text | None = Field(None, description="KAI: how long work runs before it can be preempted.")
    reclaim_min_runtime: Text | None = Field(None, description="KAI: how long work runs before it can be reclaimed.")


class PriorityClass(Labelled):
    value: Annotated[Integer, Field(ge=-(2**31), le=1_000_000_000)] | None = Field(
        None, description="Higher goes first. On KAI, work of 100 or more cannot be preempted and must fit its quota."
    )
    description: Text | None = Field(None, description="When to use it.")
    preemption_policy: Literal["PreemptLowerPriority", "Never"] | None = Field(
        None, description="Never: it goes first, but evicts nothing. KAI does not read this."
    )
    global_default: bool = Field(False, description="Whether pods that name no class get this one.")
