"""The answers. Their fields in camelCase are the JSON, and amounts are quantities by Kubernetes' names."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any


class Cause(StrEnum):
    """Where several hold, the first of these is the cause."""

    QUEUE_MISSING = "queue-missing"
    QUEUE_CLOSED = "queue-closed"
    BLOCKED = "blocked"
    GANG_INCOMPLETE = "gang-incomplete"
    NO_ELIGIBLE_NODE = "no-eligible-node"
    QUEUE_LIMIT = "queue-limit"
    QUEUE_QUOTA = "queue-quota"
    RESERVED = "reserved"
    QUEUE_SHARE = "queue-share"
    NO_CAPACITY = "no-capacity"
    FRAGMENTED = "fragmented"
    UNKNOWN = "unknown"


class State(StrEnum):
    WAITING = "waiting"
    NEW = "new"
    """Not submitted yet."""
    GROWING = "growing"
    """It has its minimum, and further pods wait. The answer is about the next of them."""
    RUNNING = "running"
    FINISHED = "finished"


@dataclass
class Holder:
    """A job that holds, or is promised, what another needs."""

    name: str
    namespace: str
    kind: str
    queue: str | None
    pod_group: str | None
    priority: int
    age_seconds: int | None
    holds: Mapping[str, str]
    is_terminating: bool = False


@dataclass(frozen=True)
class Edit:
    """One field of one object, and the value that it should have. None removes it."""

    api_version: str
    kind: str
    namespace: str
    name: str
    path: tuple[str, ...]
    value: Any


@dataclass
class Remedy:
    """One way to start a gang. All of it is needed."""

    summary: str
    end: Sequence[Holder] = ()
    edits: Sequence[Edit] = ()
    by_hand: Sequence[str] = ()
    """The steps that are neither the end of a job nor one edit."""
    nodes: Sequence[str] = ()
    """Where its pods then fit."""
    rivals: Sequence[Holder] = ()
    """The others that wait and may take that room first. They are looked for when `Answer.eviction` is."""


@dataclass
class Step:
    condition: str
    nodes: int
    """How many meet this condition and all before it."""


@dataclass
class Funnel:
    """How the nodes narrow down for one sort of pod."""

    pod: str
    count: int
    requests: Mapping[str, str]
    steps: Sequence[Step]


@dataclass
class Victim:
    name: str
    namespace: str
    queue: str
    pod_group: str
    pods: int
    """How many it loses at least."""
    toll: str
    """The same in words, with what becomes of the rest."""


@dataclass
class Outlook:
    """Whether the scheduler evicts for a gang that lacks room."""

    evicts: bool | None
    """None where the dump does not settle it."""
    message: str
    actions: Sequence[str] = ()
    starts: bool = False
    """Whether the gang is then sure to start."""
    victims: Sequence[Victim] = ()
    """Those that are sure to lose pods."""
    candidates: Sequence[Holder] = ()
    """The others among which the scheduler chooses, the likeliest first."""
    prevented_by: Sequence[str] = ()


@dataclass
class Threat:
    """What one action of the scheduler could do to a job that runs."""

    action: str
    is_possible: bool | None
    message: str


@dataclass
class Answer:
    """About one PodGroup."""

    name: str
    namespace: str
    kind: str
    scheduler: str | None
    queue: str | None
    pod_group: str | None
    state: State
    age_seconds: int | None
    message: str
    cause: Cause | None = None
    """None for one that runs, or would start."""
    causes: Sequence[Cause] = ()
    """All that hold."""
    fix: str = ""
    remedies: Sequence[Remedy] = ()
    holders: Sequence[Holder] = ()
    """Those whose end would start it, and then the largest others."""
    needs: Mapping[str, str] = field(default_factory=dict)
    scheduler_message: str | None = None
    doubts: Sequence[str] = ()
    """What may also hold it back, and is not worked out."""
    position: int | None = None
    """Among those that wait in its queue, from 1."""
    ahead: Sequence[Holder] = ()
    """The first of those before it."""
    funnels: Sequence[Funnel] = ()
    largest_size: int | None = None
    """Of one that is not submitted: how many of its pods could start now."""
    nodes: Sequence[str] | None = None
    """Those that it may use, however full they are. For one that runs, those that it is on."""
    eviction: Outlook | None = None
    threats: Sequence[Threat] = ()
    """These two are worked out only for the workload that is asked about, or where few wait."""


@dataclass
class Tally:
    scheduler: str | None
    queue: str | None
    cause: Cause
    gangs: int
    gpus: float
    longest_wait_seconds: int | None


@dataclass
class Summary:
    waiting: Sequence[Tally]
    gpus: float
    idle_gpus: float
    """Free on nodes that take pods."""
    unusable_gpus: float
    """Free on nodes that are cordoned or not ready."""
    incomplete: Sequence[Holder]
    """The gangs that hold GPUs with a member missing."""


@dataclass
class Why:
    taken_at: str | None
    """The latest time in the dump, from which ages count."""
    summary: Summary
    workloads: Sequence[Answer]
    """Those that wait and those that are not submitted, or else the one that was asked about."""
    growing: Sequence[Answer]
    notes: Sequence[str]
    """What the dump lacks and how to fetch it, and what is broken in the cluster."""


def urgency(answer: Answer) -> tuple[bool, int]:
    """The order for a person: the jobs that are not submitted yet, and then those that have waited longest."""
    return answer.state is not State.NEW, -(answer.age_seconds or 0)
