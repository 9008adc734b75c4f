"""The arguments and options that several commands share."""

import os
from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from gangplan.catalogue import Release
from gangplan.catalogue.loading import OPERATORS, PRODUCTS, product, sections_of
from gangplan.findings import Rule, did_you_mean
from gangplan.reporting.words import harmless

if TYPE_CHECKING:
    from gangplan.inputs import Live

INPUT_PATH = click.Path(exists=True, allow_dash=True)
"""A file, a folder or `-`."""

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_TITLES = {name: sections_of(name)["title"] for name in PRODUCTS if name not in OPERATORS}
_GANG_SCHEDULERS = {name: setting for name in _TITLES if (setting := sections_of(name).get("gang_scheduler"))}


def _release(_context: click.Context, option: click.Parameter, version: str | None) -> Release | None:
    try:
        return None if version is None else product(option.name).release(version)
    except ValueError as error:
        raise click.BadParameter(harmless("; ".join(error.args))) from None


def _operator_setting(text: str) -> tuple[str, Release | str]:
    """An operator's home, with its release or its gang scheduler."""
    key, _, value = text.partition("=")
    homes = {key: name for name, key in OPERATORS.items()}
    if key not in homes:
        raise click.BadParameter(harmless(f"there is no operator {key}; {did_you_mean(key, homes)}"))
    operator = product(homes[key])
    choices = operator.gang_scheduler.choices if operator.gang_scheduler else ()
    if value in choices:
        return homes[key], value
    if not any(map(str.isdigit, value)):
        takes = " or ".join([f"a version such as {operator.newest.version}", *choices])
        raise click.BadParameter(harmless(f"write {key}= and then {takes}"))
    try:
        return homes[key], operator.release(value)
    except ValueError as error:
        raise click.BadParameter(harmless("; ".join(error.args))) from None


_OPTIONS = (
    *(
        click.option(f"--{name}", metavar="VERSION", callback=_release, help=f"The version of {title}.")
        for name, title in _TITLES.items()
    ),
    *(
        click.option(
            setting["option"], f"{name}_scheduler", type=click.Choice(setting["choices"]), help=setting["about"]
        )
        for name, setting in _GANG_SCHEDULERS.items()
    ),
    click.option(
        "--operator",
        "operators",
        metavar="NAME=VALUE",
        multiple=True,
        type=_operator_setting,
        help=f"An operator's version, or its gang scheduler. Can be repeated. Names: {', '.join(OPERATORS.values())}.",
    ),
    click.option("--nodes", type=_FILE, help="Use these nodes, as kubectl get nodes -o yaml prints them."),
    click.option("--extensions", type=_FILE, help="A Volcano fork's own actions, plugins and flags."),
)


def input_options(command: Callable[..., None]) -> Callable[..., None]:
    """The command gets them all as one argument, `settings`, to hand to `gangplan.inputs.load`."""

    @wraps(command)
    def with_settings(nodes: Path | None, extensions: Path | None, against: Path | None = None, **others: Any) -> None:
        from gangplan.inputs import Settings

        live = _live(others.pop("live"), others.pop("context"), others["paths"]) if "live" in others else None
        releases = {name: release for name in _TITLES if (release := others.pop(name))}
        schedulers = {name: chosen for name in _GANG_SCHEDULERS if (chosen := others.pop(f"{name}_scheduler"))}
        for name, value in others.pop("operators"):
            if isinstance(value, Release):
                releases[name] = value
            else:
                schedulers[name] = value
        command(settings=Settings(releases, schedulers, nodes, extensions, against, live), **others)

    decorated: Callable[..., None] = with_settings
    for option in reversed(_OPTIONS):
        decorated = option(decorated)
    return decorated


def against_option(*, required: bool = False) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Above `input_options`, which puts it in the settings."""
    words = "Judge manifests as if they were submitted to this spec's cluster."
    return click.option("--against", metavar="SPEC", type=_FILE, required=required, help=words)


def live_options(command: Callable[..., None]) -> Callable[..., None]:
    """Above `input_options`, which puts them in the settings. The command's `paths` are then optional."""
    context = click.option("--context", metavar="NAME", help="The kubectl context for --live.")
    live = click.option("--live", is_flag=True, help="Read the cluster through kubectl. Nothing is written to it.")
    return live(context(command))


def _live(is_live: bool, context: str | None, paths: Sequence[str]) -> "Live | None":
    from gangplan.inputs import Live

    if is_live:
        return Live(context or os.environ.get("HELM_KUBECONTEXT"))  # Helm keeps its --kube-context from a plugin
    if context is not None:
        raise click.UsageError("--context needs --live")
    if not paths:
        raise click.UsageError("give a path, or --live")
    return None


def format_option(*forms: str, help: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """The command gets it as `form`. The first is the default."""
    return click.option("--format", "form", type=click.Choice(forms), default=forms[0], help=help)


def known_rule(rule_id: str) -> Rule:
    """The type of an argument that names a rule."""
    from gangplan.reporting.rulebook import rule_named
    from gangplan.rules import unknown_rule

    if words := unknown_rule(rule_id):
        raise click.BadParameter(harmless("; ".join(words)))
    return rule_named(rule_id)
