"""What the page's script draws. Amounts are GPUs, and things refer to each other by their place in a list."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

Tone = Literal["good", "bad", "waiting", "unsure", "note"]
Ranges = tuple[tuple[int, int], ...]
"""Nodes, each run of them as its first place and the one after its last."""


@dataclass(eq=False)
class Queue:
    id: str
    name: str
    parent: int | None
    """It comes before its children."""
    guarantee: float | None
    share: float | None
    limit: float | None
    used: float | None
    waiting: float | None
    area: int | None
    """The nodes that it may use, if the input says."""
    reasons: Sequence[str]


@dataclass(eq=False)
class Workload:
    id: str
    name: str
    namespace: str
    kind: str
    queue: int | None
    gpus: float
    state: str
    """Its verdict, or the cause of its wait."""
    tone: Tone
    reasons: Sequence[str]
    area: int | None = None
    waits: bool = False
    fix: str = ""
    holders: Sequence[int] = ()


@dataclass(eq=False)
class Node:
    name: str
    gpus: float
    closed: str | None = None
    """Why it takes no pods."""
    held: list[tuple[int, float]] = field(default_factory=list)
    """By workload."""


@dataclass(eq=False)
class Domain:
    id: str
    name: str
    level: str
    nodes: Sequence[int]
    """Those that are in none of its children."""
    children: Sequence["Domain"] = ()
    is_rack: bool = True
    """False for nodes that only share a box on the page."""


@dataclass(eq=False)
class Finding:
    severity: str
    rule: str
    place: str
    message: str
    fix: str


@dataclass(eq=False)
class Page:
    title: str
    versions: Sequence[str]
    is_dump: bool
    summary: Sequence[str]
    queues: Sequence[Queue]
    workloads: Sequence[Workload]
    nodes: Sequence[Node]
    floor: Sequence[Domain]
    areas: Sequence[Ranges]
    findings: Sequence[Finding]
    notes: Sequence[str]
    """What was not judged."""
    opens_at: tuple[str, str] | None
    """The sort and the id of what is chosen at first."""
