"""The files behind the paths on a command line."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from gangplan.inputs import signs
from gangplan.source.encoding import as_utf8
from gangplan.source.limits import MAX_FILE_BYTES
from gangplan.source.reader import Parsed, read_bytes

STDIN = "<stdin>"
_SUFFIXES = (".yaml", ".yml", ".json")
KUSTOMIZATIONS = ("kustomization.yaml", "kustomization.yml", "Kustomization")
_SOURCE_OF_YAML = re.compile(r"\.(ya?ml\.(envsubst|gotmpl|j2|jinja2?|template|tftpl|tpl|tmpl)|jsonnet|libsonnet)\Z")
_SAMPLE_BYTES = 2**20


@dataclass(eq=False)
class File:
    name: str
    data: bytes
    named: bool = True
    """False for a file that was merely found in a folder."""

    @classmethod
    def read(cls, path: str | Path, *, named: bool = True) -> "File":
        if path == "-":
            return cls(STDIN, sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if sys.stdin else b"")
        with Path(path).open("rb") as stream:
            return cls(str(Path(path)), stream.read(MAX_FILE_BYTES + 1), named)

    @cached_property
    def parsed(self) -> Parsed:
        return read_bytes(self.data, self.name)

    @cached_property
    def text(self) -> str:
        return as_utf8(self.data).decode(errors="replace")

    @cached_property
    def subjects(self) -> frozenset[str]:
        """What it is about. Text decides, so that this works for a file that does not parse."""
        return signs.subjects_in(as_utf8(self.data if len(self.data) <= MAX_FILE_BYTES else self.data[:_SAMPLE_BYTES]))

    @property
    def may_bear_on_scheduling(self) -> bool:
        """For a file that cannot be read as objects."""
        return self.named or bool(self.subjects or re.search(r'\b(containers|schedulerName)"?:', self.text))

    @property
    def is_source_of_yaml(self) -> bool:
        """Whether its name says that another tool makes manifests of it. One that the user names is read anyway."""
        return not self.named and bool(_SOURCE_OF_YAML.search(self.name))

    @property
    def is_kustomization(self) -> bool:
        """Flux's object of that name often lives in a file of that name."""
        return Path(self.name).name in KUSTOMIZATIONS and not re.search(r"(?m)^apiVersion:.*fluxcd", self.text)

    @cached_property
    def identity(self) -> str:
        return os.path.realpath(self.name)


def files_at(paths: Iterable[str | Path]) -> list[File]:
    """Each file once, by name. Raises OSError."""
    files: dict[str, File] = {}
    for path in dict.fromkeys(map(str, paths)):
        if path != "-" and Path(path).is_dir():
            for file in _in_folder(Path(path)):
                files.setdefault(file.identity, file)
        else:
            file = File.read(path)
            files[file.identity] = file
    return sorted(files.values(), key=lambda file: file.name)


def is_read(file: Path) -> bool:
    is_yaml = file.suffix.lower() in _SUFFIXES or file.name in KUSTOMIZATIONS
    return is_yaml or bool(signs.CONF_FILE.search(file.name) or _SOURCE_OF_YAML.search(file.name))


def _in_folder(folder: Path) -> Iterator[File]:
    entries = sorted(folder.iterdir())
    is_chart = folder / "Chart.yaml" in entries
    for entry in entries:
        if entry.name.startswith(".") or entry.name == "node_modules" or (is_chart and entry.name == "templates"):
            continue
        if entry.is_dir() and not entry.is_symlink():
            yield from _in_folder(entry)
        elif entry.is_file() and is_read(entry):
            yield File.read(entry, named=False)
