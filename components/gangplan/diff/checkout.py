"""A commit, laid out in a scratch folder as it would be in the work tree."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from gangplan.diff.git import Entry, Repository
from gangplan.findings import UnusableInputError


class Checkout:
    """It mirrors the whole file system, so every relative path and link leads where it did, by the same name.

    Folders and links are there from the start, and files once they are asked for.
    """

    def __init__(self, repository: Repository, commit: str, root: Path) -> None:
        self.top, self._root = repository.top, root
        self.entries = dict(_with_submodules(repository, commit))
        """By their paths in the work tree. A submodule is among them only if it cannot be read."""
        for folder in {path.parent for path in self.entries}:
            self.mirrored(folder).mkdir(parents=True, exist_ok=True)
        for link, target in self.read(path for path, entry in self.entries.items() if entry.is_link).items():
            self.add_link(link, Path(os.fsdecode(target)))

    def mirrored(self, path: Path) -> Path:
        return self._root / path.relative_to(path.anchor)

    def original(self, path: Path) -> Path | None:
        """None for a path that is not in the mirror."""
        return Path(self._root.anchor, path.relative_to(self._root)) if path.is_relative_to(self._root) else None

    def followed(self, path: Path) -> Path:
        """Where a path of the work tree led, through the commit's links."""
        real = Path(os.path.realpath(self.mirrored(path)))
        return self.original(real) or real

    def under(self, path: Path) -> list[Path]:
        return [each for each in self.entries if each.is_relative_to(path)]

    def read(self, paths: Iterable[Path]) -> dict[Path, bytes]:
        by_repository = defaultdict(list)
        for path in paths:
            by_repository[self.entries[path].repository].append(path)
        return {
            path: content
            for repository, own in by_repository.items()
            for path, content in zip(own, repository.read([self.entries[each].id for each in own]), strict=True)
        }

    def require_readable(self, path: Path) -> None:
        for folder in (path, *path.parents):
            if (entry := self.entries.get(folder)) and entry.is_submodule:
                raise UnusableInputError(
                    f"the base needs commit {entry.id[:12]} of the submodule {os.path.relpath(folder)}; fetch it first"
                )

    def add_file(self, path: Path, content: bytes) -> None:
        self._place(path).write_bytes(content)

    def add_link(self, path: Path, target: Path) -> None:
        self._place(path).symlink_to(self.mirrored(target) if target.is_absolute() else target)

    def _place(self, path: Path) -> Path:
        place = self.mirrored(path)
        if not self.original(Path(os.path.realpath(place))):
            raise UnusableInputError(f"a link at the base leads {path} out of the file system")
        place.parent.mkdir(parents=True, exist_ok=True)
        return place


def _with_submodules(repository: Repository, commit: str) -> Iterator[tuple[Path, Entry]]:
    for path, entry in repository.entries(commit):
        inner = Repository.around(path) if entry.is_submodule and path.is_dir() else None
        if inner and inner.top == path and inner.has_commit(entry.id):
            yield from _with_submodules(inner, entry.id)
        else:
            yield path, entry
