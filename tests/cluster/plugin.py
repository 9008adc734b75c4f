"""Setting up the Pulumi plugin, which offers the components to other languages."""

import shutil
from importlib.metadata import version
from pathlib import Path

from tests.harness import tools
from tests.support import REPOSITORY


def copy_plugin(target):
    """With a copy of the package's sources, since the CLI installs into the plugin's folder."""
    for folder in ("components", "templates"):
        shutil.copytree(REPOSITORY / folder, target / folder, ignore=shutil.ignore_patterns("venv", "__pycache__"))
    for file in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(REPOSITORY / file, target)
    return target / "components" / "pulumi-plugin"


def let_plugins_install(stack):
    stack.env["PIP_CONSTRAINT"] = str(REPOSITORY / "requirements.lock")
    # Installing a package downloads the providers that it uses, unless they are installed: PATH does not count.
    installed = Path(stack.env["PULUMI_HOME"], "plugins", f"resource-kubernetes-v{version('pulumi-kubernetes')}")
    installed.mkdir(parents=True)
    (installed / "pulumi-resource-kubernetes").symlink_to(tools.require("pulumi-resource-kubernetes"))
