"""Each reader's path through the tutorial, followed in order in a shell.

A block that starts with `# name` is saved under that name. Each command of an `sh` block must succeed, and each of a
`console` block must print what it shows, where `...` stands for anything.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
from importlib.metadata import version

import pytest

from tests.support import REPOSITORY

PAGE = (REPOSITORY / "docs" / "getting-started.md").read_text(encoding="utf-8")
PATHS = dict(re.findall(r"(?ms)^## For the ([^\n]+)\n(.*?)(?=^## )", PAGE))

# What would reach the network or a cluster only looks for what an earlier step must have left.
PROGRAMS = {
    "gangplan": 'exec "$PYTHON" -m gangplan "$@"',
    "pytest": 'exec "$PYTHON" -m pytest --disable-plugin-autoload -p syrupy "$@"',
    "python3": 'mkdir -p "$3/bin" && touch "$3/bin/activate"',
    "pip": f"""
        case $1 in
          install) test -f "$3" ;;
          wheel) test -d "$3" && touch gangplan-{version("gangplan")}-py3-none-any.whl ;;
        esac""",
    "helm": """
        test "$1" = repo && exec mkdir "$HOME/$3"
        test -f "$4/Chart.yaml" || test -d "$HOME/${4%/*}" || exit
        while [ $# -gt 0 ]; do test "$1" != -f || test -s "$2" || exit; shift; done""",
    "kubectl": "echo local",
    "pulumi": "test -f Pulumi.yaml",
}


class Reader:
    """Starts in a clone."""

    def __init__(self, home):
        self.folder = home / "gangplan"
        shutil.copytree(REPOSITORY / "examples", self.folder / "examples")
        (home / ".gitconfig").write_text("[user]\nname = test\nemail = test@example.com\n")
        (home / "bin").mkdir()
        for name, script in PROGRAMS.items():
            (home / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
            (home / "bin" / name).chmod(0o755)
        self.env = {
            "HOME": str(home),
            "PATH": os.pathsep.join([str(home / "bin"), *os.get_exec_path()]),
            "PYTHON": sys.executable,
            "PYTHONPATH": str(REPOSITORY / "components"),
        }

    def follow(self, text):
        for language, block in re.findall(r"(?ms)^```(\w+)\n(.*?)^```$", text):
            if language == "sh":
                for command in block.replace("\\\n", "").splitlines():
                    result = self.run(command)
                    assert result.returncode == 0, f"$ {command}\n{result.stdout}"
            elif language == "console":
                for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", block):
                    printed = self.run(command).stdout
                    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
                    assert doctest.OutputChecker().check_output(shown, printed, flags), f"$ {command}\n{printed}"
            else:
                (self.folder / re.match(r"# (\S+)\n", block)[1]).write_text(block)

    def run(self, command):
        output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
        result = subprocess.run(["bash", "-c", command], cwd=self.folder, env=self.env, check=False, **output)
        if command.startswith("cd "):
            self.folder /= command.removeprefix("cd ")
        return result


@pytest.fixture
def reader(tmp_path):
    return Reader(tmp_path)


def test_the_platform_engineer_ends_with_a_project_that_ci_can_install(reader):
    reader.follow(PATHS["platform engineer"])
    committed = reader.run("git ls-files").stdout.splitlines()
    (wheel,) = re.findall(r"(?m)^\./(.*)", (reader.folder / "requirements.txt").read_text())
    assert {wheel, ".github/workflows/gangplan.yaml"} <= set(committed)
    assert [name for name in committed if name.startswith(("build/", ".venv/"))] == []


def test_the_spec_suits_kai_without_its_lines_for_volcano(reader):
    (spec,) = re.findall(r"(?ms)^```yaml\n# stacks/dev.yaml\n.*?^```$", PAGE)
    reader.follow("```sh\ngangplan init --kai .\n```\n" + re.sub(r"(?m)^volcano:\n.*\n", "", spec))
    assert "no findings" in reader.run("gangplan check stacks/dev.yaml").stdout


@pytest.mark.parametrize("who", ["researcher", "reviewer"])
def test_a_path_through_the_examples_shows_what_is_printed(reader, who):
    reader.follow(PATHS[who])
