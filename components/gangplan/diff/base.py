"""An input as it was at a git ref. What git cannot tell is an error or a note, and never a silent guess."""

import os
from collections.abc import Iterable, Iterator
from contextlib import chdir
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from gangplan.diff.checkout import Checkout
from gangplan.diff.git import Repository
from gangplan.diff.loading import Source, load_source, may_be_input
from gangplan.diff.renames import former_path
from gangplan.findings import UnusableInputError, listing
from gangplan.inputs import Loaded, Settings
from gangplan.inputs.files import KUSTOMIZATIONS, File, files_at
from gangplan.inputs.specs import SpecFile, is_spec
from gangplan.kube.nodes import nodes_in


def load_at(ref: str, path: str, settings: Settings) -> Source:
    """The input as it was at the ref, with all that a spec pulls in. The source is empty if the path is new."""
    here = Path.cwd()
    repository, own = _repository_of(here / path), Repository.around(here)
    commit = repository.commit_named(ref)
    side_files = {key: file.resolve() for key in ("nodes", "extensions") if (file := getattr(settings, key))}
    with TemporaryDirectory(prefix="gangplan-") as scratch:
        past = _Past(ref, Checkout(repository, commit, Path(scratch).resolve()))
        if own and own.top != repository.top:
            past.notes.append(f"{ref} is that of the repository in {os.path.relpath(repository.top)}.")
        if (named := past.locate(here / path)) is None:
            return Source(Loaded((), ()), {}, {}, past.notes)
        past.restore(named)
        start = past.checkout.mirrored(past.checkout.followed(here))
        start.mkdir(parents=True, exist_ok=True)
        name = os.path.relpath(past.checkout.mirrored(named), start)
        past.restore_pulled_in(start / name)
        with chdir(start):
            source = load_source(name, replace(settings, **side_files))
    if not source.loaded.inputs:
        past.notes.append(f"At {ref}, {name} held nothing for a scheduler.")
    return source._replace(notes=past.notes)


def _repository_of(path: Path) -> Repository:
    """From a superproject, a ref is the superproject's, and stands for the commit that it records for a submodule."""
    if (innermost := _around(path.resolve())) is None:
        raise UnusableInputError(f"--base needs a git repository around {path.resolve()}")
    outer: Repository | None = innermost
    while outer and not Path.cwd().is_relative_to(outer.top):
        outer = outer.superproject
    return outer or innermost


def _around(path: Path) -> Repository | None:
    return Repository.around(path if path.is_dir() else path.parent)


