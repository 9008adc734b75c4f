"""Queues, priority classes and topologies, in the same words for every scheduler."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Discriminator, Field, Tag, field_validator

from gangplan.kube.keys import HOSTNAME
from gangplan.spec.amounts import Deserved, Guarantee, Limit
from gangplan.spec.base import Entry, Model
from gangplan.spec.values import Integer, LabelKey, Labels, LabelValues, Name, Number, ShortName, Text

SchedulerKind = Literal["volcano", "kai"]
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
    guarantee: Guarantee = Field(
        default_factory=dict, description="Volcano: held back even when idle. It is written as deserved is."
    )
    deserved: Deserved = Field(
        default_factory=dict,
        description="Its share, which it can take back from others. KAI calls it quota. An amount can be a percentage "
        "such as 25%. One amount, or the whole map, can be sum: that of its children.",
    )
    limit: Limit = Field(
        default_factory=dict,
        description="Its ceiling, or capability on Volcano. An amount can be a percentage. One left out is unlimited.",
    )
    weight: Weights = Field(1, description="Its part of what is left over. On KAI it can be given by resource.")
    priority: Int32 | None = Field(None, description="A queue of higher priority is served first.")
    node_groups: NodeGroups | None = Field(None, description="Volcano: the nodes that it may use.")
    pool: ShortName | None = Field(None, description="KAI: its node pool. Its children and its workloads inherit it.")
    namespaces: list[ShortName] | None = Field(
        None, description="Who may submit to it. Left out, anyone may, whatever its parent says. If empty, nobody may."
    )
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


class Level(Model):
    name: LabelKey = Field(description="What placements call this level.")
    label: LabelKey = Field(description="The node label whose value says which domain a node is in.")


def _bare_level(value: Any) -> Any:
    if value is None:
        raise ValueError("this level is empty", "write a node label; the word null needs quotes")
    return {"name": value, "label": value} if isinstance(value, str | int | float) else value


class Topology(Entry):
    """A KAI Topology, or a tree of Volcano HyperNodes."""

    levels: list[Annotated[Level, BeforeValidator(_bare_level, json_schema_input_type=str | Level)]] = Field(
        min_length=1, max_length=16, description="Coarsest first. A bare string is both name and label."
    )
    hyper_nodes: Literal["generate", "discovery", "external"] = Field(
        "generate",
        description="Volcano: made from the nodes' labels, made by Volcano's controller, or made by someone else.",
    )
    scheduler: SchedulerKind | None = Field(None, description="Left out, it serves every scheduler of the spec.")

    @field_validator("levels")
    @classmethod
    def _form_a_tree(cls, levels: list[Level]) -> list[Level]:
        seen: set[str] = set()
        for level in levels:
            if repeated := seen & {level.name, level.label}:
                raise ValueError(f"{min(repeated)} stands for two levels", "give each level its own name and label")
            seen |= {level.name, level.label}
        if any(level.label == HOSTNAME for level in levels[:-1]):
            raise ValueError(f"{HOSTNAME} is not the last level", "list the levels coarsest first")
        return levels

    @property
    def tiered_levels(self) -> list[Level]:
        """The levels that are HyperNodes on Volcano: a single host is not one. The last is tier 1."""
        return [level for level in self.levels if level.label != HOSTNAME]

    def tier_of(self, level: Level) -> int:
        return len(self.tiered_levels) - self.tiered_levels.index(level)
