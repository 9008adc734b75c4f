"""A PodGroup that remembers where in the input each of its values comes from."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from gangplan.kube.field import Field, Resource
from gangplan.source.tree import KeyPath


@dataclass(eq=False)
class Sourced:
    """A value that is worked out from a field, not copied from it."""

    value: Any
    source: Field


@dataclass(eq=False)
class PodGroup:
    body: dict[str, Any]
    """The plain object. A part of its name that only the cluster can know is written like `<uid>`."""
    origins: Mapping[KeyPath, Field]

    @classmethod
    def of(cls, owner: Resource, api_version: str, metadata: Mapping[str, Any], spec: Mapping[str, Any]) -> "PodGroup":
        """A Field in `spec` stands for its text, and what is None or has no text is left out."""
        origins: dict[KeyPath, Field] = {(): owner.metadata["name"]}
        draft = {"apiVersion": api_version, "kind": "PodGroup", "metadata": metadata, "spec": spec}
        return cls(_settle(draft, (), origins), origins)

    @property
    def spec(self) -> Field:
        return Resource(self.body)["spec"]

    def source(self, field: Field) -> Field:
        """What the user wrote that gives a field of `spec` its value."""
        length = next(length for length in range(len(field.path), -1, -1) if field.path[:length] in self.origins)
        origin = self.origins[field.path[:length]]
        for key in field.path[length:]:
            origin = origin[key] if origin[key] else origin
        return origin


def _settle(draft: Any, path: KeyPath, origins: dict[KeyPath, Field]) -> Any:
    if isinstance(draft, Field):
        origins[path] = draft
        return draft.text or None
    if isinstance(draft, Sourced):
        origins[path] = draft.source
        return _settle(draft.value, path, origins)
    if isinstance(draft, Mapping):
        entries = {key: _settle(value, (*path, key), origins) for key, value in draft.items()}
        return {key: value for key, value in entries.items() if value is not None}
    if isinstance(draft, list):
        return [_settle(item, (*path, index), origins) for index, item in enumerate(draft)]
    return draft


def uid_of(resource: Resource) -> str:
    return resource.metadata["uid"].text or "<uid>"
