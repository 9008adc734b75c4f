"""Where a kind of workload meets a scheduler, in the compiler."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from gangplan.catalogue import product
from gangplan.compiler.draft import Draft
from gangplan.source.tree import KeyPath
from gangplan.spec import Placement
from gangplan.spec.rules import PLACEMENT_KEEPS_NO_ROOM, UNSUPPORTED_KEY
from gangplan.view.workload import Role


class RolePlacement(NamedTuple):
    role: Role
    placement: Placement
    segment: int | None
    """How many of its pods share a domain, unless all do."""

    @property
    def at(self) -> KeyPath:
        return "groups", self.role.name, "placement"

    @property
    def segment_at(self) -> KeyPath:
        return "groups", self.role.name, "segment"


@dataclass(eq=False)
class Placer(ABC):
    """Gives a workload its queue and placement. Each scheduler has one, and a kind overrides what differs."""

    draft: Draft
    queue: str

    scheduler: ClassVar[str]

    @abstractmethod
    def place(self) -> None: ...

    def instead_of_segment(self, role: Role, size: int) -> str | None:
        """What would work, or None if the role can be cut into segments of this size as it is."""
        return "remove segment to place the whole group, or use a kind that has segments, such as a JobSet"

    def warn_that_no_room_is_kept(self, pods: str) -> None:
        """For a kind whose gang is its first pod alone."""
        draft = self.draft
        asked: dict[KeyPath, Placement | None] = {("placement",): draft.workload.placement}
        asked |= {("groups", name, "placement"): each.placement for name, each in draft.workload.groups.items()}
        if at := next((path for path, each in asked.items() if each and each.required), None):
            message = f"{product(self.scheduler).name} keeps no room in the domain of {draft.name} for {pods}"
            fix = "ask for a preferred level if they should rather start elsewhere than wait"
            draft.compilation.report.note(PLACEMENT_KEEPS_NO_ROOM, (*draft.entry, *at), message, fix)

    def role_placements(self, trait: str | None = None) -> Iterator[RolePlacement]:
        """Those that cannot be had, with this kind or on a release without the trait, are reported instead."""
        draft = self.draft
        release = draft.compilation.spec.release(self.scheduler)
        for role in draft.roles:
            if not ((group := draft.workload.groups.get(role.name)) and group.placement):
                continue
            asked = RolePlacement(role, group.placement, group.segment)
            if trait and not release.has(trait):
                fix = f"upgrade {release.product.name}, or place the whole gang"
                draft.report(UNSUPPORTED_KEY, asked.at, f"placement per group needs {release.needs(trait)}", fix)
            elif asked.segment and (instead := self.instead_of_segment(role, asked.segment)):
                message = (
                    f"on {product(self.scheduler).name}, group {role.name} of this {draft.resource.id.kind} "
                    f"cannot be cut into segments of {asked.segment}"
                )
                draft.report(UNSUPPORTED_KEY, asked.segment_at, message, instead)
            else:
                yield asked
