"""Kustomize's overlays: which files each is made of, and what its patches change. Nothing is built."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from gangplan.inputs.coverage import bears_on_scheduling
from gangplan.inputs.files import KUSTOMIZATIONS, File
from gangplan.kube.field import Field, Resource
from gangplan.source.reader import read_text
from gangplan.source.tree import KeyPath

_CALLED_A_PATCH = re.compile(r"^patches/|/(.*[-_.])?patch[-_.]")
_PATCH_LISTS = ("patches", "patchesStrategicMerge", "patchesJson6902", "transformers", "replacements")


class Change(NamedTuple):
    """A path that a patch sets in the objects of a kind and a name. An empty kind or name stands for any."""

    kind: str
    name: str
    path: KeyPath

    def applies_to(self, resource: Resource) -> bool:
        """A target's name is a regular expression. Its selectors are taken to match."""
        is_named = self.name == resource.name or not re.fullmatch(r"[\w.-]+", self.name)
        return is_named and self.kind in ("", resource.id.kind)


class Patch(NamedTuple):
    file: File
    """Its own, or else the kustomization."""
    changes: Sequence[Change]


@dataclass(eq=False)
class Kustomization:
    file: File
    tree: "Tree"

    @cached_property
    def root(self) -> Resource:
        return Resource(next((each for each in self.file.parsed.documents if isinstance(each, dict)), {}))

    @cached_property
    def included(self) -> Sequence["Kustomization"]:
        """Itself, its bases and its components, at any depth."""
        found = [self]
        for each in found:
            folders = map(each._path, each._parts)
            found += [base for base in dict.fromkeys(map(self.tree.at, folders)) if base and base not in found]
        return found

    @cached_property
    def sources(self) -> Sequence[File]:
        """Its own manifests, and the files that it makes ConfigMaps of."""
        generated = [entry for generator in self.root["configMapGenerator"] for entry in generator["files"]]
        return [file for entry in (*self._parts, *generated) if (file := self.tree.file(self._path(entry)))]

    @cached_property
    def files(self) -> Sequence[File]:
        """All that it and its bases are made of."""
        own = ((each.file, *each.sources, *(patch.file for patch in each.patches)) for each in self.included)
        return list(dict.fromkeys(chain.from_iterable(own)))

    @property
    def remote_bases(self) -> list[str]:
        return [entry.text for entry in self._parts if re.search(r"://|^git(hub)?[.@]", entry.text)]

    @property
    def renames(self) -> bool:
        return self.root.has_any("namespace", "namePrefix", "nameSuffix")

    @cached_property
    def patches(self) -> Sequence[Patch]:
        patches = [patch for key in _PATCH_LISTS for entry in self.root[key] for patch in self._patches(entry)]
        maps = [("labels", each["pairs"]) for each in self.root["labels"]]
        maps += [("labels", self.root["commonLabels"]), ("annotations", self.root["commonAnnotations"])]
        for section, entries in maps:
            if names := [key for key, value in entries.text_map.items() if bears_on_scheduling({key: value})]:
                patches.append(Patch(self.file, [Change("", "", ("metadata", section, key)) for key in names]))
        return patches

    @property
    def _parts(self) -> list[Field]:
        return [*self.root["resources"], *self.root["bases"], *self.root["components"]]

    def _patches(self, entry: Field) -> Iterator[Patch]:
        file = self.tree.file(self._path(entry["path"] or entry))
        documents = file.parsed.documents if file else read_text((entry["patch"] or entry).text).documents
        documents = documents or [entry.raw]
        transformers = [Resource(each) for each in documents if isinstance(each, dict) and "path" in each and file]
        for transformer in transformers:  # a PatchTransformer names its patch in turn
            if inner := self.tree.file(self._path(transformer["path"])):
                yield Patch(inner, list(_changes(inner.parsed.documents, transformer["target"])))
        yield Patch(file or self.file, list(_changes(documents, entry["target"])))

    def _path(self, entry: Field) -> Path:
        return Path(os.path.normpath(Path(self.file.name).parent / entry.text.rpartition("=")[2]))


