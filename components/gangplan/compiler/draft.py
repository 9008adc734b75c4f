"""A user's workload while the compiler adds to it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from gangplan.catalogue import product
from gangplan.compiler.compilation import Compilation, ignore_annotations
from gangplan.findings import Rule, did_you_mean
from gangplan.kube.field import Resource
from gangplan.kube.objects import ObjectId
from gangplan.source.tree import KeyPath, dotted
from gangplan.spec import Level, Placement, Topology, Workload
from gangplan.spec.rules import CONFLICTING_SETTINGS, UNKNOWN_REFERENCE, UNSUPPORTED_KEY
from gangplan.view.workload import Role

if TYPE_CHECKING:
    from gangplan.compiler.workload_kind import KindCompiler

LABELS: KeyPath = ("metadata", "labels")
ANNOTATIONS: KeyPath = ("metadata", "annotations")


@dataclass
class Draft:
    compilation: Compilation
    entry: KeyPath
    workload: Workload
    kind: "KindCompiler"
    body: dict[str, Any]
    roles: tuple[Role, ...]
    forced_scheduler: str | None
    """The one to which its operator sends it, whatever its templates say."""
    after: list[ObjectId] = field(default_factory=list)
    origins: dict[KeyPath, KeyPath] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return str(self.entry[-1])

    @property
    def resource(self) -> Resource:
        """As it is by now."""
        return Resource(self.body)

    @property
    def how_to_free_operator(self) -> str:
        """The fix for a `forced_scheduler` that is in the way."""
        setting = product(self.kind.name).gang_scheduler
        assert setting
        return f"run the operator with {setting.key}: none"

    def report(self, rule: Rule, key: KeyPath, message: str, fix: str) -> None:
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

    def put_on_pods(self, role: Role, place: KeyPath, key: str, value: str, *, because: KeyPath) -> None:
        self.put((*role.template.path, *place), key, value, because=because)

    def role_placements(self) -> Iterator[tuple[Role, Placement, KeyPath]]:
        for role in self.roles:
            if (settings := self.workload.groups.get(role.name)) and settings.placement:
                yield role, settings.placement, ("groups", role.name, "placement")

    def supported_role_placements(self, scheduler: str, trait: str) -> Iterator[tuple[Role, Placement, KeyPath]]:
        """On a release without the trait, each is reported instead."""
        release = self.compilation.spec.release(scheduler)
        for role, placement, at in self.role_placements():
            if release.has(trait):
                yield role, placement, at
            else:
                fix = f"upgrade {release.product.name}, or place the whole gang"
                self.report(UNSUPPORTED_KEY, at, f"placement per group needs {release.needs(trait)}", fix)

    def topology(self, placement: Placement, scheduler: str, at: KeyPath) -> Topology | None:
        compilation, name = self.compilation, placement.topology
        if not compilation.is_defined(name, compilation.spec.topologies, "topologies", (*self.entry, *at, "topology")):
            return None
        topology = compilation.spec.topologies[name]
        if topology.scheduler not in (None, scheduler):
            message = f"{self.name} runs on {product(scheduler).name}, which topology {name} is not for"
            self.report(CONFLICTING_SETTINGS, (*at, "topology"), message, f"remove scheduler from topologies.{name}")
            return None
        self.after += compilation.objects_of("topologies", name)
        return topology

    def level(self, topology: Topology, name: str, at: KeyPath) -> Level | None:
        """A level goes by its name or by its label."""
        level = next((level for level in topology.levels if name in (level.name, level.label)), None)
        if level is None:
            names = [level.label if "/" in name else level.name for level in topology.levels]
            message = f"{dotted((*self.entry, *at))} names {name}, which is not a level of the topology"
            self.report(UNKNOWN_REFERENCE, at, message, did_you_mean(name, names))
        return level

    def emit(self) -> None:
        for key, reason in ignore_annotations(self.workload.ignore).items():
            self.put(ANNOTATIONS, key, reason, because=("ignore",))
        origins = {(): (*self.entry, "manifest"), **self.origins}
        self.compilation.emit("manifest", self.entry, origins=origins, after=self.after, body=self.body)
