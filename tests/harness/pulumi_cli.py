"""Drives the real Pulumi CLI, with its state in the project's folder and nothing taken from the user's set-up."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from tests.harness import tools

TIMEOUT_SECONDS = 300


class PulumiError(Exception):
    """The message holds all that the CLI printed."""


class Step(NamedTuple):
    operation: str  # create, update, delete, replace, create-replacement, delete-replaced, ...
    urn: str


@dataclass(frozen=True)
class Result:
    output: str
    changes: dict[str, int]  # such as {"update": 2}; empty when nothing changed
    steps: list[Step]  # in the order that they began, without the resources that stayed the same


class Stack:
    """A new stack of a project from `pulumi_projects`. Each command raises PulumiError when it fails."""

    def __init__(self, project: Path, name: str, kubeconfig: Path, *, cli: str = "pulumi") -> None:
        self.project = project
        self.kubeconfig = kubeconfig
        self._cli = tools.require(cli)
        for plugin in ("pulumi-language-python", "pulumi-resource-kubernetes"):
            tools.require(plugin)
        self._home = project / ".pulumi-home"
        self._home.mkdir(exist_ok=True)
        self.env = _environment(self._home, kubeconfig)  # add to it what the program reads from its environment
        self.run("stack", "init", name)
        # The stack's own settings would outrank KUBECONFIG, and could name a real cluster.
        self.run("config", "set", "kubernetes:kubeconfig", str(kubeconfig))

    def preview(self, *flags: str) -> Result:
        return self._operate("preview", *flags)

    def up(self, *flags: str) -> Result:
        return self._operate("up", "--yes", "--skip-preview", *flags)

    def refresh(self, *flags: str) -> Result:
        return self._operate("refresh", "--yes", "--skip-preview", *flags)

    def destroy(self, *flags: str) -> Result:
        return self._operate("destroy", "--yes", "--skip-preview", *flags)

    def outputs(self) -> Any:
        return json.loads(self.run("stack", "output", "--json", "--show-secrets"))

    def resources(self) -> list[dict[str, Any]]:
        """The resources of the exported state, with secrets as they are stored: encrypted."""
        return json.loads(self.run("stack", "export"))["deployment"].get("resources") or []

    def run(self, *arguments: str) -> str:
        """Runs any Pulumi command and returns its standard output."""
        stdout, stderr = self._home / "stdout", self._home / "stderr"
        command = [str(self._cli), "--non-interactive", "--color=never", *arguments]
        # Files and not pipes: a plugin that outlives the CLI would hold a pipe open.
        with stdout.open("w") as out, stderr.open("w") as err:
            process = subprocess.Popen(command, cwd=self.project, env=self.env, stdout=out, stderr=err)
        try:
            problem = "failed" if process.wait(TIMEOUT_SECONDS) else None
        except subprocess.TimeoutExpired:
            problem = "timed out"
        finally:
            _cancel(process)
        if problem:
            raise PulumiError(f"pulumi {arguments[0]} {problem}:\n{stdout.read_text()}{stderr.read_text()}")
        return stdout.read_text()

    def _operate(self, *arguments: str) -> Result:
        event_log = self._home / "events.jsonl"
        output = self.run(*arguments, f"--event-log={event_log}")
        events = [json.loads(line) for line in event_log.read_text().splitlines()]
        summaries = [event["summaryEvent"] for event in events if "summaryEvent" in event]
        begun = [event["resourcePreEvent"]["metadata"] for event in events if "resourcePreEvent" in event]
        counts = summaries[-1]["resourceChanges"] or {}
        return Result(
            output,
            changes={operation: count for operation, count in counts.items() if operation != "same" and count},
            steps=[Step(step["op"], step["urn"]) for step in begun if _is_change(step)],
        )


def _cancel(process: subprocess.Popen[bytes]) -> None:
    """Ends a CLI that still runs. Killed outright it would leave its plugins behind; a second Ctrl-C hurries it."""
    for request in (signal.SIGINT, signal.SIGINT, signal.SIGKILL):
        process.send_signal(request)  # does nothing once it has ended
        with suppress(subprocess.TimeoutExpired):
            process.wait(10)


def _is_change(step: dict[str, Any]) -> bool:
    # The CLI's own summary leaves out the default provider too.
    return step["op"] not in ("same", "refresh") and "::pulumi:providers:kubernetes::default" not in step["urn"]


def _environment(home: Path, kubeconfig: Path) -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("PULUMI_", "KUBE"))}
    return inherited | {
        "PATH": tools.search_path(),
        "KUBECONFIG": str(kubeconfig),
        "PULUMI_HOME": str(home),
        "PULUMI_BACKEND_URL": home.as_uri(),
        "PULUMI_CONFIG_PASSPHRASE": "throw-away",
        "PULUMI_PYTHON_CMD": sys.executable,
        "PULUMI_SKIP_UPDATE_CHECK": "true",
        "PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION": "true",
        "PULUMI_DEBUG_COMMANDS": "true",  # unlocks --event-log
        "PYTHONDONTWRITEBYTECODE": "1",  # gangplan is imported from the checkout
    }
