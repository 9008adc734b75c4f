"""`gangplan init`"""

import os
import shlex
from collections.abc import Callable, Iterable
from pathlib import Path

import click

from gangplan.catalogue.loading import sections_of
from gangplan.cli.outcome import CouldNotRun, reported_failures, show
from gangplan.findings import listing
from gangplan.registry import SCHEDULERS
from gangplan.reporting.words import harmless

_NEXT_STEPS = (
    "python3 -m venv .venv && . .venv/bin/activate && pip install -r requirements.txt",
    "gangplan render stacks/dev.yaml",
    "pytest",
)


def _scheduler_flags(command: Callable[..., None]) -> Callable[..., None]:
    for name in reversed(SCHEDULERS):
        is_default = name == SCHEDULERS[0]
        words = f"For a cluster that runs {sections_of(name)['name']}{', which is the default' if is_default else ''}."
        command = click.option(f"--{name}", "scheduler", flag_value=name, help=words)(command)
    return command


@click.command()
@_scheduler_flags
@click.argument("folder", metavar="[DIR]", default=".", type=click.Path(file_okay=False, path_type=Path))
def init(folder: Path, scheduler: str | None) -> None:
    """Write a starter project: specs, a Pulumi program, a snapshot test, a pull-request workflow and the schema.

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
        name = Path(os.path.realpath(folder)).name
        files = starter_files(name, requirement or wheel_beside(installed), scheduler or SCHEDULERS[0])
        if taken := _in_the_way(folder, files):
            raise CouldNotRun(
                harmless(f"{folder} already has {listing(taken)}, so nothing is written; name a new folder")
            )
        write_files(folder, files)
    steps = [f"cd {shlex.quote(str(folder))}"] if folder != Path() else []
    show(harmless(f"Wrote {len(files)} files to {folder}. Run these next, then read its README.md:"))
    for step in (*steps, *_NEXT_STEPS):
        show(harmless(f"  {step}"))
    if not requirement:
        show(f"First put gangplan's wheel at {wheel_beside(installed)}, or name it in requirements.txt.", err=True)


def _in_the_way(folder: Path, names: Iterable[str]) -> list[str]:
    files = {Path(name) for name in names}
    folders = {parent for file in files for parent in file.parents if not (folder / parent).is_dir()}
    return sorted(str(path) for path in files | folders if os.path.lexists(folder / path))
