"""The built wheel, run from outside the checkout."""

import os
import tomllib
from zipfile import ZipFile

from tests.helm.running import render
from tests.install.environments import run
from tests.support import SPECS


def test_it_holds_every_file_of_the_package_the_templates_and_the_licence(wheel, repository):
    expected = {
        f"{target}/{path.relative_to(repository / source).as_posix()}"
        for source, target in (("components/gangplan", "gangplan"), ("templates", "gangplan/templates"))
        for path in (repository / source).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    with ZipFile(wheel) as archive:
        names = set(archive.namelist())
    assert {name for name in names if ".dist-info/" not in name} == expected
    assert "gangplan/py.typed" in names
    assert any(name.endswith(".dist-info/licenses/LICENSE") for name in names)


def test_it_renders_as_the_checkout_does_from_its_own_files(installed):
    assert installed.run("python", "-c", "import gangplan; print(gangplan.__file__)").startswith(str(installed.folder))
    spec = SPECS / "ray-on-volcano.yaml"
    assert installed.run("gangplan", "render", spec) == render(spec).stdout


def test_it_shows_a_rule_with_its_examples(installed):
    assert "kind: Queue" in installed.run("gangplan", "rules", "queue-parent-cycle")


def test_it_knows_its_version(installed, repository):
    version = tomllib.loads((repository / "pyproject.toml").read_text())["project"]["version"]
    assert installed.run("gangplan", "--version") == f"gangplan, version {version}\n"


def test_bash_completes_commands_and_choices(installed):
    def completions(*words):
        script = f"""
            eval "$(_GANGPLAN_COMPLETE=bash_source gangplan)"
            COMP_WORDS=(gangplan {" ".join(words)}) COMP_CWORD={len(words)}
            _gangplan_completion gangplan
            echo "${{COMPREPLY[@]}}"
        """
        path = os.pathsep.join([str(installed.folder / "bin"), *os.get_exec_path()])
        return run(["bash", "-c", script], installed.folder, os.environ | {"PATH": path}).split()

    assert completions("ren") == ["render"]
    assert completions("render", "--format", "c") == ["chart"]


def test_it_is_a_kubectl_plugin_too(installed):
    assert installed.run("kubectl-gangplan", "--help").startswith("Usage: kubectl gangplan [OPTIONS] COMMAND")
