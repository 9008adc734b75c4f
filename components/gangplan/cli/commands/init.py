"""`gangplan init`"""

import os
import shlex
from collections.abc import Iterable
from pathlib import Path

import click

from gangplan.cli.outcome import CouldNotRun, reported_failures, show
from gangplan.findings import listing
from gangplan.reporting.words import harmless

_NEXT_STEPS = (
    "python3 -m venv .venv && . .venv/bin/activate && pip install -r requirements.txt",
    "gangplan render stacks/dev.yaml",
    "pytest",
)


@click.command()
@click.argument("folder", metavar="[DIR]", default=".", type=click.Path(file_okay=False, path_type=Path))
def init(folder: Path) -> None:
    """Write a starter project: specs, a Pulumi program, a snapshot test and the schema for editors.

    If any of its files already exists, nothing is written.

    \b
    Examples:
      gangplan init scheduling
    """
    from importlib.metadata import distribution

    from gangplan.starter import starter_files
    from gangplan.starter.origin import requirement_for, wheel_beside
    from gangplan.targets.writing import write_files

    installed = distribution("gangplan")
    requirement = requirement_for(installed)
    with reported_failures():
        files = starter_files(Path(os.path.realpath(folder)).name, requirement or wheel_beside(installed))
        if taken := _in_the_way(folder, files):
            raise CouldNotRun(
                harmless(f"{folder} already has {listing(taken)}, so nothing is written; name a new folder")
            )
        write_files(folder, files)
    steps = [f"cd {shlex.quote(str(folder))}"] if folder != Path() else []
    show(harmless(f"Wrote {len(files)} files to {folder}. Its README.md goes on from here:"))
    for step in (*steps, *_NEXT_STEPS):
        show(harmless(f"  {step}"))
    if not requirement:
        show(f"First put gangplan's wheel at {wheel_beside(installed)}, or name it in requirements.txt.", err=True)


def _in_the_way(folder: Path, names: Iterable[str]) -> list[str]:
    files = {Path(name) for name in names}
    folders = {parent for file in files for parent in file.parents if not (folder / parent).is_dir()}
    return sorted(str(path) for path in files | folders if os.path.lexists(folder / path))