class Tree:
    """The kustomizations among the files, and those in the folders above them, which may name a file as a patch."""

    def __init__(self, files: Sequence[File]) -> None:
        self._files = {file.identity: file for file in files}
        self._by_folder: dict[str, Kustomization | None] = {}
        given = [each for file in files if file.is_kustomization and (each := self.at(Path(file.name).parent))]
        bases = {base for each in given for base in each.included[1:] if each not in base.included}
        self.overlays = [each for each in given if each not in bases]
        """Those that no other one includes."""

        folders = {folder for file in files for folder in Path(file.identity).parents}
        around = [each for folder in sorted(folders) if (each := self.at(folder))]
        known = dict.fromkeys(each for outer in (*given, *around) for each in outer.included)
        self._is_patch = {patch.file: True for each in known for patch in each.patches}
        self._is_patch |= {file: False for each in known for file in (each.file, *each.sources)}

    def holds_as_patch(self, file: File) -> bool:
        """One that no kustomization lists, as when its line is commented out, goes by its name."""
        if file in self._is_patch:
            return self._is_patch[file]
        path = Path(file.identity)
        is_beside = any(map(self.at, path.parents[:2]))
        return is_beside and _CALLED_A_PATCH.search(f"{path.parent.name}/{path.name}") is not None

    def at(self, folder: Path) -> Kustomization | None:
        if not os.path.isdir(folder):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
            return None
        if (real := os.path.realpath(folder)) not in self._by_folder:
            file = next(filter(None, (self.file(folder / name) for name in KUSTOMIZATIONS)), None)
            self._by_folder[real] = Kustomization(file, self) if file else None
        return self._by_folder[real]

    def file(self, path: Path) -> File | None:
        if not (os.path.isfile(path) and os.access(path, os.R_OK)):  # noqa: PTH113
            return None
        if (real := os.path.realpath(path)) not in self._files:
            self._files[real] = File.read(path, named=False)
        return self._files[real]


def is_patch(document: Any) -> bool:
    """One that shows it by itself: JSON patch operations, or a strategic merge with a directive."""
    if isinstance(document, list):
        return any(isinstance(each, dict) and {"op", "path"} <= each.keys() for each in document)
    return isinstance(document, dict) and "$patch" in document


def _changes(documents: Sequence[Any], target: Field) -> Iterator[Change]:
    kind, name = target["kind"].text, target["name"].text
    for document in documents:
        for part in document if isinstance(document, list) else [document]:
            if not isinstance(part, dict):
                continue
            patch = Resource(part)
            if patch["op"]:
                steps = [step.replace("~1", "/").replace("~0", "~") for step in patch["path"].text.split("/")]
                yield Change(kind, name, _path_of(steps[1:]))
            elif patch["targets"]:  # a replacement
                for each in patch["targets"]:
                    paths = (_path_of(re.findall(r"\[(.*?)\]|([^.\[\]]+)", path)) for path in each["fieldPaths"].texts)
                    yield from (Change(each["select"]["kind"].text, each["select"]["name"].text, at) for at in paths)
            else:
                own = (kind, name) if target else (patch.id.kind, patch.name)
                yield from (Change(*own, path or ("spec",)) for path in _leaves(part, ()) if not _is_identity(path))


def _path_of(steps: Sequence[Any]) -> KeyPath:
    """As far as the steps name one place."""
    path: list[str | int] = []
    for step in map("".join, steps):
        if step in ("-", "*") or "=" in step:
            break
        path.append(int(step) if re.fullmatch(r"[0-9]{1,9}", step) else step)
    return tuple(path) or ("spec",)


def _leaves(tree: Mapping[str, Any], path: KeyPath) -> Iterator[KeyPath]:
    """A list counts as a whole, since how it merges depends on the kind."""
    for key, value in tree.items():
        if key == "$patch":
            yield path
        elif isinstance(value, dict):
            yield from _leaves(value, (*path, key))
        else:
            yield (*path, key)


def _is_identity(path: KeyPath) -> bool:
    return path in (("apiVersion",), ("kind",), ("metadata", "name"), ("metadata", "namespace"))
