"""The user's kubectl. It is only ever asked to `get`, and for `api-resources`."""

import json
import re
import subprocess
import time
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from gangplan.findings import UnusableInputError
from gangplan.kube.kinds import GroupKind
from gangplan.kube.objects import list_items

SECONDS_TO_ANSWER = 20
SECONDS_TO_READ = 300
_LOG_LINE = re.compile(r"[EIW]\d{4} |Warning: ")


class Served(NamedTuple):
    name: str
    """With its API group, since both schedulers have `queues`."""
    is_namespaced: bool


class KubectlError(Exception):
    """It says why, in kubectl's words."""

    @property
    def is_forbidden(self) -> bool:
        return "(Forbidden)" in str(self)


class Kubectl:
    """Its time limits are kept here, as `--request-timeout` makes kubectl ignore a pod's service account."""

    def __init__(self, context: str | None) -> None:
        self._command = ["kubectl", *([f"--context={context}"] if context else [])]
        self._deadline = time.monotonic() + SECONDS_TO_READ

    def served(self) -> Mapping[GroupKind, Served]:
        """Raises UnusableInputError, since nothing else can work without this."""
        try:
            # One broken extension, such as the metrics server, makes it fail after it has printed all the rest.
            ended = self._run(["api-resources", "--verbs=list", "--no-headers"], SECONDS_TO_ANSWER)
            if not (served := dict(map(_served, filter(_is_row, ended.stdout.splitlines())))):
                raise KubectlError(_complaint(ended.stderr))
        except FileNotFoundError:
            raise UnusableInputError("--live needs kubectl, which is not on PATH; install it, or give a dump") from None
        except KubectlError as error:
            fix = "see that kubectl get nodes works, with the same context"
            raise UnusableInputError(f"the cluster could not be read: {error}; {fix}") from None
        return served

    def get(self, kind: Served, options: Iterable[str], names: Iterable[str] = ()) -> list[Any]:
        """Raises KubectlError."""
        arguments = ["get", kind.name, "--output=json", "--ignore-not-found", *options, "--", *names]
        ended = self._run(arguments, self._deadline - time.monotonic())
        if ended.returncode:
            raise KubectlError(_complaint(ended.stderr))
        try:
            return list_items(json.loads(ended.stdout)) if ended.stdout.strip() else []
        except ValueError:
            raise KubectlError("kubectl printed something other than JSON") from None

    def _run(self, arguments: list[str], seconds: float) -> subprocess.CompletedProcess[str]:
        try:
            return subprocess.run(
                [*self._command, *arguments],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=max(seconds, 0),
            )
        except subprocess.TimeoutExpired:
            raise KubectlError("the server did not answer in time") from None


def _is_row(line: str) -> bool:
    return re.search(r" (true|false) +\w+ *$", line) is not None


def _served(row: str) -> tuple[GroupKind, Served]:
    name, *_, api_version, is_namespaced, kind = row.split()
    group = api_version.rpartition("/")[0]
    return (group, kind), Served(f"{name}.{group}".rstrip("."), is_namespaced == "true")


def _complaint(printed: str) -> str:
    """Its last words, without the log of its attempts."""
    lines = [line for line in printed.splitlines() if line.strip() and not _LOG_LINE.match(line)]
    return lines[-1].removeprefix("error: ").rstrip(".") if lines else "kubectl gave no reason"
