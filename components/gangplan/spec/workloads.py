"""Workloads, and where they should run."""

from typing import Any, Literal, Self

from pydantic import Field, model_validator

from gangplan.spec.base import Model, Silenceable
from gangplan.spec.values import Name, Text


class Placement(Model):
    topology: Name = Field(description="One of the spec's topologies.")
    required: Text | None = Field(None, description="The level of which one domain must hold all the pods.")
    preferred: Text | None = Field(None, description="The level to try first. Volcano ignores which level it is.")

    @model_validator(mode="after")
    def _names_a_level(self) -> Self:
        if not (self.required or self.preferred):
            raise ValueError("no level is named, so nothing would be placed", "add required or preferred")
        return self


class Group(Model):
    placement: Placement | None = Field(None, description="A domain for this group alone, or for each segment.")
    segment: int | None = Field(None, ge=1, strict=True, description="How many of its pods share one domain.")

    @model_validator(mode="after")
    def _places_its_segments(self) -> Self:
        if self.segment and not self.placement:
            raise ValueError("a segment has no placement, so nothing would be placed", "add placement")
        return self


class Workload(Silenceable):
    manifest: Any = Field(description="The object: a path, or inline. A value can be {fromEnv: NAME}.")
    queue: Name | None = Field(None, description="Decides the scheduler and the policy. Left out, the default queue.")
    priority_class: Name | None = Field(None, description="One of the spec's priority classes, or a built-in one.")
    placement: Placement | None = Field(None, description="A domain for the whole gang.")
    groups: dict[Text, Group] = Field(
        default_factory=dict, description="By role, as the manifest names it. Ray's head is headgroup."
    )
    scoring: Literal["pack", "spread"] | None = Field(None, description="Volcano: this job's own choice of nodes.")
    on_immutable_change: Literal["fail", "replace"] = Field(
        "fail", description="What pulumi up does with an edit that a running workload would ignore."
    )
