"""The arguments and options that several commands share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from gangplan.findings import Rule
from gangplan.reporting.words import harmless

if TYPE_CHECKING:
    from gangplan.catalogue import Release

INPUT_PATH = click.Path(exists=True, allow_dash=True)
"""A file, a folder or `-`."""

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_PRODUCTS = {"volcano": "Volcano", "kai": "KAI Scheduler", "kuberay": "KubeRay"}


def _release(_context: click.Context, option: click.Parameter, version: str | None) -> "Release | None":
    from gangplan.catalogue import product

    try:
        return None if version is None else product(option.name).release(version)
    except ValueError as error:
        raise click.BadParameter(harmless("; ".join(error.args))) from None


_OPTIONS = (
    *(
        click.option(f"--{name}", metavar="VERSION", callback=_release, help=f"The version of {title}.")
        for name, title in _PRODUCTS.items()
    ),
    click.option(
        "--batch-scheduler",
        type=click.Choice(["volcano", "kai-scheduler", "none"]),
        help="The KubeRay operator's batch scheduler.",
    ),
    click.option("--nodes", type=_FILE, help="Use these nodes, as kubectl get nodes -o yaml prints them."),
    click.option("--extensions", type=_FILE, help="A Volcano fork's own actions, plugins and flags."),
)


def input_options(command: Callable[..., None]) -> Callable[..., None]:
    """The command gets them all as one argument, `settings`, to hand to `gangplan.inputs.load`."""

    @wraps(command)
    def with_settings(batch_scheduler: str | None, nodes: Path | None, extensions: Path | None, **others: Any) -> None:
        from gangplan.inputs import Settings

        releases = {name: release for name in _PRODUCTS if (release := others.pop(name))}
        command(settings=Settings(releases, batch_scheduler, nodes, extensions), **others)

    decorated: Callable[..., None] = with_settings
    for option in reversed(_OPTIONS):
        decorated = option(decorated)
    return decorated


def known_rule(rule_id: str) -> Rule:
    """The type of an argument that names a rule."""
    from gangplan.reporting.rulebook import rule_named
    from gangplan.rules import unknown_rule

    if problem := unknown_rule(rule_id):
        raise click.BadParameter(harmless("; ".join(problem)))
    return rule_named(rule_id)
