"""Specs among the files: which they are, what they pull in, and their plans."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gangplan.catalogue import product
from gangplan.catalogue.loading import OPERATORS, PRODUCTS, section_path
from gangplan.catalogue.sections import manifest_paths
from gangplan.findings import InputError
from gangplan.inputs.files import File
from gangplan.inputs.installed import assumed_version, has_kinds_of, stated_version
from gangplan.inputs.manifests import cluster_of
from gangplan.inputs.model import Input, Settings, UsedVersion
from gangplan.kube.nodes import Node
from gangplan.registry import WORKLOAD_SECTIONS
from gangplan.source.tree import Map, new_map, value_at

if TYPE_CHECKING:
    from gangplan.plan import Plan

_SECTIONS = {
    *(section_path(name)[0] for name in PRODUCTS),
    *WORKLOAD_SECTIONS,
    *("policies", "priorityClasses", "queues", "topologies"),
}


def is_spec(file: File) -> bool:
    """An overlay need not repeat `apiVersion`, but other tools' files say `extends` too."""
    document = next(iter(file.parsed.documents), None)
    if file.is_source_of_yaml or not isinstance(document, Map):
        return False
    if any(str(value_at(each, ("apiVersion",))).lower().startswith("gangplan") for each in file.parsed.documents):
        return True
    if "kind" in document:
        return False
    sections = _SECTIONS & document.keys()
    if "extends" in document:
        return bool(sections) or str(document["extends"]).endswith((".yaml", ".yml"))
    return len(sections) > 1 and any(value_at(document, (*section_path(name), "version")) for name in PRODUCTS)


@dataclass(eq=False)
class SpecFile:
    file: File

    @cached_property
    def pulled_in(self) -> frozenset[str]:
        """The real paths of its bases, its nodes and its manifests."""
        return frozenset(path for folder, layer in self._layers for path in _named_paths(folder, layer))

    def load(self, settings: Settings, nodes: Sequence[Node] | None, extensions: Mapping[str, Any]) -> Input:
        from gangplan.plan import plan_parsed  # pydantic and Jinja take longer to import than most checks take

        parsed = self.file.parsed
        for name in PRODUCTS:
            if (keys := dict(_overrides(name, settings, extensions))) and (name in self._written or name in OPERATORS):
                keys = keys if name in self._written else {"version": str(product(name).newest.version), **keys}
                for key in reversed(section_path(name)):
                    keys = {str(key): keys}
                parsed.documents[0] = _overlaid(parsed.documents[0], keys)
        try:
            plan = plan_parsed(parsed, Path(self.file.name), nodes)
        except InputError as error:
            return Input(self.file.name, cluster_of((), {}), (), error.findings)
        known = self.versions(plan, settings)
        versions = [
            known.get(name) or assumed_version(name)
            for name in PRODUCTS
            if (has_kinds_of(name, plan.cluster) if name in OPERATORS else name in plan.spec.products)
        ]
        return Input(self.file.name, plan.cluster, versions, plan=plan)

    def versions(self, plan: "Plan", settings: Settings) -> dict[str, UsedVersion]:
        """By product, those that the spec or the command line gives."""
        written = {name: UsedVersion(plan.cluster.releases[name], "from the spec") for name in self._written}
        return written | {name: stated_version(name, release) for name, release in settings.releases.items()}

    @cached_property
    def _written(self) -> Sequence[str]:
        return list(filter(self._has, PRODUCTS))

    def _has(self, name: str) -> bool:
        """Whether a product's section is there, after the overlays that remove it."""
        for _, layer in self._layers:
            section: Any = layer
            for key in section_path(name):
                if isinstance(section, Map) and key not in section:
                    break
                section = value_at(section, (key,))
            else:
                return isinstance(section, Map)
        return False

    @cached_property
    def _layers(self) -> Sequence[tuple[Path, Map]]:
        """As far as the chain can be followed. Why it ends early is the plan's to report."""
        layers: dict[str, tuple[Path, Map]] = {}
        file = self.file
        while file.identity not in layers and isinstance(layer := next(iter(file.parsed.documents), None), Map):
            folder = Path(file.name).parent
            layers[file.identity] = (folder, layer)
            try:
                if not (base := folder / layer["extends"]).is_file():
                    break
                file = File.read(base)
            except (KeyError, TypeError, OSError):
                break
        return list(layers.values())


def outermost(specs: Sequence[SpecFile]) -> list[SpecFile]:
    """Those that are no other's base. Specs that extend each other all stay, so that the circle is reported."""
    return [
        spec
        for spec in specs
        if not any(spec.file.identity in each.pulled_in and each.file.identity not in spec.pulled_in for each in specs)
    ]


def _named_paths(folder: Path, layer: Map) -> Iterator[str]:
    for path in (("extends",), ("nodes",), *manifest_paths(layer)):
        if isinstance(named := value_at(layer, path), str) and "\0" not in named:
            yield os.path.realpath(folder / named)


def _overrides(name: str, settings: Settings, extensions: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """What the command line sets in a product's section."""
    if name in settings.releases:
        yield "version", str(settings.releases[name].version)
    if name in settings.gang_schedulers and (setting := product(name).gang_scheduler):
        yield setting.key, settings.gang_schedulers[name]
    if extensions and product(name).is_extensible:
        yield "extensions", extensions


def _overlaid(tree: Any, overrides: Any) -> Any:
    if not isinstance(overrides, Mapping):
        return overrides
    merged = new_map(tree if isinstance(tree, Mapping) else None)
    merged.update({key: _overlaid(merged.get(key), value) for key, value in overrides.items()})
    return merged
