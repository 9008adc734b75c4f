"""The two inputs of a comparison."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from gangplan.findings import UnusableInputError
from gangplan.inputs import Input, Loaded, Settings
from gangplan.inputs.files import File, files_at
from gangplan.inputs.loading import NOTHING_FOUND, load_files
from gangplan.inputs.manifests import cluster_of
from gangplan.inputs.specs import SpecFile, is_spec


class Source(NamedTuple):
    """What one path holds."""

    loaded: Loaded
    files: Mapping[str, File]
    """Those that are no part of a spec, by their names below the path."""
    notes: Sequence[str] = ()


def load_source(path: str, settings: Settings) -> Source:
    given = files_at([path])
    specs = [SpecFile(file) for file in given if is_spec(file)]
    of_specs = {name for spec in specs for name in (spec.file.identity, *spec.pulled_in)}
    loaded = load_files(given, settings)  # only now, as it merges a spec's documents in place
    unchecked = (Path(name) for each in loaded.inputs for entry in each.left_out for name in entry.files)
    templates = [File.read(each) for folder in unchecked for each in sorted(folder.rglob("*")) if each.is_file()]
    files = (file for file in (*loaded.files, *templates) if file.identity not in of_specs)
    is_folder = Path(path).is_dir()
    return Source(loaded, {os.path.relpath(file.name, path) if is_folder else "": file for file in files})


def inputs_of(old: Loaded, new: Loaded) -> tuple[Input, Input]:
    """Either may be empty. A change may be what mends the old one, so only the new one must be readable."""
    if not old.inputs and not new.inputs:
        raise UnusableInputError(NOTHING_FOUND)
    return old.inputs[0] if len(old.inputs) == 1 else _input_of(old), _input_of(new)


def _input_of(loaded: Loaded) -> Input:
    if loaded.inputs:
        return loaded.only()
    return Input("nothing", cluster_of((each for file in loaded.files for each in file.parsed.documents), {}), ())
