"""Put files on disk. Each is written in full elsewhere before any takes its place."""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory


def write_file(path: Path, text: str) -> None:
    if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
        path.write_bytes(text.encode())
    else:
        target = Path(os.path.realpath(path))
        write_files(target.parent, {target.name: text})


def write_files(folder: Path, files: Mapping[str, str]) -> None:
    """A file that is replaced keeps its permissions, as it may hold secrets."""
    with _staging(folder) as staging:
        for name, text in files.items():
            (staging / name).parent.mkdir(parents=True, exist_ok=True)
            (staging / name).write_bytes(text.encode())
            if (folder / name).exists():
                shutil.copymode(folder / name, staging / name)
        for name in files:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
        for name in files:
            (staging / name).replace(folder / name)


def replace_files(folder: Path, files: Mapping[str, str], earlier: str) -> None:
    """Write the files, and remove any others that match the pattern `earlier`. The rest of the folder stays."""
    stale = set(filter(Path.is_file, folder.glob(earlier))) - {folder / name for name in files}
    write_files(folder, files)
    for path in stale:
        path.unlink()
        if not any(path.parent.iterdir()):
            path.parent.rmdir()


def first_unsigned(folder: Path, signature: str) -> Path | None:
    """Something in the folder that is not a file with the signature in its first line."""
    return next((path for path in _files_in(folder) if not _is_signed(path, signature)), None)


def _files_in(folder: Path) -> Iterator[Path]:
    return (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())


def _is_signed(path: Path, signature: str) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as file:
        return signature.encode() in file.readline(2 * len(signature))


@contextmanager
def _staging(folder: Path) -> Iterator[Path]:
    """Inside the folder, which may be a mount point. A folder that was made for a write that failed goes again."""
    is_new = not os.path.lexists(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".gangplan-", dir=folder) as staging:
            yield Path(staging)
    except OSError as error:
        if is_new:
            with suppress(OSError):
                folder.rmdir()
        raise OSError(error.errno, error.strerror, str(folder)) from error
