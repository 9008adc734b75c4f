"""A user's workload while the compiler adds to it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from gangplan.catalogue import product
from gangplan.compiler.compilation import Compilation, ignore_annotations
from gangplan.findings import Rule, did_you_mean
from gangplan.kube import keys
from gangplan.kube.field import Resource
from gangplan.kube.names import is_label_value
from gangplan.kube.objects import ObjectId
from gangplan.source.tree import KeyPath, dotted
from gangplan.spec import Level, Placement, Topology, Workload
from gangplan.spec.rules import CONFLICTING_SETTINGS, INVALID_VALUE, UNKNOWN_REFERENCE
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
    operator: str
    """The home that has its operator's setting."""
    forced_scheduler: str | None
    """The one to which its operator sends it, whatever its templates say."""
    after: list[ObjectId] = field(default_factory=list)
    origins: dict[KeyPath, KeyPath] = field(default_factory=dict)
    restated: list[KeyPath] = field(default_factory=list)
    """What was to be added, and was there already."""
    _conflicts: set[KeyPath] = field(default_factory=set)

    @property
    def name(self) -> str:
        return str(self.entry[-1])

    @property
    def resource(self) -> Resource:
        """As it is by now."""
        return Resource(self.body)

    @property
    def asks_for_a_domain(self) -> bool:
        return bool(self.workload.placement) or any(each.placement for each in self.workload.groups.values())

    @property
    def pod_group_name(self) -> str:
        """For a PodGroup of ours."""
        return f"{self.resource.id.kind.lower()}-{self.resource.name}-pg"

    @property
    def how_to_free_operator(self) -> str:
        """The fix for a `forced_scheduler` that is in the way."""
        setting = product(self.operator).gang_scheduler
        assert setting
        return f"run the operator with {setting.key}: none"

    def report(self, rule: Rule, key: KeyPath, message: str, fix: str) -> None:
        self.compilation.report.add(rule, (*self.entry, *key), message, fix)

    def put(self, place: KeyPath, key: str, value: str | int, *, because: KeyPath) -> None:
        """Add a key for the sake of `because` in the spec. What the manifest already says is never overwritten."""
        target: Any = self.body
        for depth, (step, following) in enumerate(pairwise((*place, key)), 1):
            if isinstance(step, str) and target.get(step) is None:
                target[step] = {}
            target = target[step]
            if isinstance(following, str) and not isinstance(target, dict):
                message = f"{dotted(place[:depth])} is not a map"
                self.report(INVALID_VALUE, ("manifest", *place[:depth]), message, "write keys and values")
                return
        if key not in target:
            target[key] = value
            self.origins[(*place, key)] = (*self.entry, *because)
        elif target[key] == value:
            self.restated.append((*place, key))
        elif (path := (*self.entry, "manifest", *place, key)) not in self._conflicts:
            self._conflicts.add(path)
            message = f"the manifest sets {key} to {target[key]}, but {dotted((*self.entry, *because))} needs {value}"
            self.compilation.report.note(CONFLICTING_SETTINGS, path, message, "remove it from the manifest")

    def put_on_pods(self, role: Role, place: KeyPath, key: str, value: str, *, because: KeyPath) -> None:
        self.put(self.kind.path_on_pods(role, place), key, value, because=because)

    def put_priority_on_pods(self, name: str) -> None:
        for role in self.roles:
            self.put_on_pods(role, ("spec",), "priorityClassName", name, because=("priorityClass",))

    def refuse_on_pods(self, annotations: Iterable[str], why: str, fix: str) -> None:
        """Annotations of the manifest that would defeat what is added, or be defeated by it."""
        for found in filter(None, (role.annotations[key] for key in annotations for role in self.roles)):
            message = f"the manifest sets {found.path[-1]}, {why}"
            self.report(CONFLICTING_SETTINGS, ("manifest", *found.path), message, fix)

    def check_fits_a_label(self, name: str, key: str) -> None:
        if not is_label_value(name):
            message = f"{name} is too long to be written in a label"
            self.report(INVALID_VALUE, (key,), message, "use at most 63 characters")

    def note_placement(self, role: Role, by_scope: Mapping[str, str]) -> None:
        """For pods whose placement is in our own PodGroup, so that a new placement changes their template."""
        if words := ", ".join(f"{scope} {each}" for scope, each in by_scope.items()):
            self.put_on_pods(role, ANNOTATIONS, keys.PLACEMENT, words, because=("placement",))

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
        self.compilation.emit(
            "manifest", self.entry, origins=origins, after=self.after, restated=self.restated, body=self.body
        )
