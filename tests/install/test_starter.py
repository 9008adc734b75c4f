"""`gangplan init`, and the project that it writes."""

import json

import pytest
import yaml
from click.testing import CliRunner
from jsonschema import Draft7Validator

from gangplan.cli import main
from tests.harness.cluster import start_cluster
from tests.harness.pulumi_cli import Stack
from tests.harness.stand_ins import VOLCANO_QUEUE
from tests.harness.upstream import KAI, VOLCANO
from tests.helm.running import contents
from tests.install.environments import Environment, run


def init(folder, *flags):
    return CliRunner().invoke(main, ["init", str(folder), *flags], catch_exceptions=False)


def requirements_of(project):
    return [line for line in (project / "requirements.txt").read_text().splitlines() if "gangplan" in line][1:]


@pytest.fixture(scope="module")
def project(installed, tmp_path_factory):
    """Written by the wheel's gangplan, with a venv made from its own requirements.txt."""
    folder = tmp_path_factory.mktemp("work") / "GPU Team"
    installed.run("gangplan", "init", folder)
    environment = Environment(folder / ".venv")
    environment.install("--no-index", *requirements_of(folder))
    return folder, environment


def test_it_asks_for_the_wheel_that_it_came_from(project, wheel):
    assert requirements_of(project[0]) == [f"gangplan @ {wheel.as_uri()}"]


def test_from_a_git_url_it_asks_for_that_commit(repository, tmp_path):
    environment = Environment(tmp_path / "venv")
    environment.install(f"git+{repository.as_uri()}")
    environment.run("gangplan", "init", tmp_path / "project")
    commit = run(["git", "rev-parse", "HEAD"], repository).strip()
    assert requirements_of(tmp_path / "project") == [f"gangplan @ git+{repository.as_uri()}@{commit}"]
    assert "2 passed" in environment.run("python", "-m", "pytest", folder=tmp_path / "project")


def test_of_unknown_origin_it_asks_for_a_file_and_never_an_index(wheel, tmp_path):
    environment = Environment(tmp_path / "venv")
    environment.install("--no-index", f"--find-links={wheel.parent}", "gangplan")
    environment.run("gangplan", "init", tmp_path / "project")
    assert requirements_of(tmp_path / "project") == [f"./{wheel.name}"]


@pytest.mark.parametrize("stack", ["dev", "prod"])
def test_each_stack_passes_a_strict_check_and_renders_its_snapshot(project, stack):
    folder, environment = project
    environment.run("gangplan", "check", "--strict", f"stacks/{stack}.yaml", folder=folder)
    rendered = environment.run("gangplan", "render", f"stacks/{stack}.yaml", folder=folder)
    assert rendered == (folder / "tests" / "snapshots" / f"{stack}.yaml").read_text()


def test_its_snapshot_test_passes_until_a_spec_changes(installed, tmp_path):
    init(tmp_path)
    assert "2 passed" in installed.run("python", "-m", "pytest", folder=tmp_path)
    base = tmp_path / "stacks" / "base.yaml"
    base.write_text(base.read_text().replace("weight: 3", "weight: 4"))
    with pytest.raises(AssertionError, match="2 snapshots failed"):
        installed.run("python", "-m", "pytest", folder=tmp_path)


@pytest.mark.cluster
def test_pulumi_up_creates_its_queues(project, tmp_path):
    with start_cluster(tmp_path, releases=VOLCANO[-1:]) as cluster:
        Stack(project[0], "dev", cluster.endpoint.write_kubeconfig(tmp_path / "kubeconfig", "local")).up()
        queues = cluster.api.list_objects(*VOLCANO_QUEUE)
    limits = {queue["metadata"]["name"]: queue["spec"].get("capability") for queue in queues}
    assert (limits["training"], limits["research"]) == ({"nvidia.com/gpu": "8"}, {"nvidia.com/gpu": "2"})


@pytest.mark.cluster
def test_the_starter_for_kai_passes_its_own_tests_and_deploys(installed, project, tmp_path):
    installed.run("gangplan", "init", "--kai", folder := tmp_path / "project")
    installed.run("gangplan", "check", "--strict", "stacks", folder=folder)
    assert "2 passed" in installed.run("python", "-m", "pytest", folder=folder)
    (folder / ".venv").symlink_to(project[0] / ".venv")
    with start_cluster(tmp_path, releases=KAI[-1:]) as cluster:
        Stack(folder, "dev", cluster.endpoint.write_kubeconfig(tmp_path / "kubeconfig", "local")).up()
        queues = cluster.api.list_objects("scheduling.run.ai/v2", "Queue")
    quotas = {queue["metadata"]["name"]: queue["spec"]["resources"]["gpu"]["quota"] for queue in queues}
    assert quotas == {"training": 6, "research": 1}


@pytest.mark.parametrize("flag", ["--volcano", "--kai"])
def test_each_spec_points_to_a_schema_that_accepts_it(tmp_path, flag):
    init(tmp_path, flag)
    for name in ("base", "dev", "prod"):
        text = (tmp_path / "stacks" / f"{name}.yaml").read_text()
        pointer = text.splitlines()[0].removeprefix("# yaml-language-server: $schema=")
        schema = json.loads((tmp_path / "stacks" / pointer).read_text())
        assert list(Draft7Validator(schema).iter_errors(yaml.safe_load(text))) == []


@pytest.mark.parametrize("name", ["README.md", "stacks"])
def test_it_writes_nothing_if_one_file_is_in_the_way(tmp_path, name):
    (tmp_path / name).write_text("mine")
    result = init(tmp_path)
    assert result.exit_code == 2
    assert f"already has {name}" in result.stderr
    assert contents(tmp_path) == {name: "mine"}


def test_other_files_in_the_folder_stay(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert init(tmp_path).exit_code == 0
    assert contents(tmp_path)["notes.txt"] == "mine"
