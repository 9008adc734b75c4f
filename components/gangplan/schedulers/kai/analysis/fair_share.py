"""How KAI divides an amount among sibling queues: quotas first, then the surplus by priority and by weight."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(eq=False)
class Part:
    quota: float | None
    """None for -1, which stands for the whole amount."""
    request: float
    """Within the queue's limit."""
    weight: float
    priority: int
    fair_share: float = 0


def divide(amount: float, parts: Sequence[Part]) -> None:
    """Sets each `fair_share`. Older queues come first. Quotas are given in full, even where they exceed the amount."""
    by_priority = defaultdict(list)
    for part in parts:
        part.fair_share = min(amount if part.quota is None else part.quota, part.request)
        by_priority[part.priority].append(part)
    surplus = amount - sum(part.fair_share for part in parts)
    rounded_down: list[Part] = []
    for priority in sorted(by_priority, reverse=True):
        surplus, remainders = _by_weight(surplus, by_priority[priority])
        rounded_down += sorted(remainders, key=lambda part: -remainders[part])
    for part in rounded_down:
        if surplus > 0:
            part.fair_share += min(surplus, 1)
            surplus -= 1


def _by_weight(surplus: float, parts: Sequence[Part]) -> tuple[float, dict[Part, float]]:
    """In whole units, and again for as long as a queue needs less than it is offered. Gives what is left."""
    remainders: dict[Part, float] = {}
    is_offer_declined = True
    while is_offer_declined and surplus > 0:
        hungry = [part for part in parts if part.request > part.fair_share and part.weight > 0]
        offered, weights, is_offer_declined = surplus, sum(part.weight for part in hungry), False
        for part in hungry:
            offer, wanted = offered * part.weight / weights, part.request - part.fair_share
            given = wanted if wanted <= offer else math.floor(offer)
            if wanted <= offer:
                remainders.pop(part, None)
            elif offer > given:
                remainders[part] = offer - given
            part.fair_share += given
            surplus -= given
            is_offer_declined |= wanted < offer
    return surplus, remainders
