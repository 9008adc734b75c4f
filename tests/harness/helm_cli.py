"""Drives the real Helm, with nothing taken from the user's set-up."""

import os
import subprocess
from pathlib import Path

from tests.harness import tools

HELMS = ("helm3", "helm4")


class HelmError(Exception):
    """The message holds all that Helm printed."""


class Helm:
    def __init__(self, name: str, home: Path, kubeconfig: Path | None = None) -> None:
        self.name = name
        self._program = tools.require(name)
        inherited = {key: value for key, value in os.environ.items() if not key.startswith(("HELM_", "KUBE"))}
        folders = {f"HELM_{kind.upper()}_HOME": str(home / kind) for kind in ("cache", "config", "data")}
        self.env = inherited | folders | {"KUBECONFIG": str(kubeconfig or os.devnull)}

    def attempt(self, *arguments: str | Path, stdin: str = "") -> subprocess.CompletedProcess[str]:
        command = [self._program, *arguments]
        return subprocess.run(command, env=self.env, input=stdin, capture_output=True, text=True, timeout=600)

    def run(self, *arguments: str | Path, stdin: str = "") -> str:
        result = self.attempt(*arguments, stdin=stdin)
        if result.returncode:
            raise HelmError(result.stdout + result.stderr)
        return result.stdout
