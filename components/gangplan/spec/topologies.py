"""How nodes are wired together."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, field_validator

from gangplan.kube.keys import HOSTNAME
from gangplan.spec.base import Entry, Model
from gangplan.spec.values import LabelKey, SchedulerKind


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
