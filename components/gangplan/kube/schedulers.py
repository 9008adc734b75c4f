"""The two schedulers: what they are called, how a policy becomes one of Volcano's, and Volcano's fixed bounds."""

from typing import Literal

SchedulerKind = Literal["volcano", "kai"]
SCHEDULER_TITLES = {"volcano": "Volcano", "kai": "KAI"}

KAI_SCHEDULER = "kai-scheduler"
BASE_SCHEDULER = "volcano"
BASE_POLICY = "default"

# Each is followed by the name of a further policy.
POLICY_CONFIG_MAP_PREFIX = "volcano-policy-"
ROUTE_PREFIX = "volcano-route-"

MAX_QUEUE_WEIGHT = 65535
LONGEST_DISCOVERED_NAME = 20
"""Volcano's controller skips a topology with a longer name."""


def scheduler_name(policy: str) -> str:
    """The `schedulerName` of the Volcano scheduler that runs a policy."""
    return BASE_SCHEDULER if policy == BASE_POLICY else f"{BASE_SCHEDULER}-{policy}"