class _Past:
    """Fills a checkout with what one input needs."""

    def __init__(self, ref: str, checkout: Checkout) -> None:
        self._ref, self.checkout = ref, checkout
        self.notes: list[str] = []

    def locate(self, path: Path) -> Path | None:
        """What the path was called, or None if it is new. A link to a file stays, as a spec's paths start from it."""
        self._add_links_without_a_past(path)
        then, name = self.checkout.followed(path), os.path.relpath(path)
        self.checkout.require_readable(then)
        ignored = _ignored(path.resolve())
        if self.checkout.under(then) or not then.is_relative_to(self.checkout.top):
            if ignored:
                self.notes.append(f"Git ignores these, so what they hold counts as added: {_names(ignored)}.")
            return then if path.is_dir() else self.checkout.followed(path.parent) / path.name
        if ignored:
            raise UnusableInputError(f"git ignores {_names(ignored)}, so it has no version at {self._ref}")
        gone = self._gone(path.suffix)
        if former := former_path(path.resolve(), gone):
            self.notes.append(f"{name} is taken to be {os.path.relpath(former)} of {self._ref}, renamed.")
            return former
        self.notes.append(f"{name} is new: it did not exist at {self._ref}.")
        if specs := [each for each, content in gone.items() if is_spec(File(str(each), content))]:
            self.notes.append(f"Removed since then, and too unlike it to be its former name: {_names(specs)}.")
        return None

    def restore(self, named: Path) -> None:
        then = self.checkout.followed(named)
        inside = [each for each in self.checkout.under(then) if each != then]
        submodules = [each for each in inside if self.checkout.entries[each].is_submodule]
        if absent := [each for each in submodules if not any(each.glob("*"))]:
            self.notes.append(f"Not compared, as these submodules are not checked out: {_names(absent)}.")
        files = set(map(self.checkout.followed, filter(may_be_input, inside)))
        self._restore((files | set(submodules)) - set(absent) if inside else {then})
        overlays = (each.parent for each in self.checkout.entries if each.name in KUSTOMIZATIONS)
        if any(then.is_relative_to(each) or each.is_relative_to(then) for each in overlays):  # they may name any file
            self._restore(set(filter(may_be_input, self._files)))

    def restore_pulled_in(self, named: Path) -> None:
        """Each round reaches one link further along the `extends` chains."""
        specs, tried = [file for file in files_at([named]) if is_spec(file)], set[Path]()
        while wanted := {Path(each) for file in specs for each in SpecFile(file).pulled_in} - tried:
            tried |= wanted
            self._restore(set(filter(None, map(self.checkout.original, wanted))))
            for path in sorted(each for each in wanted if not self.checkout.original(each) and each.is_file()):
                self._accept_absolute(path)

    def _restore(self, paths: set[Path]) -> None:
        for path in paths:
            self.checkout.require_readable(path)
        for path, content in self.checkout.read(paths & self.checkout.entries.keys()).items():
            self.checkout.add_file(path, content)
        for path in sorted(paths - self.checkout.entries.keys()):
            if path.is_file() and self._may_be_as_now(path):
                self.checkout.add_file(path, path.read_bytes())

    def _may_be_as_now(self, path: Path) -> bool:
        """For a file that the base names and does not hold. If git tracks it now, the base was simply broken."""
        if not path.resolve().is_relative_to(self.checkout.top):
            self._note_as_now(path, "is outside the repository")
            return True
        if not path.is_symlink() and (owner := _around(path.resolve())) and owner.is_tracked(path):
            return False
        if not nodes_in(File.read(path).parsed.documents):
            name = os.path.relpath(path)
            raise UnusableInputError(f"the base needs {name}, which git does not hold at {self._ref}; commit it first")
        self._note_as_now(path, "is not in git")
        return True

    def _accept_absolute(self, path: Path) -> None:
        """An absolute path leads out of the mirror, to the file as it is now."""
        if not path.is_relative_to(self.checkout.top):
            self._note_as_now(path, "is outside the repository")
        elif path not in self.checkout.entries or self.checkout.read([path])[path] != path.read_bytes():
            raise UnusableInputError(f"{path} is not as it was at {self._ref}; name it by a relative path")

    def _note_as_now(self, path: Path, why: str) -> None:
        self.notes.append(f"{os.path.relpath(path)} {why}, so both sides have it as it is now.")

    def _add_links_without_a_past(self, path: Path) -> None:
        """Mirror the links on the way to the path that are new, untracked or outside the repository."""
        for link in _links_to(path):
            if not os.path.lexists(self.checkout.mirrored(link)) and link not in self.checkout.entries:
                self.checkout.add_link(link, link.readlink())
                if link.is_relative_to(self.checkout.top):
                    name = os.path.relpath(link)
                    self.notes.append(f"The link {name} is new since {self._ref}, so it is followed as it is now.")

    @property
    def _files(self) -> list[Path]:
        return [path for path, entry in self.checkout.entries.items() if not (entry.is_link or entry.is_submodule)]

    def _gone(self, suffix: str) -> dict[Path, bytes]:
        inputs = (path for path in self._files if may_be_input(path) or path.suffix == suffix)
        return self.checkout.read(path for path in inputs if not path.is_file() or path.resolve() != path)


def _ignored(path: Path) -> set[Path]:
    """The files that the path stands for, and that git ignores."""
    ignored = owner.ignored_under(path) if (owner := _around(path)) else []
    return {Path(file.name) for file in files_at([path])}.intersection(ignored) if ignored else set()


def _links_to(path: Path) -> Iterator[Path]:
    for each in (*reversed(path.parents), path):
        if each.is_symlink():
            link = each.parent.resolve() / each.name
            yield link
            yield from _links_to(link.parent / link.readlink())


def _names(paths: Iterable[Path]) -> str:
    return listing(map(os.path.relpath, sorted(paths)))
