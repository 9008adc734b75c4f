"""The one loader behind `check`, `explain`, `diff` and `import`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from gangplan.catalogue.loading import OPERATORS, PRODUCTS, product
from gangplan.findings import InputError, UnusableInputError, listing
from gangplan.inputs.against import Against
from gangplan.inputs.files import File, files_at
from gangplan.inputs.manifests import manifests_inputs
from gangplan.inputs.model import Input, Settings
from gangplan.inputs.side_files import read_extensions, read_nodes
from gangplan.inputs.specs import SpecFile, is_spec, outermost

_NAMES = [product(name).name for name in PRODUCTS if name not in OPERATORS]
NOTHING_FOUND = f"the input holds no spec, and nothing for {', '.join(_NAMES[:-1])} or {_NAMES[-1]}"


@dataclass(eq=False)
class Loaded:
    inputs: Sequence[Input]
    """Each spec by itself, and then the plain manifests of each cluster."""
    files: Sequence[File]

    def only(self) -> Input:
        """For a command that looks at one cluster. Raises InputError if it could not be read or compiled in full."""
        if not self.inputs:
            raise UnusableInputError(NOTHING_FOUND)
        clusters = [each for each in self.inputs if not each.is_only_unchecked] or self.inputs[:1]
        if len(clusters) > 1:
            names = listing(each.name for each in clusters)
            raise UnusableInputError(f"{names} each describe a cluster of their own; name one of them")
        [given] = clusters
        if gaps := given.gaps:
            raise InputError(gaps)
        beside = [entry for each in self.inputs if each is not given for entry in each.unchecked]
        return replace(given, left_out=[*given.left_out, *beside]) if beside else given


def load(paths: Iterable[str | Path], settings: Settings) -> Loaded:
    """Read files, folders and `-`. Raises OSError, and UnusableInputError or InputError for the settings' files."""
    return load_files(files_at(paths), settings)


def load_files(files: Sequence[File], settings: Settings) -> Loaded:
    nodes = read_nodes(settings.nodes) if settings.nodes else None
    extensions = read_extensions(settings.extensions) if settings.extensions else {}
    if against := settings.against and Against.read(settings.against, settings, nodes, extensions):
        files = [file for file in files if file.named or file.identity not in against.sources]
    specs = [SpecFile(file) for file in files if is_spec(file)]
    taken = {path for spec in specs for path in (spec.file.identity, *spec.pulled_in)}
    inputs = [spec.load(settings, nodes, extensions) for spec in outermost(specs)]
    plain = [file for file in files if file.identity not in taken]
    declared = against.plan.cluster.declared_kinds if against else {}
    manifests = manifests_inputs(plain, settings, nodes, extensions, declared)
    return Loaded([*inputs, *(map(against.submit, manifests) if against else manifests)], files)
