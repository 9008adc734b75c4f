"""What the catalogue says of a kind of Kubernetes object, and of its fields."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from gangplan.catalogue.entries import Entry
from gangplan.catalogue.versions import Span, Version

Defaults = Mapping[str, Mapping[str, Any]]
"""What the API server, a CRD or a webhook fills in, by the dotted path of a map. `*` is each item of a list."""

Text = str | Mapping[str, Any]
"""Where a schema asks for text: `text`, `quantity`, the name of one of Kubernetes' parts, or a map of keys to these.

`*` is any other key, and a list is described by its items.
"""


@dataclass(eq=False)
class Shape(Entry):
    """A field of a Kubernetes object, as the API server checks it."""

    type: Literal["string", "int", "number", "bool", "quantity", "duration", "list", "map", "any"] = "map"
    required: bool = False
    choices: tuple[str, ...] = ()
    minimum: int | float | None = None
    maximum: int | float | None = None
    bounded: Span = field(default_factory=Span)
    """The versions that enforce the minimum and the maximum."""
    positive: Span | None = None
    """The versions in which the minimum is 1 instead."""
    fields: Mapping[str, "Shape"] = field(default_factory=dict)
    """The keys of a map. `*` stands for every key of a map, or every item of a list."""

    def bounds_in(self, version: Version) -> tuple[float | None, float | None]:
        if version not in self.bounded:
            return None, None
        return 1 if self.positive and version in self.positive else self.minimum, self.maximum

    @cached_property
    def is_versioned(self) -> bool:
        return self.versions != Span()

    @cached_property
    def takes_any_text(self) -> bool:
        return self.type in ("any", "string") and not self.choices

    @cached_property
    def required_keys(self) -> list[str]:
        return [key for key, inner in self.fields.items() if inner.required]


@dataclass(eq=False)
class Kind:
    api_version: str
    also_served: tuple[str, ...] = ()
    removed_in: Mapping[str, str] = field(default_factory=dict)
    """By each apiVersion that it once had, the first release without that one."""
    common_name: bool = False
    """Whether Kubernetes itself has a kind of this name."""
    is_queue: bool = False
    is_topology: bool = False
    is_installation: bool = False
    """Whether it holds the settings of a whole installation, so that a cluster has only one."""
    in_spec: bool = False
    """Whether a spec has words of its own for it."""
    cluster_scoped: bool = False
    immutable: tuple[str, ...] = ()
    """Dotted paths that only a replacement can change. `*` is each item of a list, whose length is fixed too."""
    fields: Mapping[str, Shape] = field(default_factory=dict)
    """Those beside apiVersion, kind, metadata and status. Empty for a kind that is too large to list."""
    text: Text = field(default_factory=dict)
    """Beyond what `fields` says."""
    defaults: Defaults = field(default_factory=dict)
    unlike_crd: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By dotted path, what differs from the CRD on purpose. `scripts/compare_crds.py` does not list these."""

    @property
    def group(self) -> str:
        return self.api_version.rpartition("/")[0]
