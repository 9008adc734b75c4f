"""Virtual environments that are quick to make: gangplan is their own, and its dependencies are borrowed from ours."""

import subprocess
import sys
import sysconfig
import venv
from pathlib import Path


def run(command, folder, env=None):
    result = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, timeout=600)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


class Environment:
    def __init__(self, folder):
        self.folder = folder
        venv.create(folder, symlinks=True)
        packages = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
        # Python reads no .pth file of a folder that is added this way, so the checkout stays out of reach.
        (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    def run(self, program, *arguments, folder=None, env=None):
        return run([self.folder / "bin" / program, *arguments], folder or self.folder, env)

    def pip(self, *arguments):
        run([sys.executable, "-m", "pip", f"--python={self.folder}", *arguments], self.folder)

    def install(self, *arguments):
        self.pip("install", "--no-deps", "--ignore-installed", *arguments)
