"""These jobs on KAI, whose pod-grouper reads the job as it is written, without the operator's defaults."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from gangplan.kube.field import Field
from gangplan.kube.go_values import parse_integer
from gangplan.schedulers.kai.names import (
    KAI_SEGMENT_PREFERRED_LEVEL,
    KAI_SEGMENT_REQUIRED_LEVEL,
    KAI_SEGMENT_SIZE,
    KAI_SKIP_GROUPER,
    KAI_TOPOLOGY_KEY,
)
from gangplan.schedulers.kai.view.integration import KaiIntegration
from gangplan.view.obstacles import Cause, Obstacle, Reason
from gangplan.view.places import Place, Places, Setting
from gangplan.view.pod_group import PodGroup, Sourced, uid_of
from gangplan.view.words import pods_of
from gangplan.view.workload import Role, first_set
from gangplan.view.workload_kind import scheduler_asked_for
from gangplan.workloads.training_operator.job import LAUNCHER, MASTER, WORKER, Job
from gangplan.workloads.training_operator.view.operator import JobCause

SEGMENT_KEYS = (KAI_SEGMENT_SIZE, KAI_SEGMENT_REQUIRED_LEVEL, KAI_SEGMENT_PREFERRED_LEVEL)
_MOST_SEGMENTS = 10_000


class JobOnKai(KaiIntegration):
    @property
    def job(self) -> Job:
        return Job(self.workload.resource)

    def asked_size(self) -> Field:
        return self.job.policy["minAvailable"]

    def size(self) -> int:
        """A launcher that waits for the workers is taken off until it exists, even from a size that is given."""
        return self.asked_size().integer(sum(self.job.counts.values())) - self.job.delays_launcher

    def sub_groups(self) -> list[Any] | None:
        return None

    def pod_group(self) -> PodGroup:
        asked, resource = self.asked_size(), self.workload.resource
        fields = {"minMember": Sourced(self.size(), asked) if asked else self.size(), "subGroups": self.sub_groups()}
        return self.named(f"pg-{resource.name}-{uid_of(resource)}", fields)

    def rejections(self) -> Iterable[Reason]:
        return super().rejections() or [
            Obstacle(JobCause.NOT_GROUPED, at, f"gets no PodGroup from KAI, since {why}", fix)
            for at, why, fix in self.failures()
        ]

    def failures(self) -> Iterator[tuple[Field, str, str]]:
        job, specs = self.job, self.job.specs.entries()
        is_counted = not job.policy["minAvailable"]
        for name in job.framework.required_by_kai:
            if is_counted and name not in specs:
                yield job.specs, f"it has no role {name}", "set minAvailable in its schedulingPolicy"
        for name, spec in specs.items():
            replicas = spec["replicas"]
            if (is_counted or (job.delays_launcher and name == LAUNCHER)) and not replicas.integer(0):
                why = f"{name} has replicas 0" if replicas else f"{name} does not state its replicas"
                yield replicas, why, f"set replicas: {job.counts[name]}" if job.counts[name] else f"remove {name}"
        if (asked := self.asked_size()) and self.size() < 1:
            yield asked, f"its gang would have {self.size()} pods", f"raise {asked.path[-1]}"


class PyTorchJobOnKai(JobOnKai):
    """The master and the workers are subgroups, and the workers can be cut into segments."""

    makes_segments = True

    @property
    def worker_annotations(self) -> Field:
        return self.job.specs[WORKER]["template"]["metadata"]["annotations"]

    def asked_size(self) -> Field:
        return super().asked_size() or self.job.elastic_minimum

    def segments(self) -> list[int]:
        """How many pods each has."""
        size, workers = self._segment_size(), self.job.counts.get(WORKER, 0)
        return [min(size, workers - first) for first in range(0, workers, size)] if size > 0 else []

    def _segment_size(self) -> int:
        return parse_integer(self.worker_annotations[KAI_SEGMENT_SIZE].text) or 0

    def segment_topology(self) -> Field:
        own = self.worker_annotations[KAI_TOPOLOGY_KEY]
        return first_set([own, self.workload.annotations[KAI_TOPOLOGY_KEY]], own)

    def sub_groups(self) -> list[Any]:
        specs = self.job.specs
        masters = specs[MASTER]["replicas"].integer(0)
        groups = [{"name": "master", "minMember": masters}] if masters else []
        return groups + (self._worker_groups(max(self.size() - masters, 0)) if specs[WORKER] else [])

    def _worker_groups(self, needed: int) -> list[Any]:
        kai, segments, size = self.cluster.releases["kai"], self.segments(), self._segment_size()
        counts_segments = segments and kai.has("segments-counted")
        groups: list[Any] = [
            {"name": "worker", **({"minSubGroup": len(segments)} if counts_segments else {"minMember": needed})}
        ]
        levels = {
            "requiredTopologyLevel": self.worker_annotations[KAI_SEGMENT_REQUIRED_LEVEL],
            "preferredTopologyLevel": self.worker_annotations[KAI_SEGMENT_PREFERRED_LEVEL],
        }
        topology = self.segment_topology()
        is_held = topology.text and any(level.text for level in levels.values())
        for index, pods in enumerate(segments):
            is_optional = index * size >= needed and kai.has("optional-segments")
            group = {"name": f"worker-{index}", "parent": "worker", "minMember": 0 if is_optional else pods}
            constraint = {"topologyConstraint": {"topology": topology, **levels} if is_held else None}
            groups.append(Sourced(group | constraint, self.worker_annotations[KAI_SEGMENT_SIZE]))
        return groups

    def sub_group_roles(self) -> Mapping[str, Sequence[Role]]:
        leaves = {role.name.lower(): [role] for role in self.workload.roles}
        for index, pods in enumerate(self.segments()):
            leaves[f"worker-{index}"] = [replace(role, count=pods) for role in leaves["worker"]]
        return leaves

    def missing_pods(self, sub_group: str, roles: Sequence[Role], size: int) -> Iterator[Reason]:
        if self.workload.joins:
            yield from super().missing_pods(sub_group, roles, size)
        elif (created := sum(role.count for role in roles)) < size:
            reason = f"waits for {pods_of(size, [WORKER])}, which has only {created}"
            fix = f"add replicas, or ask for at most {sum(self.job.counts.values())}"
            yield Obstacle(Cause.PODS_MISSING, self.asked_size(), reason, fix)

    def failures(self) -> Iterator[tuple[Field, str, str]]:
        yield from super().failures()
        asked, size = self.worker_annotations[KAI_SEGMENT_SIZE], self._segment_size()
        if asked.text and size < 1:
            yield asked, f"its segment size is {asked.text}", "write a whole number above 0"
        elif size and self.job.counts[WORKER] > size * _MOST_SEGMENTS:
            yield asked, f"it has more than {_MOST_SEGMENTS:,} segments", "make the segments larger"

    def own_settings(self, places: Places) -> Iterable[Setting]:
        place = Place(f"the annotations of the {WORKER} template", [self.worker_annotations])
        return (Setting(key, [place]) for key in SEGMENT_KEYS)

    def settings(self) -> Iterator[Setting]:
        """Segments take their topology's name from the workers' template too."""
        names_topology = self.segments() and self.worker_annotations[KAI_TOPOLOGY_KEY]
        return (each for each in super().settings() if not (names_topology and each.key == KAI_TOPOLOGY_KEY))


class PaddleJobOnKai(KaiIntegration):
    """The pod-grouper may not read a PaddleJob, so it takes each pod for its own top owner."""

    def gangs(self) -> Sequence[tuple[tuple[Role, ...], int]]:
        return [
            ((replace(role, count=1),), role.count)
            for role in self.workload.roles
            if role.count and scheduler_asked_for(self.cluster, [role]) == self.scheduler
        ]

    def joins(self) -> str:
        return super().joins() if all(role.annotations[KAI_SKIP_GROUPER] for role in self.workload.roles) else ""

    def own_settings(self, places: Places) -> Iterable[Setting]:
        return [Setting(KAI_SKIP_GROUPER, [places.pod_annotations])]

    def pod_group(self) -> PodGroup:
        name = f"pg-{self.workload.name}-{self.workload.roles[0].name.lower()}-<index>-<uid>"
        return self.named(name, {"minMember": 1})

    def settings(self) -> Iterator[Setting]:
        places = Places.of(self.workload)
        for each in super().settings():
            is_a_label = each.read_in[0].words == places.labels.words
            yield each._replace(read_in=[places.pod_labels if is_a_label else places.pod_annotations])
