"""Workloads, and where they should run."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from gangplan.kube.quantity import parse_quantity
from gangplan.spec.base import Model, Silenceable
from gangplan.spec.values import Name, Number, Quantity, ShortName, Text


class Placement(Model):
    topology: Name = Field(description="One of the spec's topologies.")
    required: Text | None = Field(None, description="The level of which one domain must hold all the pods.")
    preferred: Text | None = Field(None, description="The level to try first. Volcano ignores which level it is.")

    @model_validator(mode="after")
    def _names_a_level(self) -> Self:
        if not (self.required or self.preferred):
            raise ValueError("no level is named, so nothing would be placed", "add required or preferred")
        return self


def _at_least_a_mebibyte(quantity: str) -> str:
    if (parse_quantity(quantity) or 0) < 2**20:
        raise ValueError(f"{quantity} is less than a mebibyte", "write it with its unit, such as 2000Mi or 10Gi")
    return quantity


class Group(Model):
    placement: Placement | None = Field(None, description="A domain for this group alone, or for each segment.")
    segment: int | None = Field(None, ge=1, strict=True, description="How many of its pods share one domain.")
    gpu_fraction: Annotated[Number, Field(gt=0, lt=1)] | None = Field(
        None, description="The part of a GPU that each pod gets, where the scheduler shares GPUs by annotation."
    )
    gpu_memory: Annotated[Quantity, AfterValidator(_at_least_a_mebibyte)] | None = Field(
        None, description="The same as an amount of its memory, such as 10Gi."
    )
    gpu_devices: int | None = Field(None, ge=1, strict=True, description="Of how many GPUs it gets that. By default 1.")
    gpu_container: ShortName | None = Field(None, description="The container that gets it. By default the first.")

    @model_validator(mode="after")
    def _places_its_segments(self) -> Self:
        if self.segment and not self.placement:
            raise ValueError("a segment has no placement, so nothing would be placed", "add placement")
        return self

    @model_validator(mode="after")
    def _has_one_share(self) -> Self:
        if self.gpu_fraction and self.gpu_memory:
            raise ValueError("gpuFraction and gpuMemory both say how much of a GPU it gets", "keep one of them")
        if (self.gpu_devices or self.gpu_container) and not (self.gpu_fraction or self.gpu_memory):
            raise ValueError("nothing says how much of a GPU it gets", "add gpuFraction or gpuMemory")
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

    @property
    def placed_groups(self) -> dict[str, Group]:
        return {name: group for name, group in self.groups.items() if group.placement}
