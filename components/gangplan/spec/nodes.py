"""Pools of like nodes. They are only read: no Node is ever emitted."""

from collections.abc import Callable, Mapping
from math import prod
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from gangplan.source.scalars import as_text
from gangplan.spec import ranges
from gangplan.spec.base import Model
from gangplan.spec.values import (
    Integer,
    LabelKey,
    LabelValue,
    Name,
    Quantity,
    Text,
    check_label_value,
    check_name,
    one_or_many,
)

MAX_NODES = 500_000
TaintEffect = Literal["NoSchedule", "PreferNoSchedule", "NoExecute"]


def _with_ranges(check: Callable[[str], str]) -> BeforeValidator:
    def validate(value: Any) -> Any:
        if not isinstance(_not_a_map(value), str | int | float):
            return value
        check(ranges.longest_value(pattern := as_text(value)))
        return pattern

    return BeforeValidator(validate, json_schema_input_type=str | float | bool)


def _not_a_map(value: Any) -> Any:
    if isinstance(value, Mapping):
        raise ValueError("YAML reads what starts with { as a map", 'put a range in quotes, as in "{1..8}"')
    return value


def _not_a_range(value: Any) -> Any:
    if isinstance(value, str) and ranges.has_range(value):
        raise ValueError(f"{value!r} is a range, and a label has one value", "move it to the pool's each")
    return value


_OneValue = Annotated[LabelValue, BeforeValidator(_not_a_range)]
_OneOrMany = BeforeValidator(lambda value: one_or_many(_not_a_map(value)), json_schema_input_type=Text | list[Text])
_Names = Annotated[list[Annotated[str, _with_ranges(check_name)]], _OneOrMany]
_Values = Annotated[list[Annotated[str, _with_ranges(check_label_value)]], Field(min_length=1), _OneOrMany]
_Count = Annotated[Integer, Field(ge=0, le=MAX_NODES)]


class Taint(Model):
    key: LabelKey = Field(description="What a toleration must name.")
    value: LabelValue = Field("", description="The value that goes with the key.")
    effect: TaintEffect = Field("NoSchedule", description="What it does to pods that do not tolerate it.")


class NodeType(Model):
    labels: dict[LabelKey, _OneValue] = Field(default_factory=dict, description="The labels of each node.")
    allocatable: dict[LabelKey, Quantity] = Field(default_factory=dict, description="What each node offers to pods.")
    taints: list[Taint] = Field(default_factory=list, description="The taints of each node.")


class NodePool(NodeType):
    type: Name | None = Field(None, description="An entry of nodeTypes. The pool's maps merge into it, lists replace.")
    count: _Count = Field(
        1, description="Pool r1 with count 4 stands for the nodes r1-0 to r1-3, each with its hostname label."
    )
    max: _Count | None = Field(None, description="The count that an autoscaler may grow it to.")
    each: dict[LabelKey, _Values] = Field(
        default_factory=dict,
        description="For a label, a range like r{01..16} or a list. Each value has count nodes. Several keys multiply.",
    )
    names: _Names = Field(
        default_factory=list, description="The nodes' real names or ranges of them, instead of a count."
    )

    @property
    def repeats(self) -> int:
        """How many combinations of values `each` has."""
        return prod(map(ranges.size_of, self.each.values()))

    @property
    def size(self) -> int:
        """Today's nodes for one combination."""
        return ranges.size_of(self.names) // self.repeats if self.names else self.count

    @property
    def largest_size(self) -> int:
        return self.size if self.max is None else self.max

    @field_validator("each", mode="before")
    @classmethod
    def _each_names_a_label(cls, each: Any) -> Any:
        if isinstance(each, str | list):
            raise ValueError("the values name no label", f"write it like {{example.com/rack: {ranges.EXAMPLE}}}")
        return each

    @model_validator(mode="after")
    def _sizes_agree(self) -> Self:
        if (names := ranges.size_of(self.names)) % self.repeats:
            cause = f"{names:,} names do not divide evenly among the values under each"
            raise ValueError(cause, "give each value the same number of names")
        if self.size != self.count and "count" in self.model_fields_set:
            given = f"{self.size} names are given" + (" for each value" if self.each else "")
            raise ValueError(f"count is {self.count}, but {given}", "leave count out")
        return self
