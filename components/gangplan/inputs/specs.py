"""Specs among the files: which they are, what they pull in, and their plans."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from gangplan.catalogue.loading import PRODUCTS
from gangplan.findings import InputError
from gangplan.inputs.files import File
from gangplan.inputs.manifests import cluster_of
from gangplan.inputs.model import Input, Settings, UsedVersion
from gangplan.kube.field import Resource
from gangplan.kube.nodes import Node
from gangplan.source.tree import Map, new_map, value_at

_SECTIONS = {*PRODUCTS, "policies", "priorityClasses", "queues", "ray", "topologies"}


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
    return len(sections) > 1 and any(value_at(document, (name, "version")) for name in PRODUCTS)


@dataclass(eq=False)
class SpecFile:
    file: File

    @cached_property
    def pulled_in(self) -> frozenset[str]:
        """The real paths of its bases, its nodes and its manifests."""
        return frozenset(path for folder, layer in self._layers for path in _named_paths(folder, layer))

    def load(self, settings: Settings, nodes: Sequence[Node] | None, extensions: Mapping[str, Any]) -> Input:
        from gangplan.plan import plan_parsed  # pydantic and Jinja take longer to import than most checks take

        overrides = {name: each for name, each in _overrides(settings, extensions).items() if self._has(name)}
        parsed = self.file.parsed
        parsed.documents[0] = _overlaid(parsed.documents[0], overrides)
        try:
            plan = plan_parsed(parsed, Path(self.file.name), nodes)
        except InputError as error:
            return Input(self.file.name, cluster_of((), {}), (), error.findings)
        versions = [
            UsedVersion(plan.cluster.releases[name], f"from --{name}" if name in settings.releases else "from the spec")
            for name in PRODUCTS
            if getattr(plan.spec, name)
        ]
        return Input(self.file.name, plan.cluster, versions, plan=plan)

    def _has(self, section: str) -> bool:
        return isinstance(next((layer[section] for _, layer in self._layers if section in layer), None), Map)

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
    spec = Resource(layer)
    manifests = (workload["manifest"] for workload in spec["ray"].entries().values())
    for named in (spec["extends"], spec["nodes"], *manifests, *spec["extraObjects"].entries().values()):
        if isinstance(named.raw, str) and "\0" not in named.raw:
            yield os.path.realpath(folder / named.raw)


def _overrides(settings: Settings, extensions: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    overrides: dict[str, dict[str, Any]] = {
        name: {"version": str(release.version)} for name, release in settings.releases.items()
    }
    if settings.batch_scheduler:
        overrides.setdefault("kuberay", {})["batchScheduler"] = settings.batch_scheduler
    if extensions:
        overrides.setdefault("volcano", {})["extensions"] = extensions
    return overrides


def _overlaid(tree: Any, overrides: Any) -> Any:
    if not isinstance(overrides, Mapping):
        return overrides
    merged = new_map(tree if isinstance(tree, Mapping) else None)
    merged.update({key: _overlaid(merged.get(key), value) for key, value in overrides.items()})
    return merged
