"""A LeaderWorkerSet on KAI, whose pod-grouper makes a PodGroup for each replica, and may cut it into segments."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from gangplan.kube.field import Field
from gangplan.kube.go_values import parse_integer
from gangplan.schedulers.kai.names import (
    KAI_SEGMENT_PREFERRED_LEVEL,
    KAI_SEGMENT_REQUIRED_LEVEL,
    KAI_SEGMENT_SIZE,
    KAI_TOPOLOGY_KEY,
)
from gangplan.schedulers.kai.view.integration import KaiIntegration
from gangplan.schedulers.kai.view.labels import kai_scheduler_name
from gangplan.view.obstacles import Cause, Obstacle, Obstacles, Reason
from gangplan.view.places import Place, Places, Setting
from gangplan.view.pod_group import PodGroup, Sourced, uid_of
from gangplan.view.words import pods_of
from gangplan.view.workload import Role, first_set
from gangplan.workloads.lws.view.shape import LEADER, WORKERS, LwsCause, SetShape

SEGMENT_LEVELS = (KAI_SEGMENT_REQUIRED_LEVEL, KAI_SEGMENT_PREFERRED_LEVEL)
_MOST_SEGMENTS = 10_000
_FIRST_SEGMENT = "segment-0"


class _Leaf(NamedTuple):
    name: str
    pods: int
    min_member: int


class LwsOnKai(KaiIntegration):
    makes_segments = True

    @cached_property
    def shape(self) -> SetShape:
        return SetShape(self.workload.resource)

    @property
    def worker_annotations(self) -> Field:
        return self.shape.worker["metadata"]["annotations"]

    @property
    def segment_size(self) -> Field:
        annotated = self.workload.annotations[KAI_SEGMENT_SIZE] or self.worker_annotations[KAI_SEGMENT_SIZE]
        return self.shape.sub_group_size or annotated

    @property
    def segment_topology(self) -> Field:
        return first_set([self.worker_annotations[KAI_TOPOLOGY_KEY]], self.workload.annotations[KAI_TOPOLOGY_KEY])

    def gangs(self) -> Sequence[tuple[tuple[Role, ...], int]]:
        shape = self.shape
        roles = (Role(name, shape.leader if name == LEADER else shape.worker, pods) for name, pods, _ in self._leaves)
        return [(tuple(roles), shape.replicas)]

    def pod_group(self) -> PodGroup:
        """With LeaderReady, as it is once the leader is bound."""
        fields = {"minMember": Sourced(self.shape.size, self.shape.group["size"]), "subGroups": self._sub_groups()}
        return self.named(f"pg-{self.workload.name}-{uid_of(self.workload.resource)}-group-0", fields)

    def rejections(self) -> Iterable[Reason]:
        return super().rejections() or self._segment_refusals()

    def settings(self) -> Iterator[Setting]:
        """Segments take their topology from the workers too."""
        is_for_segments = self.segment_size and self.worker_annotations[KAI_TOPOLOGY_KEY]
        return (each for each in super().settings() if not (is_for_segments and each.key == KAI_TOPOLOGY_KEY))

    def own_settings(self, places: Places) -> Iterable[Setting]:
        on_workers = Place("the workerTemplate's annotations", [self.worker_annotations])
        yield Setting(KAI_SEGMENT_SIZE, [on_workers, places.annotations])
        yield from (Setting(key, [on_workers]) for key in SEGMENT_LEVELS)

    def missing_pods(self, sub_group: str, roles: Sequence[Role], size: int) -> Iterator[Reason]:
        if self.workload.joins:
            yield from super().missing_pods(sub_group, roles, size)
            return
        (role,), scheduler = roles, kai_scheduler_name(self.cluster)
        if role.count < size:
            reason = f"waits for {pods_of(size, [sub_group])} and has {role.count}, as KAI counts the leader twice"
            fix = "make two segments or more, or none; to hold a whole replica to a domain, annotate the set"
            yield Obstacle(LwsCause.SEGMENTS, self.segment_size, reason, fix)
        if (asked := role.spec["schedulerName"]).text != scheduler:
            reason = f"waits for the pods of its {role.template.path[-1]}, which does not ask for {scheduler}"
            yield Obstacle(Cause.PODS_MISSING, asked, reason, f"set schedulerName: {scheduler} on both templates")

    def _segment_refusals(self) -> Obstacles:
        shape, written = self.shape, self.segment_size
        size, refused = parse_integer(written.text) or 0, "gets no PodGroup from KAI, since"
        if not written:
            return
        if not 1 < size <= shape.size:
            reason = f"{refused} {written.path[-1]} is {written.text or 'empty'} in a replica of {shape.size}"
            yield Obstacle(LwsCause.SEGMENTS, written, reason, "write a number from 2 to the replica's size")
        elif shape.size // size > _MOST_SEGMENTS:
            reason = f"{refused} it has more than {_MOST_SEGMENTS:,} segments"
            yield Obstacle(LwsCause.SEGMENTS, written, reason, "make the segments larger")
        elif shape.waits_for_ready_leader:
            reason = f"{refused} with LeaderReady its gang is 1 pod at first, which cannot hold a segment of {size}"
            yield Obstacle(LwsCause.SEGMENTS, shape.startup_policy, reason, "use LeaderCreated, or make no segments")

    @cached_property
    def _is_segmented(self) -> bool:
        return bool(self.segment_size) and not any(self._segment_refusals())

    @cached_property
    def _leaves(self) -> list[_Leaf]:
        shape = self.shape
        if not self._is_segmented:
            return [_Leaf(role.name, role.count, role.count) for role in shape.roles()]
        size = parse_integer(self.segment_size.text) or shape.size
        # Where the workers fill whole segments, the leader is an extra pod. Otherwise it takes a worker's place.
        first = size - 1 if (shape.size - 1) % size else size
        others = [min(size, left) for left in range(shape.size - 1 - first, 0, -size)]
        counts_leader_twice = first == size and not others
        return [
            _Leaf(LEADER, 1, 1),
            _Leaf(_FIRST_SEGMENT if shape.excludes_leader else WORKERS, first, first + counts_leader_twice),
            *(_Leaf(f"segment-{index}", pods, pods) for index, pods in enumerate(others, 1)),
        ]

    def _sub_groups(self) -> list[dict[str, Any]]:
        leaves = [{"name": each.name, "minMember": each.min_member} for each in self._leaves]
        if not self._is_segmented:
            return leaves
        required, preferred = (self.worker_annotations[key] for key in SEGMENT_LEVELS)
        levels = {"requiredTopologyLevel": required, "preferredTopologyLevel": preferred}
        is_held = self.segment_topology.text and (required.text or preferred.text)
        held = {"topologyConstraint": {"topology": self.segment_topology, **levels} if is_held else None}
        if self.shape.excludes_leader:
            return [leaves[0], *(each | held for each in leaves[1:])]
        pods = sum(each.min_member for each in self._leaves[:2])
        size = {"minSubGroup": 2} if self.cluster.releases["kai"].has("leader-segment-counted") else {"minMember": pods}
        return [
            {"name": _FIRST_SEGMENT, **size, **held},
            *(each | held for each in leaves[2:]),
            *(each | {"parent": _FIRST_SEGMENT} for each in leaves[:2]),
        ]
