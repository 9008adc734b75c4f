"""The schedulers and the kinds of workload that gangplan knows. Each has one package, its home.

A home mirrors the shared packages. What `gangplan.compiler` needs from a scheduler is in the `compiler` of its home,
and a home that has nothing to add to a package leaves it out.
"""

from abc import ABC
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from inspect import getmembers, isclass
from pathlib import Path
from typing import Self

SCHEDULERS = ("volcano", "kai")
WORKLOADS = (
    "kuberay",
    "training_operator",
    "mpi_operator",
    "jobset",
    "trainer",
    "lws",
    "grove",
    "volcano_job",
    "spark",
    "argo",
    "plain",
)
WORKLOAD_SECTIONS = {"workloads": WORKLOADS, "ray": ("kuberay",)}
"""The sections of a spec that hold workloads to place, each with the homes whose kinds it takes."""

_HOMES = {name: f"schedulers.{name}" for name in SCHEDULERS} | {name: f"workloads.{name}" for name in WORKLOADS}


def home_modules(package: str) -> dict[str, str]:
    """By home, the name of its counterpart to a shared package."""
    modules = {name: f"gangplan.{home}.{package}" for name, home in _HOMES.items()}
    return {name: module for name, module in modules.items() if find_spec(module)}


def home_folders(path: str) -> dict[str, Path]:
    """By home, its folder of data at this path."""
    folders = {name: Path(__file__).parent.joinpath(*home.split("."), path) for name, home in _HOMES.items()}
    return {name: folder for name, folder in folders.items() if folder.is_dir()}


class Interface(ABC):  # noqa: B024
    """What a shared package needs from a home. The home subclasses it, in its counterpart to that package."""

    def __init__(self, name: str) -> None:
        self.name = name
        """That of its home."""

    @classmethod
    @cache
    def registered(cls) -> Mapping[str, Self]:
        """By the name of their home, in the order of the registry."""
        return {
            name: found(name)
            for name, module in home_modules(cls.__module__.split(".")[1]).items()
            for _, found in getmembers(import_module(module), isclass)
            if issubclass(found, cls) and found.__module__ == module
        }
