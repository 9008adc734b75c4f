"""When a scheduler evicts pods to make room, and the setting that prevents it where it does not."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from gangplan.kube.field import Field


@dataclass(eq=False)
class Setting:
    reason: str
    fix: str
    file: str | None
    line: int | None

    @classmethod
    def of(cls, at: Field, reason: str, fix: str) -> "Setting":
        position = at.position
        return cls(reason, fix, position.file, position.line) if position else cls(reason, fix, None, None)


@dataclass(eq=False)
class Way:
    action: str
    when: Sequence[str]
    """Each tier that votes is asked in turn, so any one of these is enough."""
    takes: str
    """What one eviction takes."""


@dataclass(eq=False)
class Scope:
    ways: Sequence[Way]
    """Empty when nobody can evict anybody."""
    held_back_by: list[Setting]
    certain: bool = True
    """False when a plugin that gangplan does not know may vote too."""
    limits: Sequence[Setting] = ()
    """Where the `ways` do harm, or fall short."""


@dataclass(eq=False)
class Rivals:
    """Each claimant can take resources back from any of the lenders but itself."""

    nodes: str | None
    """Those that they have in common. None when all queues meet."""
    claimants: Sequence[str]
    lenders: Sequence[str]


@dataclass(eq=False)
class Evictions:
    scheduler: str
    inside_queue: Scope
    across_queues: Scope
    claimants: Sequence[str]
    """The queues that can take resources back, from those of the `lenders` that are their `rivals`."""
    lenders: Sequence[str]
    unprotected: Sequence[str] = ()
    """The lenders that count as above their share whenever they run anything."""
    rivals: Sequence[Rivals] = ()
    alone: Sequence[str] = ()
    """The queues that have no nodes in common with any other."""


@dataclass(frozen=True)
class Preemption:
    """How a workload competes with the others in its queue."""

    priority: int | None
    """None when its class is not in the input."""
    cannot_preempt: str | None
    yields_to: Literal["any", "higher", "none"]
    """Which workloads of its queue can evict its pods, by their priority."""
    protection: str | None
    """Why it yields to none."""
