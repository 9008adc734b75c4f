"""A user's Ray manifest while the compiler adds to it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from gangplan.catalogue import product
from gangplan.compiler.compilation import Compilation, ignore_annotations
from gangplan.compiler.extra_objects import has_maps_at, read_manifest
from gangplan.findings import Rule, did_you_mean
from gangplan.kube.field import Resource
from gangplan.kube.objects import ObjectId
from gangplan.source.tree import KeyPath, dotted
from gangplan.spec import Level, Placement, Topology, Workload
from gangplan.spec.rules import CONFLICTING_SETTINGS, INVALID_VALUE, MISSING_KEY, UNKNOWN_REFERENCE
from gangplan.workloads.kuberay.shape import RayGroup, RayShape

_KINDS = ("RayCluster", "RayJob")


@dataclass
class Draft:
    compilation: Compilation
    name: str
    workload: Workload
    body: dict[str, Any]
    after: list[ObjectId] = field(default_factory=list)
    origins: dict[KeyPath, KeyPath] = field(default_factory=dict)

    @property
    def entry(self) -> KeyPath:
        return ("ray", self.name)

    @property
    def resource(self) -> Resource:
        """As it is by now."""
        return Resource(self.body)

    @cached_property
    def shape(self) -> RayShape:
        return RayShape.of(self.resource)

    def refuse(self, rule: Rule, key: KeyPath, message: str, fix: str) -> None:
        self.compilation.report.add(rule, (*self.entry, *key), message, fix)

    def put(self, place: KeyPath, key: str, value: str, *, because: KeyPath) -> None:
        """Add a key for the sake of `because` in the spec. What the manifest already says is never overwritten."""
        target: Any = self.body
        for step in place:
            target = target[step] if isinstance(step, int) else target.setdefault(step, {})
        if key not in target:
            target[key] = value
            self.origins[(*place, key)] = (*self.entry, *because)
        elif target[key] != value:
            message = f"the manifest sets {key} to {target[key]}, but {dotted((*self.entry, *because))} needs {value}"
            path = (*self.entry, "manifest", *place, key)
            self.compilation.report.note(CONFLICTING_SETTINGS, path, message, "remove it from the manifest")

    def put_on_pods(self, group: RayGroup, place: KeyPath, key: str, value: str, *, because: KeyPath) -> None:
        self.put((*group.template.path, *place), key, value, because=because)

    def group_placements(self) -> Iterator[tuple[RayGroup, Placement, KeyPath]]:
        for group in self.shape.groups:
            if (settings := self.workload.groups.get(group.name)) and settings.placement:
                yield group, settings.placement, ("groups", group.name, "placement")

    def topology(self, placement: Placement, kind: str, at: KeyPath) -> Topology | None:
        compilation, name = self.compilation, placement.topology
        if not compilation.is_defined(name, compilation.spec.topologies, "topologies", (*self.entry, *at, "topology")):
            return None
        topology = compilation.spec.topologies[name]
        if topology.scheduler not in (None, kind):
            message = f"{self.name} runs on {product(kind).name}, which topology {name} is not for"
            self.refuse(CONFLICTING_SETTINGS, (*at, "topology"), message, f"remove scheduler from topologies.{name}")
            return None
        self.after += compilation.objects_of("topologies", name)
        return topology

    def level(self, topology: Topology, name: str, at: KeyPath) -> Level | None:
        """A level goes by its name or by its label."""
        level = next((level for level in topology.levels if name in (level.name, level.label)), None)
        if level is None:
            names = [level.label if "/" in name else level.name for level in topology.levels]
            message = f"{dotted((*self.entry, *at))} names {name}, which is not a level of the topology"
            self.refuse(UNKNOWN_REFERENCE, at, message, did_you_mean(name, names))
        return level

    def emit(self) -> None:
        for key, reason in ignore_annotations(self.workload.ignore).items():
            self.put(("metadata", "annotations"), key, reason, because=("ignore",))
        origins = {(): (*self.entry, "manifest"), **self.origins}
        self.compilation.emit("manifest", self.entry, origins=origins, after=self.after, body=self.body)


def start_draft(compilation: Compilation, name: str, workload: Workload) -> Draft | None:
    """None if the manifest is not a Ray cluster that can be added to."""
    path, report = ("ray", name, "manifest"), compilation.report
    if not (body := read_manifest(compilation, workload.manifest, path, default_name=name)):
        return None
    if body["kind"] not in _KINDS:
        fix = did_you_mean(body["kind"], _KINDS, "use a RayCluster or a RayJob; other kinds go under extraObjects")
        report.add(INVALID_VALUE, (*path, "kind"), f"{name} is a {body['kind']}, which gangplan cannot place", fix)
        return None
    body["metadata"].setdefault("namespace", "default")
    draft = Draft(compilation, name, workload, body)

    maps: list[KeyPath] = [("metadata", "labels"), ("metadata", "annotations")]
    for group in draft.shape.groups:
        if not isinstance(group.template.raw, dict):
            missing = group.template.path
            report.add(MISSING_KEY, (*path, *missing), f"{name} has no {dotted(missing)}", "add the pod template")
            return None
        parts = (("metadata",), ("metadata", "labels"), ("metadata", "annotations"), ("spec",))
        maps += [(*group.template.path, *part) for part in parts]
    if (workers := draft.shape.spec["workerGroupSpecs"]) and not isinstance(workers.raw, list):
        report.add(INVALID_VALUE, (*path, *workers.path), "workerGroupSpecs is not a list", "start each group with -")
        return None
    return draft if has_maps_at(compilation, body, maps, path) else None
