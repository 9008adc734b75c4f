"""Topologies that are described by node labels."""

from collections.abc import Sequence
from dataclasses import dataclass

from gangplan.kube.field import Field


@dataclass(eq=False)
class LabelTopology:
    """Levels that are told apart by node labels."""

    name: str
    written: Field
    levels: Sequence[Field]
    """Coarsest first. Each has a `nodeLabel`, and perhaps an `alias`."""

    @property
    def labels(self) -> list[str]:
        return [level["nodeLabel"].text for level in self.levels]
