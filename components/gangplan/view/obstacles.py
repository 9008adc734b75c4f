"""What keeps a workload from ever starting. Each obstacle is a reason in its verdict, and a finding."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from gangplan.kube.field import Field


class Cause(Enum):
    """Which rule reports an obstacle. A kind of workload may have an enum of its own."""

    NO_SCHEDULER = auto()
    NO_POD_GROUP = auto()
    PODS_MISSING = auto()
    SUB_GROUP_KEYS = auto()
    QUEUE_UNUSABLE = auto()
    NODE_POOL = auto()
    LEVEL = auto()
    ABOVE_LIMIT = auto()
    ABOVE_QUOTA = auto()
    NO_NODE = auto()
    ABOVE_NODES = auto()
    ABOVE_DOMAIN = auto()
    ELSEWHERE = auto()
    """What other rules report, such as one of its queue, and so not again for each workload."""


class Obstacle(NamedTuple):
    cause: Enum
    at: Field
    reason: str
    """It follows the workload's name: `needs 80 nvidia.com/gpu in one rack; the largest has 64`."""
    fix: str
    is_certain: bool = True
    """False when it rests on a part of the cluster that is not in the input."""


class UnseenTopology(str):
    """Says that the input lacks the topology which a gang is held to."""


Obstacles = Iterator[Obstacle]

Reason = Obstacle | str
"""A string is something that may keep the workload from starting, and that the input cannot settle."""
