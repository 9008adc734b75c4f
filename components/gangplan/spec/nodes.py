"""Pools of like nodes. They are only read: no Node is ever emitted."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from gangplan.spec.base import Model
from gangplan.spec.values import Integer, LabelKey, Labels, LabelValue, Name, Quantity

MAX_NODES = 500_000


class Taint(Model):
    key: LabelKey = Field(description="What a toleration must name.")
    value: LabelValue = Field("", description="The value that goes with the key.")
    effect: Literal["NoSchedule", "PreferNoSchedule", "NoExecute"] = Field(
        "NoSchedule", description="What it does to pods that do not tolerate it."
    )


class NodePool(Model):
    count: Annotated[Integer, Field(ge=0, le=MAX_NODES)] = Field(
        1, description="Pool r1 with count 4 stands for the nodes r1-0 to r1-3, each with its hostname label."
    )
    names: list[Name] = Field(default_factory=list, description="The nodes' real names, instead of a count.")
    labels: Labels = Field(default_factory=dict, description="The labels of each node.")
    allocatable: dict[LabelKey, Quantity] = Field(default_factory=dict, description="What each node offers to pods.")
    taints: list[Taint] = Field(default_factory=list, description="The taints of each node.")

    @model_validator(mode="after")
    def _count_agrees_with_names(self) -> Self:
        if self.names and "count" in self.model_fields_set and self.count != len(self.names):
            raise ValueError(f"count is {self.count}, but {len(self.names)} names are given", "leave count out")
        return self
