"""The existing files that rendered output must never replace."""

from pathlib import Path

from gangplan.inputs.files import File
from gangplan.inputs.specs import SpecFile, is_spec


def why_not_overwritten(file: Path, spec: Path) -> str | None:
    if not file.is_file():
        return None
    own = [spec, *map(Path, SpecFile(File.read(spec)).pulled_in)] if spec.is_file() else []  # a pipe is read only once
    if any(each.is_file() and each.samefile(file) for each in own):
        return "is one of the spec's own files"
    return "is a spec" if is_spec(File.read(file)) else None
