"""What git knows of a commit. The work tree and the index are not touched."""

import os
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from gangplan.findings import UnusableInputError

_LINK, _SUBMODULE = "120000", "160000"
# A hook gets these for its own repository and folder, and they mislead git anywhere else.
_SET_FOR_HOOKS = ("GIT_COMMON_DIR", "GIT_DIR", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_WORK_TREE")


class Entry(NamedTuple):
    """A file, a symbolic link or a submodule in a commit."""

    repository: "Repository"
    id: str
    is_link: bool
    is_submodule: bool


@dataclass(eq=False)
class Repository:
    top: Path
    git_dir: Path

    @classmethod
    def around(cls, folder: Path) -> "Repository | None":
        """The innermost. GIT_DIR counts only with GIT_WORK_TREE, for a work tree that has no .git of its own."""
        paths = _paths(_run(folder, "rev-parse", "--show-toplevel", "--absolute-git-dir"))
        found = cls(*paths) if len(paths) == 2 else None
        if "GIT_DIR" not in os.environ or "GIT_WORK_TREE" not in os.environ:
            return found
        given = cls(Path(os.environ["GIT_WORK_TREE"]).resolve(), Path(os.environ["GIT_DIR"]).resolve())
        is_superfluous = found and (found.git_dir == given.git_dir or found.top.is_relative_to(given.top))
        return given if folder.is_relative_to(given.top) and given.git_dir.exists() and not is_superfluous else found

    @property
    def superproject(self) -> "Repository | None":
        paths = _paths(_run(self.top, "rev-parse", "--show-superproject-working-tree"))
        return Repository.around(paths[0]) if paths else None

    def commit_named(self, ref: str) -> str:
        revision = f"{ref}^{{commit}}"
        done = self._run("-c", "core.warnAmbiguousRefs", "rev-parse", "--verify", "--end-of-options", revision)
        if b"is ambiguous" in done.stderr:
            raise UnusableInputError(f"{ref} is ambiguous; give the full name, from refs/ on, or the full commit id")
        if done.returncode or not (commit := done.stdout.decode().strip()).isalnum():
            raise UnusableInputError(f"{ref} is not a commit of {self.top}; in a shallow clone, fetch it first")
        return commit

    def has_commit(self, commit: str) -> bool:
        return self._run("cat-file", "-e", commit).returncode == 0

    def entries(self, commit: str) -> Iterator[tuple[Path, Entry]]:
        """By their paths in the work tree."""
        for line in self._output("ls-tree", "-r", "-z", commit).split(b"\0")[:-1]:
            header, _, name = os.fsdecode(line).partition("\t")
            mode, _, object_id = header.split()
            if ".." not in Path(name).parts and not Path(name).anchor:
                yield self.top / name, Entry(self, object_id, is_link=mode == _LINK, is_submodule=mode == _SUBMODULE)

    def read(self, blobs: Sequence[str]) -> Iterator[bytes]:
        answers = BytesIO(self._output("cat-file", "--batch", stdin="".join(f"{each}\n" for each in blobs).encode()))
        for blob in blobs:
            if not (size := answers.readline().split()[-1]).isdigit():
                raise UnusableInputError(f"{self.top} lacks the object {blob}; fetch it first")
            yield answers.read(int(size) + 1)[:-1]

    def is_tracked(self, path: Path) -> bool:
        return bool(self._output("ls-files", "--", str(path)))

    def ignored_under(self, path: Path) -> list[Path]:
        listed = self._output("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--", str(path))
        return [self.top / os.fsdecode(name) for name in listed.split(b"\0")[:-1]]

    def _output(self, *arguments: str, stdin: bytes = b"") -> bytes:
        done = self._run(*arguments, stdin=stdin)
        if done.returncode:
            said = done.stderr.decode(errors="replace").strip().partition("\n")[0]
            raise UnusableInputError(f"git cannot read {self.top} ({said})")
        return done.stdout

    def _run(self, *arguments: str, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        place = f"--git-dir={self.git_dir}", f"--work-tree={self.top}"
        return _run(self.top, *place, "--literal-pathspecs", *arguments, stdin=stdin)


def _run(folder: Path, *arguments: str, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    env = {name: value for name, value in os.environ.items() if name not in _SET_FOR_HOOKS} | {"LC_ALL": "C"}
    done = subprocess.run(["git", *arguments], cwd=folder, env=env, input=stdin, capture_output=True, check=False)
    if b"dubious ownership" in done.stderr:
        raise UnusableInputError(f"git does not trust the owner of {folder}; add its repository to safe.directory")
    return done


def _paths(done: subprocess.CompletedProcess[bytes]) -> list[Path]:
    return [] if done.returncode else [Path(os.fsdecode(line)).resolve() for line in done.stdout.splitlines()]
