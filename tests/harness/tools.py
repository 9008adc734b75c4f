"""Finds programs: on PATH first, then in the cache that `scripts/install-tools` fills."""

import functools
import os
import re
import shutil
import subprocess
from pathlib import Path

from tests.harness.errors import UnavailableError

# An older copy on PATH counts as missing.
MINIMUM_VERSIONS = {
    "pulumi": (3, 219),  # the first with on_error hooks
    "go": (1, 21),  # the first that fetches the newer toolchain that a module asks for
}


def cache_dir() -> Path:
    return Path(os.environ.get("GANGPLAN_TOOLS") or "~/.cache/gangplan/tools").expanduser().absolute()


def bin_dir() -> Path:
    return cache_dir() / "bin"


def search_path() -> str:
    """PATH for a program that starts other tools, as Pulumi starts its plugins."""
    return os.pathsep.join([*os.get_exec_path(), str(bin_dir())])


def find(name: str) -> Path | None:
    on_path = shutil.which(name)
    if on_path and (name not in MINIMUM_VERSIONS or _version(on_path) >= MINIMUM_VERSIONS[name]):
        return Path(on_path).absolute()
    cached = shutil.which(name, path=bin_dir())
    return Path(cached) if cached else None


def require(name: str) -> Path:
    program = find(name)
    if program is None:
        minimum = " {}.{} or later".format(*MINIMUM_VERSIONS[name]) if name in MINIMUM_VERSIONS else ""
        raise UnavailableError(f"{name}{minimum} is neither on PATH nor in {bin_dir()}; `make tools` installs it")
    return program


@functools.cache
def _version(program: str) -> tuple[int, int]:
    offline = os.environ | {"PULUMI_SKIP_UPDATE_CHECK": "true"}
    printed = subprocess.run([program, "version"], env=offline, capture_output=True, text=True, check=False).stdout
    match = re.search(r"(\d+)\.(\d+)", printed)
    return (int(match[1]), int(match[2])) if match else (0, 0)
