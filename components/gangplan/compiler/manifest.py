"""One compiled object."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import Any, NamedTuple

from gangplan.kube.objects import ObjectId
from gangplan.registry import WORKLOAD_SECTIONS
from gangplan.source.tree import KeyPath

USERS_SECTIONS = (*WORKLOAD_SECTIONS, "extraObjects")
"""Those of a spec that hold the user's own manifests."""


class Owner(Enum):
    GANGPLAN = auto()
    UPSTREAM = auto()
    """It comes with the scheduler and cannot be deleted, so it is only ever patched."""
    CHART = auto()
    """The scheduler's chart makes it, from our values."""
    NOBODY = auto()
    """It is compiled only to be checked."""

    @property
    def is_emitted(self) -> bool:
        return self in (Owner.GANGPLAN, Owner.UPSTREAM)


class Manifest(NamedTuple):
    id: ObjectId
    text: str
    body: Mapping[str, Any]
    """Read back from the text, so that what is checked and deployed is what `render` prints."""
    entry: KeyPath
    """The part of the spec that it comes from, such as `("queues", "research")`."""
    origins: Mapping[KeyPath, KeyPath]
    """Paths in the object, and the paths in the spec that set them."""
    after: tuple[ObjectId, ...]
    """What must exist before it does, and outlive it."""
    owner: Owner
    restated: tuple[KeyPath, ...] = ()
    """Paths in a user's manifest that the keys of its entry would set anyway."""

    @property
    def is_protectable(self) -> bool:
        """Whether `protect` covers it. The user's own manifests come and go."""
        return self.entry[0] not in USERS_SECTIONS

    def origin_of(self, path: KeyPath) -> KeyPath:
        for length in range(len(path), -1, -1):
            if (origin := self.origins.get(path[:length])) is not None:
                return (*origin, *path[length:])
        return self.entry
