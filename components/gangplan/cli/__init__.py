"""The command line. A command imports what it needs when it runs, so that `--help` is instant."""

import atexit
import gc
import os
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from gangplan.cli.outcome import whole_output


class _Commands(click.Group):
    def main(self, *arguments: Any, **options: Any) -> Any:
        with whole_output():
            return super().main(*arguments, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(file.stem.removesuffix("_") for file in Path(__file__).with_name("commands").glob("[a-z]*.py"))

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name not in self.list_commands(ctx):
            return None
        identifier = "import_" if name == "import" else name
        command: click.Command = getattr(import_module(f"{__name__}.commands.{identifier}"), identifier)
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="gangplan")
def main() -> None:
    """Typed, checked scheduling configuration for GPU clusters on Volcano and KAI Scheduler.

    The exit status is 0 on success, 1 if the input has errors, and 2 if the command could not run.
    """
    gc.disable()  # a run builds large trees, frees next to nothing, and ends
    atexit.register(gc.freeze)  # or Python would search them for garbage on its way out
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # looking for them opens every installed package


def kubectl_plugin() -> None:
    """kubectl runs the program `kubectl-gangplan` for `kubectl gangplan`."""
    main(prog_name="kubectl gangplan")
