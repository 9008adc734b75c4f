"""A gang against the bounds of its queue, in the terms that both schedulers share."""

from collections.abc import Callable, Sequence
from decimal import Decimal

from gangplan.analysis.fit.gangs import Member
from gangplan.analysis.shares import Ceiling, Ceilings
from gangplan.findings import listing
from gangplan.kube.quantity import Resources, format_quantity, times, total
from gangplan.view.cluster import Cluster
from gangplan.view.obstacles import Cause, Obstacle
from gangplan.view.queues import Queue
from gangplan.view.words import amount_of, scarcest_first
from gangplan.view.workload import Role, Workload


def demands(members: Sequence[Member], of_one: Callable[[Role], Resources]) -> tuple[Resources, Resources]:
    """What every way to start the gang takes at least, and what the way that is tried takes."""
    return (
        total(times(of_one(each.role), each.least) for each in members if each.least),
        total(times(of_one(each.role), each.count) for each in members if each.count),
    )


def first_above(needs: Resources, ceilings: Ceilings) -> str | None:
    return next(
        (name for name in scarcest_first(needs) if name in ceilings and needs[name] > ceilings[name].amount), None
    )


def above_limit(
    cluster: Cluster, workload: Workload, resource: str, need: Decimal, ceiling: Ceiling, key: str
) -> Obstacle:
    name, owner = workload.queue.text, ceiling.set_by
    limited = f"{queue_or_ancestor(name, owner)} is limited to" if owner else "the cluster has"
    limit = format_quantity(resource, ceiling.amount + ceiling.reserved)
    reason = f"needs {amount_of(resource, need)} at once; {limited} {limit}"
    fixes = ["make the gang smaller", *([f"raise {cluster.word(key)} on queue {owner.name}"] if owner else [])]
    if ceiling.reserved:
        reason += f", and the guarantees of other queues leave {format_quantity(resource, ceiling.amount)} for {name}"
        fixes.append("lower those guarantees")
    return Obstacle(Cause.ABOVE_LIMIT, workload.queue, reason, ", or ".join(fixes))


def not_a_leaf(workload: Workload, children: Sequence[Queue]) -> Obstacle:
    reason = f"is in queue {workload.queue.text}, which has children and so runs nothing itself"
    fix = f"use a queue without children: {listing(each.name for each in children)}".removesuffix(": ")
    return Obstacle(Cause.QUEUE_UNUSABLE, workload.queue, reason, fix)


def queue_or_ancestor(name: str, owner: Queue) -> str:
    return f"queue {name}" if owner.name == name else f"queue {owner.name} (above {name})"
