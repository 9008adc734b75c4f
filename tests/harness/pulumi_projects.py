"""Pulumi projects in a scratch folder, since the CLI writes to the project that it runs."""

import shutil
import sys
import textwrap
from pathlib import Path

import yaml

CHECKOUT = Path(__file__).resolve().parents[2]


def copy_project(target: Path) -> Path:
    """This repository's own project, whose specs a test may then edit."""
    shutil.copytree(CHECKOUT / "stacks", target / "stacks")
    shutil.copy(CHECKOUT / "Pulumi.yaml", target)
    (target / ".venv").symlink_to(sys.prefix)
    return target


def write_program(target: Path, source: str) -> Path:
    """A project of one Python file. Writing it again is an edit to the program."""
    target.mkdir(parents=True, exist_ok=True)
    (target / "Pulumi.yaml").write_text("name: test\nruntime: python\n")
    (target / "__main__.py").write_text(textwrap.dedent(source))
    return target


def pinned_context(stack: str) -> str:
    """The kubeconfig context that one of this repository's stacks deploys to."""
    settings = yaml.safe_load((CHECKOUT / "stacks" / f"Pulumi.{stack}.yaml").read_text())
    return str(settings["config"]["kubernetes:context"])
