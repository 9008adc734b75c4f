"""An input as it was at a git ref. The work tree and the index are not touched."""

import os
import subprocess
from collections.abc import Collection
from contextlib import chdir
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from gangplan.findings import UnusableInputError
from gangplan.inputs import Loaded, Settings, load
from gangplan.inputs.files import files_at
from gangplan.inputs.specs import SpecFile, is_spec
from gangplan.records import record


def load_at(ref: str, path: str, settings: Settings) -> Loaded:
    """With all that a spec pulls in. It is empty if the path did not exist then."""
    named = Path(path).resolve() if Path(path).is_dir() else Path(path).parent.resolve() / Path(path).name
    commit = _Commit.of(ref, named if named.is_dir() else named.parent)
    here = Path.cwd()
    side_files = {key: file.resolve() for key in ("nodes", "extensions") if (file := getattr(settings, key))}
    with TemporaryDirectory(prefix="gangplan-") as scratch:
        # The copy mirrors the whole file system's layout, so every relative path leads where it did, by the same name.
        root = Path(scratch).resolve()
        commit.copy(commit.files_under(named) if named.is_dir() else [named], root)
        (start := _mirrored(here, root)).mkdir(parents=True, exist_ok=True)
        with chdir(start):
            paths = [os.path.relpath(named, here)] if _mirrored(named, root).exists() else []
            _copy_pulled_in(commit, paths, root)
            return load(paths, replace(settings, **side_files))


def _copy_pulled_in(commit: "_Commit", paths: list[str], root: Path) -> None:
    """Each round reaches one link further along the `extends` chains."""
    specs, tried = [file for file in files_at(paths) if is_spec(file)], set[Path]()
    while True:
        named = (Path(each) for file in specs for each in SpecFile(file).pulled_in)
        wanted = {Path(root.anchor, each.relative_to(root)) for each in named if each.is_relative_to(root)} - tried
        if not wanted:
            return
        commit.copy(sorted(wanted), root)
        tried |= wanted


def _mirrored(path: Path, root: Path) -> Path:
    return root / path.relative_to(path.anchor)


@record
class _Commit:
    top: Path
    id: str

    @classmethod
    def of(cls, ref: str, folder: Path) -> "_Commit":
        top = _git(folder, "rev-parse", "--show-toplevel", failure=f"--base needs a git repository around {folder}")
        unknown = f"{ref} is not a commit of this repository; in a shallow clone, fetch it first"
        commit = _git(
            folder, "rev-parse", "--quiet", "--verify", "--end-of-options", f"{ref}^{{commit}}", failure=unknown
        )
        return cls(Path(os.fsdecode(top.rstrip(b"\n"))).resolve(), commit.decode().strip())

    def files_under(self, folder: Path) -> list[Path]:
        listed = _git(folder, "ls-tree", "-r", "-z", "--name-only", self.id, failure=f"git cannot list {folder}")
        names = (os.fsdecode(name) for name in listed.split(b"\0"))
        return [folder / name for name in names if name.lower().endswith((".yaml", ".yml", ".json", ".conf"))]

    def copy(self, files: Collection[Path], root: Path) -> None:
        """A file outside the repository has no past, and is taken as it is now."""
        contents = {file: file.read_bytes() for file in files if not file.is_relative_to(self.top) and file.is_file()}
        contents |= self._read([file for file in files if file.is_relative_to(self.top) and "\n" not in str(file)])
        for file, content in contents.items():
            if _mirrored(file, root).resolve().is_relative_to(root):
                _mirrored(file, root).parent.mkdir(parents=True, exist_ok=True)
                _mirrored(file, root).write_bytes(content)

    def _read(self, files: list[Path]) -> dict[Path, bytes]:
        asked = b"".join(os.fsencode(f"{self.id}:{file.relative_to(self.top).as_posix()}\n") for file in files)
        batch = ("cat-file", "--batch", "--follow-symlinks")
        answers = BytesIO(_git(self.top, *batch, stdin=asked, failure=f"git cannot read {self.id}"))
        contents = {}
        for file in files:
            *header, size = answers.readline().split()
            content = answers.read(int(size) + 1)[:-1] if size.isdigit() else b""
            if size.isdigit() and header[-1] == b"blob":
                contents[file] = content
        return contents


def _git(folder: Path, *arguments: str, failure: str, stdin: bytes = b"") -> bytes:
    done = subprocess.run(["git", *arguments], cwd=folder, input=stdin, capture_output=True, check=False)
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise UnusableInputError(f"{failure} ({said})" if said else failure)
    return done.stdout
