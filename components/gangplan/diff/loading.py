"""What one path of a comparison holds."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from gangplan.inputs import Input, Live, Loaded, Settings
from gangplan.inputs.files import File, files_at, is_read
from gangplan.inputs.kustomize import Tree
from gangplan.inputs.loading import load_files
from gangplan.inputs.specs import SpecFile, is_spec


class Source(NamedTuple):
    """Clusters and files are named relative to the path, so that both sides have the same names."""

    loaded: Loaded
    clusters: Mapping[str, Input]
    files: Mapping[str, File]
    """The files that are no part of a spec."""
    notes: Sequence[str] = ()
    linked_folders: Sequence[str] = ()
    """The loader does not follow these."""


def load_source(path: str, settings: Settings) -> Source:
    def below(name: str) -> str:
        return "" if Path(name) == Path(path) or path == "-" else os.path.relpath(name, path)

    given = files_at([path])
    specs = [SpecFile(file) for file in given if is_spec(file)]
    of_specs = {name for spec in specs for name in (spec.file.identity, *spec.pulled_in)}
    loaded = load_files(given, settings)  # only now, as it merges a spec's documents in place
    files = {file.identity: file for file in (*_built_from(given), *given) if file.identity not in of_specs}
    return Source(
        loaded,
        {below(each.name): each for each in loaded.inputs if not each.is_only_unchecked},
        {below(file.name): file for file in files.values()},
        linked_folders=list(_linked_folders(path)),
    )


def load_live(live: Live, settings: Settings, *, like: Source) -> Source:
    """The running cluster, with whatever it has of the objects on the other side."""
    expected = [each.id for each in like.loaded.only().cluster.resources]
    loaded = load_files([], replace(settings, live=replace(live, expected=expected)))
    return Source(loaded, {"": loaded.only()}, {})


def may_be_input(file: Path) -> bool:
    return is_read(file) or file.suffix == ".conf" or "templates" in file.parts


def _linked_folders(path: str) -> Iterator[str]:
    """The links to folders outside the path. A folder inside it is read anyway, under its own name."""
    for parent, names, _ in os.walk(path):
        names[:] = sorted(name for name in names if not name.startswith(".") and name != "node_modules")
        folders = (Path(parent, name) for name in names)
        yield from (str(each) for each in folders if not each.resolve().is_relative_to(Path(path).resolve()))


def _built_from(files: Sequence[File]) -> Iterator[File]:
    """Charts' templates and overlays' bases, which the loader does not read or finds outside the path."""
    for chart in (Path(file.name) for file in files if Path(file.name).name == "Chart.yaml"):
        yield from (File.read(each) for each in sorted(chart.with_name("templates").rglob("*")) if each.is_file())
    for layer in (each for overlay in Tree(files).overlays for each in overlay.included):
        parts = (layer.file, *layer.sources, *(patch.file for patch in layer.patches))
        yield from (file for file in parts if may_be_input(Path(file.name)))
