"""One compiled object."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import Any

from gangplan.kube.objects import ObjectId
from gangplan.source.limits import MAX_NESTING
from gangplan.source.reader import read_text
from gangplan.source.tree import KeyPath

_MAX_NESTING = 2 * MAX_NESTING  # a template puts the user's values deeper than they were written


class Owner(Enum):
    GANGPLAN = auto()
    UPSTREAM = auto()
    """It comes with the scheduler and cannot be deleted, so it is only ever patched."""
    CHART = auto()
    """Volcano's chart makes it, from our values."""
    NOBODY = auto()
    """It is compiled only to be checked."""

    @property
    def is_emitted(self) -> bool:
        return self in (Owner.GANGPLAN, Owner.UPSTREAM)


@dataclass(frozen=True, eq=False)
class Manifest:
    text: str
    entry: KeyPath
    """The part of the spec that it comes from, such as `("queues", "research")`."""
    origins: Mapping[KeyPath, KeyPath] = field(default_factory=dict)
    """Paths in the object, and the paths in the spec that set them."""
    after: tuple[ObjectId, ...] = ()
    """What must exist before it does, and outlive it."""
    owner: Owner = Owner.GANGPLAN

    @cached_property
    def body(self) -> Mapping[str, Any]:
        """Read back from the text, so that what is checked and deployed is what `render` prints."""
        body: Mapping[str, Any] = read_text(self.text, max_nesting=_MAX_NESTING).documents[0]
        return body

    @cached_property
    def id(self) -> ObjectId:
        return ObjectId.of(self.body)

    @property
    def is_protectable(self) -> bool:
        """Whether `protect` covers it. The user's own manifests come and go."""
        return self.entry[0] in ("queues", "topologies", "priorityClasses", "policies", "volcano")

    def origin_of(self, path: KeyPath) -> KeyPath:
        for length in range(len(path), -1, -1):
            if (origin := self.origins.get(path[:length])) is not None:
                return (*origin, *path[length:])
        return self.entry
