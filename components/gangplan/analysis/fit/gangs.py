"""The pods that must start together, and the domains that they are held to."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gangplan.analysis.fit.constraints import Constraint
from gangplan.analysis.fit.shapes import PodShape
from gangplan.view.obstacles import Cause, Obstacle, Reason
from gangplan.view.pod_group import PodGroup
from gangplan.view.scheduler import SchedulerView
from gangplan.view.workload import Role, Workload


@dataclass(eq=False)
class Member:
    """A gang with pods to spare can start in several ways. Every way has `least` of these, and one has `count`."""

    role: Role
    shape: PodShape
    least: int
    count: int


class Part(NamedTuple):
    """Pods with a constraint of their own. Each of the copies picks its own domain."""

    name: str
    members: Sequence[Member]
    constraint: Constraint
    copies: int = 1
    parts: Sequence["Part"] = ()
    """Those of each copy, inside its domain."""


@dataclass(eq=False)
class Gang:
    members: Sequence[Member]
    """All of them, those in parts too."""
    constraint: Constraint | None
    parts: Sequence[Part]


def joined_roles(workload: Workload) -> list[Role]:
    """Those whose pods are in its PodGroup."""
    key = SchedulerView.registered()[str(workload.scheduler)].pod_group_key
    return [role for role in workload.roles if not workload.joins or role.annotations[key].text == workload.joins]


def shortfall(workload: Workload, group: PodGroup, roles: Sequence[Role], size: int) -> Iterator[Reason]:
    created = sum(each.count for each in roles)
    if created >= size or not (workload.roles and created):
        return
    reason = f"waits for {size} pods, but its PodGroup gets only {created}"
    if workload.joins and not workload.kind.is_whole_gang:
        yield f"it needs {size} pods, and the input has {created}"
    elif outside := [each for each in workload.roles if each not in roles]:
        key = SchedulerView.registered()[str(workload.scheduler)].pod_group_key
        fix = f"add the annotation {key}: {workload.joins} to every template"
        yield Obstacle(Cause.PODS_MISSING, outside[0].annotations[key], reason, fix)
    else:
        is_ordered = any(role.starts_in_order for role in roles)
        fix = "set podManagementPolicy: Parallel" if is_ordered else f"add replicas, or ask for at most {created}"
        yield Obstacle(Cause.PODS_MISSING, group.source(group.spec["minMember"]), reason, fix)


def members_of(
    floors: Mapping[Role, int], size: int, shape_of: Callable[[Role], PodShape] = PodShape.of
) -> list[Member]:
    """Any pods may make up `size`, so a template is sure to be needed only as far as the others fall short."""
    created = sum(each.count for each in floors)
    least = {each: min(max(floor, size - (created - each.count), 0), each.count) for each, floor in floors.items()}
    counts = dict(least)
    _fill(counts, {each: each.intended for each in floors}, size)
    _fill(counts, {each: each.count for each in floors}, max(size, 1))
    return [Member(each, shape_of(each), least[each], count) for each, count in counts.items()]


def _fill(counts: dict[Role, int], most: Mapping[Role, int], size: int) -> None:
    missing = size - sum(counts.values())
    for role, count in counts.items():
        extra = max(min(most.get(role, 0) - count, role.count - count, missing), 0)
        counts[role], missing = count + extra, missing - extra
