"""The pods that must start together, and the domains that they are held to."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from gangplan.analysis.fit.constraints import Constraint
from gangplan.analysis.fit.shapes import PodShape
from gangplan.analysis.obstacles import Cause, Note, Obstacle
from gangplan.analysis.pod_groups import PodGroup
from gangplan.kube import keys
from gangplan.records import record
from gangplan.view.scheduler_conf import SchedulerConf
from gangplan.view.workloads import PodSet, Workload


@record
class Member:
    """A gang with pods to spare can start in several ways. Every way has `least` of these, and one has `count`."""

    pods: PodSet
    shape: PodShape
    least: int
    count: int


class Part(NamedTuple):
    """Pods with a constraint of their own. Each of the copies picks its own domain."""

    name: str
    members: Sequence[Member]
    constraint: Constraint
    copies: int = 1


@record
class Gang:
    members: Sequence[Member]
    """All of them, those in parts too."""
    constraint: Constraint | None
    parts: Sequence[Part]


def shortfall(workload: Workload, group: PodGroup, pods: Sequence[PodSet], size: int) -> Iterator[Note]:
    created = sum(each.count for each in pods)
    if created >= size or not (workload.pods and created):
        return
    reason = f"waits for {size} pods, but its PodGroup gets only {created}"
    if workload.joins and not workload.ray:
        yield f"it needs {size} pods, and the input has {created}"
    elif outside := [each for each in workload.pods if each not in pods]:
        key = keys.KAI_POD_GROUP if workload.scheduler == "kai" else keys.POD_GROUP
        fix = f"add the annotation {key}: {workload.joins} to every template"
        yield Obstacle(Cause.PODS_MISSING, outside[0].annotations[key], reason, fix)
    else:
        is_ordered = workload.resource.id.kind == "StatefulSet" and created == 1
        fix = "set podManagementPolicy: Parallel" if is_ordered else f"add replicas, or ask for at most {created}"
        yield Obstacle(Cause.PODS_MISSING, group.source(group.spec["minMember"]), reason, fix)


def members_of(
    workload: Workload, floors: Mapping[PodSet, int], size: int, conf: SchedulerConf | None = None
) -> list[Member]:
    """Any pods may make up `size`, so a template is sure to be needed only as far as the others fall short."""
    created = sum(each.count for each in floors)
    least = {each: min(max(floor, size - (created - each.count), 0), each.count) for each, floor in floors.items()}
    counts = dict(least)
    if len(floors) > 1 and (ray := workload.ray):  # the way that its author has in mind
        meant = {
            pods: group.starting_pods(ray.autoscaling) for pods, group in zip(workload.pods, ray.groups, strict=False)
        }
        _fill(counts, meant, size)
    _fill(counts, {each: each.count for each in floors}, max(size, 1))
    return [Member(each, PodShape.of(each, conf), least[each], count) for each, count in counts.items()]


def _fill(counts: dict[PodSet, int], most: Mapping[PodSet, int], size: int) -> None:
    missing = size - sum(counts.values())
    for pods, count in counts.items():
        extra = max(min(most.get(pods, 0) - count, pods.count - count, missing), 0)
        counts[pods], missing = count + extra, missing - extra
