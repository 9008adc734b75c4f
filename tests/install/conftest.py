"""gangplan as a user gets it: built, and installed outside the checkout."""

import shutil

import pytest

from tests.install.environments import Environment, run
from tests.support import REPOSITORY

SOURCES = ("LICENSE", "README.md", "pyproject.toml", ".gitignore", "components", "templates")


@pytest.fixture(scope="package")
def repository(tmp_path_factory):
    """The work tree as one commit, so that what is not committed yet is tested too."""
    folder = tmp_path_factory.mktemp("repository")
    for name in SOURCES:
        (shutil.copytree if (REPOSITORY / name).is_dir() else shutil.copy)(REPOSITORY / name, folder / name)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgSign=false"]
    for arguments in (["init"], ["add", "."], ["commit", "--message=all"]):
        run([*git, *arguments], folder)
    return folder


@pytest.fixture(scope="package")
def wheel(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    Environment(folder / "venv").pip("wheel", "--no-deps", f"--wheel-dir={folder}", repository)
    return next(folder.glob("gangplan-*.whl"))


@pytest.fixture(scope="package")
def installed(wheel, tmp_path_factory):
    environment = Environment(tmp_path_factory.mktemp("installed"))
    environment.install(wheel)
    return environment
