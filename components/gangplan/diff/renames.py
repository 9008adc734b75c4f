"""What a file or a folder was called at the base. Git's own search would miss a move that is not staged."""

import os
from collections import Counter
from collections.abc import Mapping
from difflib import SequenceMatcher
from pathlib import Path

from gangplan.findings import UnusableInputError, listing
from gangplan.inputs.files import files_at

_ALIKE = 0.5  # as for git


def former_path(path: Path, gone: Mapping[Path, bytes]) -> Path | None:
    """`gone` are the base's files that the work tree lacks. Raises UnusableInputError if several fit equally well."""
    scores = _folder_scores(path, gone) if path.is_dir() else _file_scores(path, gone)
    best = max(scores.values(), default=0)
    candidates = sorted(each for each, score in scores.items() if score == best)
    if len(candidates) > 1:
        names = listing(map(os.path.relpath, candidates))
        raise UnusableInputError(
            f"{os.path.relpath(path)} is not at the base, where {names} are like it; "
            "check the base out, and compare the two by name"
        )
    return next(iter(candidates), None)


def _file_scores(file: Path, gone: Mapping[Path, bytes]) -> Mapping[Path, int]:
    """Stacks resemble each other, so a name that is kept counts most, and then only an equal text."""
    now = file.read_bytes()
    return {
        path: 2 * _shared_ending(path, file) + (before == now)
        for path, before in gone.items()
        if _are_alike(before, now)
    }


def _folder_scores(folder: Path, gone: Mapping[Path, bytes]) -> Mapping[Path, int]:
    scores = Counter[Path]()
    for file in files_at([folder]):
        tail = Path(file.name).relative_to(folder).parts
        for path, before in gone.items():
            if path.parts[-len(tail) :] == tail and _are_alike(before, file.data):
                scores[path.parents[len(tail) - 1]] += 1
    return scores


def _shared_ending(one: Path, other: Path) -> int:
    return max(count for count in range(len(one.parts)) if one.parts[::-1][:count] == other.parts[::-1][:count])


def _are_alike(one: bytes, other: bytes) -> bool:
    return SequenceMatcher(None, one.split(), other.split()).quick_ratio() >= _ALIKE
