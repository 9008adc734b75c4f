"""`helm gangplan`"""

import os
import shutil
import sys
import tomllib
from pathlib import Path

import pytest
import yaml

from tests.harness.helm_cli import HELMS, Helm
from tests.helm.running import render, write_spec
from tests.support import REPOSITORY, SPECS

PLUGIN = REPOSITORY / "components" / "helm-plugin"
SPEC = SPECS / "node-groups.yaml"
OWN_BIN = str(Path(sys.executable).parent)


def path_without_gangplan(folder):
    folder.mkdir(exist_ok=True)
    (folder / "python3").symlink_to(Path(sys.executable).resolve())
    return os.pathsep.join([str(folder), *(each for each in os.get_exec_path() if not Path(each, "gangplan").exists())])


def test_it_runs_the_installed_gangplan_and_passes_on_its_status(helm, tmp_path):
    helm.env["PATH"] = os.pathsep.join([OWN_BIN, helm.env["PATH"]])
    helm.run("plugin", "install", PLUGIN)
    assert helm.run("gangplan", "render", SPEC) == render(SPEC).stdout
    assert helm.attempt("gangplan", "render", write_spec(tmp_path, "queus: {}")).returncode == 1
    assert not (tmp_path / "helm" / "cache" / "gangplan").exists()


def test_without_gangplan_it_sets_up_one_environment_that_serves_both_helms(tmp_path):
    path, results = path_without_gangplan(tmp_path / "bin"), []
    for name in HELMS:
        helm = Helm(name, tmp_path / name)
        helm.env |= {"PATH": path, "HELM_CACHE_HOME": str(tmp_path / "one cache")}
        helm.run("plugin", "install", PLUGIN)
        results.append(helm.attempt("gangplan", "render", "/dev/stdin", stdin=SPEC.read_text()))
    assert [result.stdout for result in results] == [render(SPEC).stdout] * 2, results
    assert ["setting up" in result.stderr for result in results] == [True, False]


def test_a_set_up_that_fails_says_so_and_leaves_nothing(tmp_path):
    helm = Helm("helm4", tmp_path)
    helm.env |= {"PATH": path_without_gangplan(tmp_path / "bin"), "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(tmp_path)}
    helm.run("plugin", "install", PLUGIN)
    result = helm.attempt("gangplan", "--version")
    assert (result.returncode, result.stdout) == (2, "")
    assert "pip could not install" in result.stderr
    assert list((tmp_path / "cache" / "gangplan").iterdir()) == []


@pytest.mark.parametrize("helm", ["helm3"], indirect=True)
def test_a_copy_outside_the_clone_says_what_it_needs(helm, tmp_path):
    helm.env["PATH"] = path_without_gangplan(tmp_path / "bin")
    helm.run("plugin", "install", shutil.copytree(PLUGIN, tmp_path / "a" / "b"))
    result = helm.attempt("gangplan", "--version")
    assert result.returncode == 2
    assert "installed from a clone" in result.stderr


def test_its_version_is_the_packages():
    project = tomllib.loads((REPOSITORY / "pyproject.toml").read_text())["project"]
    assert yaml.safe_load((PLUGIN / "plugin.yaml").read_text())["version"] == project["version"]
