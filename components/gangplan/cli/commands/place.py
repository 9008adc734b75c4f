"""`gangplan place`"""

from collections.abc import Sequence
from pathlib import Path

import click

from gangplan.cli.options import INPUT_PATH
from gangplan.cli.outcome import FOUND_ERRORS, reported_failures, show, show_findings
from gangplan.findings import InputError
from gangplan.reporting.words import harmless

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def _name(text: str) -> str:
    """An unset shell variable must not mean the default."""
    if not text.strip():
        raise click.BadParameter("it is empty")
    return text


def _role_and_level(text: str) -> tuple[str, str]:
    role, _, level = text.partition("=")
    if not (role and level.strip()):
        raise click.BadParameter("write a role and a level, such as worker=rack")
    return role, level


def _role_and_size(text: str) -> tuple[str, int]:
    role, _, size = text.partition("=")
    if not (role and size.isdecimal() and int(size)):
        raise click.BadParameter("write a role and a number of pods, such as worker=8")
    return role, int(size)


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=INPUT_PATH)
@click.option("--against", "against_file", metavar="SPEC", type=_FILE, required=True, help="The cluster's spec.")
@click.option("--queue", metavar="NAME", required=True, type=_name, help="The queue, which decides the scheduler.")
@click.option("--priority-class", metavar="NAME", type=_name, help="A class of the spec, or a built-in one.")
@click.option("--required", metavar="LEVEL", type=_name, help="Keep each job in one rack, or other LEVEL.")
@click.option("--preferred", metavar="LEVEL", type=_name, help="Like --required, but the job may spread.")
@click.option("--topology", metavar="NAME", type=_name, help="The topology to use, if the spec has several.")
@click.option(
    "--group",
    "levels",
    metavar="ROLE=LEVEL",
    multiple=True,
    type=_role_and_level,
    help="Keep a role, such as worker, or each of its segments, in one rack or other LEVEL. Can be repeated.",
)
@click.option(
    "--segment",
    "segments",
    metavar="ROLE=PODS",
    multiple=True,
    type=_role_and_size,
    help="Cut a role that --group names into segments of this many pods. Can be repeated.",
)
@click.option("--workload", "names", metavar="NAME", multiple=True, help="Place only this workload. Can be repeated.")
@click.option("--nodes", type=_FILE, help="Use these nodes, as kubectl get nodes -o yaml prints them.")
def place(
    paths: Sequence[str],
    against_file: Path,
    queue: str,
    priority_class: str | None,
    required: str | None,
    preferred: str | None,
    topology: str | None,
    levels: Sequence[tuple[str, str]],
    segments: Sequence[tuple[str, int]],
    names: Sequence[str],
    nodes: Path | None,
) -> None:
    """Add a queue and a placement to manifests, and print them.

    A PATH is a file, a folder, or - for standard input. Objects that are not workloads are printed unchanged.
    The result is checked against the spec, and after an error nothing is printed.

    \b
    Examples:
      gangplan place job.yaml --against prod.yaml --queue research --required rack | kubectl apply -f -
      gangplan place job.yaml --against prod.yaml --queue research --group worker=rack --segment worker=8
      helm template ./chart | gangplan place - --against prod.yaml --queue research --workload trainer
    """
    from gangplan.inputs import Settings
    from gangplan.inputs.against import Against
    from gangplan.inputs.files import files_at
    from gangplan.inputs.side_files import read_nodes
    from gangplan.reporting.unchecked import unchecked_lines
    from gangplan.targets import placed

    for role in (each for each, _ in segments if each not in dict(levels)):
        raise click.UsageError(harmless(f"a segment needs a level: add --group {role}=LEVEL"))
    if topology and not (required or preferred or levels):
        raise click.UsageError("--topology needs a level: add --required, --preferred or --group")
    request = placed.Request(queue, priority_class, topology, required, preferred, dict(levels), dict(segments), names)
    with reported_failures():
        against = Against.read(against_file, Settings(), read_nodes(nodes) if nodes else None, {})
        files = [file for file in files_at(paths) if file.named or file.identity not in against.sources]
        try:
            result = placed.place(files, against, request)
        except InputError as error:
            show_findings(error.findings, files)
            raise click.exceptions.Exit(FOUND_ERRORS) from None
        show_findings(result.findings, files)
        for line in unchecked_lines(result.unchecked):
            show(line, err=True)
        click.echo(result.text.encode(), nl=False)
