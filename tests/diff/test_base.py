"""`diff --base` takes the right base, or says why it cannot."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.check.running import run
from tests.diff.comparing import edited, queue, save, spec_named, volcano_spec

RAY = spec_named("ray-on-volcano")
NODE = {"apiVersion": "v1", "kind": "Node", "metadata": {"name": "n1"}}


def git(*arguments, folder="repo"):
    settings = ["user.name=Test", "user.email=test@example.com", "commit.gpgsign=false", "protocol.file.allow=always"]
    options = [word for each in settings for word in ("-c", each)]
    subprocess.run(["git", *options, *arguments], cwd=folder, check=True, capture_output=True)


def commit(files, folder="repo"):
    for name, content in files.items():
        save(f"{folder}/{name}", content)
    for arguments in (["init"], ["add", "."], ["commit", "--message=Change"]):
        git(*arguments, folder=folder)


def weighted(weight):
    return volcano_spec(queues={"a": {"weight": weight}})


def link(name, target):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).unlink(missing_ok=True)
    Path(name).symlink_to(target)


def said(ref, path):
    found = since(ref, path)
    return [change["summary"] for change in found["changes"]] + found["notes"]


def refusal(ref, path):
    result = run("diff", path, "--base", ref)
    assert (result.exit_code, result.stdout) == (2, "")
    return result.stderr


def since(ref, path):
    result = run("diff", path, "--base", ref, "--format=json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def objects(report):
    return {change["object"]: change["action"] for change in report["changes"]}


@pytest.mark.parametrize("folder", [".", "repo", "repo/stacks/ray"])
def test_base_reads_all_that_a_spec_pulls_in_from_any_folder(folder, tmp_path, monkeypatch):
    manifest = RAY["ray"]["trainer"]["manifest"]
    base = volcano_spec(kuberay=RAY["kuberay"], nodes="../inventory/nodes", queues={"a": {}})
    prod = {"extends": "../shared/base.yaml", "ray": {"trainer": {"queue": "a", "manifest": "ray/trainer.yaml"}}}
    commit(
        {
            "shared/base.yaml": base,
            "inventory/nodes": NODE,
            "stacks/prod.yaml": prod,
            "stacks/ray/trainer.yaml": manifest,
        }
    )
    save("repo/shared/base.yaml", edited(base, ("queues", "a", "weight"), 2))
    save("repo/inventory/nodes", edited(NODE, ("metadata", "labels"), {"zone": "b"}))
    save("repo/stacks/ray/trainer.yaml", edited(manifest, ("metadata", "labels"), {"team": "ml"}))
    monkeypatch.chdir(folder)
    spec = (tmp_path / "repo/stacks/prod.yaml").relative_to(Path.cwd()) if "ray" not in folder else "../prod.yaml"
    found = since("HEAD", spec)
    assert objects(found) == {"Nodes": "changed", "Queue/a": "changed", "RayCluster/trainer": "changed"}
    assert found["notes"] == []


def test_base_follows_a_link_and_reads_a_folder():
    save("repo/real/a.yaml", queue("a"))
    Path("repo/manifests").mkdir()
    Path("repo/manifests/a.yaml").symlink_to("../real/a.yaml")
    commit({"manifests/with space/b.yaml": queue("b")})
    save("repo/real/a.yaml", queue("a", weight=2))
    Path("repo/manifests/with space/b.yaml").unlink()
    assert objects(since("HEAD", "repo/manifests")) == {"Queue/a": "changed", "Queue/b": "removed"}


def test_a_spec_that_is_new_is_all_additions():
    commit({"other.yaml": queue()})
    found = since("HEAD", save("repo/new/prod.yaml", RAY))
    assert set(objects(found).values()) == {"added"}
    assert found["notes"] == ["repo/new/prod.yaml is new: it did not exist at HEAD."]


@pytest.mark.parametrize("broken", [{"extends": "gone.yaml"}, volcano_spec(queues={"a": {"limt": {}}})])
def test_errors_on_the_old_side_do_not_stop_it(broken):
    commit({"prod.yaml": broken})
    found = since("HEAD", save("repo/prod.yaml", volcano_spec(queues={"a": {}, "b": {}})))
    assert objects(found)["Queue/b"] == "added"
    assert [each["file"] for each in found["findings"]["mended"]] == ["repo/prod.yaml"]
    assert "old side has errors" in found["notes"][0]


@pytest.mark.parametrize("ref", ["no-such-branch", "--output=written"])
def test_an_unknown_ref_is_named(ref):
    commit({"prod.yaml": RAY})
    result = run("diff", "repo/prod.yaml", f"--base={ref}")
    assert (result.exit_code, f"{ref} is not a commit" in result.stderr) == (2, True)


def test_a_ref_is_that_of_the_repository_that_the_user_is_in(monkeypatch):
    commit({"base.yaml": weighted(2)}, "library")
    commit({"prod.yaml": {"extends": "sub/base.yaml"}})
    git("submodule", "add", "../library", "sub")
    commit({})
    commit({"base.yaml": weighted(3)}, "repo/sub")
    save("repo/sub/base.yaml", weighted(4))
    monkeypatch.chdir("repo")
    for path in ("prod.yaml", "sub/base.yaml", "sub", "."):
        assert said("HEAD", path) == ["a: weight 2 → 4"]
    monkeypatch.chdir("sub")
    assert said("HEAD", "base.yaml") == ["a: weight 3 → 4"]


def test_a_submodule_that_lacks_its_commit_is_an_error():
    commit({"base.yaml": weighted(2)}, "repo/sub")
    save("repo/prod.yaml", {"extends": "sub/base.yaml"})
    git("init")
    git("add", "prod.yaml")
    git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},sub")
    git("commit", "--message=Change")
    assert "111111111111 of the submodule repo/sub" in refusal("HEAD", "repo/prod.yaml")


@pytest.mark.parametrize("path", ["repo/current/spec.yaml", "repo/current", "repo/file.yaml", "repo/overlay.yaml"])
def test_a_link_leads_where_it_led_at_the_base(path):
    link("repo/current", "blue")
    link("repo/file.yaml", Path("repo/current/spec.yaml").absolute())
    overlay = {"extends": "current/spec.yaml"}
    commit({"blue/spec.yaml": weighted(2), "green/spec.yaml": weighted(3), "overlay.yaml": overlay})
    link("repo/current", "green")
    assert said("HEAD", path) == ["a: weight 2 → 3"]


def test_a_link_without_a_past_is_followed():
    commit({"stacks/prod.yaml": {"extends": "../base.yaml"}, "base.yaml": weighted(2)})
    save("repo/base.yaml", weighted(3))
    link("outside", "repo/stacks")
    link("repo/inside", "stacks")
    assert said("HEAD", "outside/prod.yaml") == ["a: weight 2 → 3"]
    assert said("HEAD", "repo/inside/prod.yaml") == [
        "a: weight 2 → 3",
        "The link repo/inside is new since HEAD, so it is followed as it is now.",
    ]


@pytest.mark.parametrize("is_committed", [False, True])
def test_a_renamed_spec_is_compared_with_its_former_self(is_committed):
    commit({"old/a.yaml": {"extends": "base.yaml", "protect": False}, "old/base.yaml": weighted(2)})
    git("tag", "before")
    Path("repo/old").rename("repo/new")
    save("repo/new/base.yaml", weighted(3))
    assert said("before", "repo/new") == ["a: weight 2 → 3", "repo/new is taken to be repo/old of before, renamed."]
    Path("repo/new/a.yaml").rename("repo/new/b.yaml")
    if is_committed:
        commit({})
    assert said("before", "repo/new/b.yaml") == [
        "a: weight 2 → 3",
        "repo/new/b.yaml is taken to be repo/old/a.yaml of before, renamed.",
    ]


def test_a_rename_that_could_be_either_of_two_is_an_error():
    commit({"a.yaml": weighted(2), "b.yaml": weighted(3)})
    git("rm", "a.yaml", "b.yaml")
    assert "repo/a.yaml and repo/b.yaml are like it" in refusal("HEAD", save("repo/c.yaml", weighted(4)))


@pytest.mark.parametrize(
    "variables",
    [{"GIT_DIR": ".git"}, {"GIT_DIR": "../.git"}, {"GIT_DIR": "../.git", "GIT_WORK_TREE": "."}, {"GIT_WORK_TREE": "."}],
)
def test_the_variables_of_a_hook_do_not_mislead_it(variables, monkeypatch):
    commit({"stacks/prod.yaml": weighted(2), "prod.yaml": weighted(9)})
    save("repo/stacks/prod.yaml", weighted(3))
    monkeypatch.chdir("repo/stacks")
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert said("HEAD", "prod.yaml") == ["a: weight 2 → 3"]


def test_a_work_tree_may_have_its_repository_elsewhere(monkeypatch):
    commit({"prod.yaml": weighted(2)})
    monkeypatch.setenv("GIT_DIR", str(Path("repo/.git").rename("elsewhere")))
    monkeypatch.setenv("GIT_WORK_TREE", "repo")
    assert said("HEAD", save("repo/prod.yaml", weighted(3))) == ["a: weight 2 → 3"]


def test_a_linked_worktree_has_its_own_head_and_a_shallow_clone_no_parent():
    commit({"prod.yaml": weighted(2)})
    git("worktree", "add", "../linked")
    commit({"prod.yaml": weighted(3)})
    git("clone", "--depth=1", Path("repo").absolute().as_uri(), "../shallow")
    assert said("HEAD", save("linked/prod.yaml", weighted(4))) == ["a: weight 2 → 4"]
    assert "fetch it first" in refusal("HEAD^", "shallow/prod.yaml")


def test_an_ambiguous_ref_is_an_error():
    commit({"prod.yaml": weighted(2)})
    git("config", "core.warnAmbiguousRefs", "false")
    git("tag", "release")
    commit({"prod.yaml": weighted(3)})
    git("branch", "release")
    assert "release is ambiguous" in refusal("release", "repo/prod.yaml")
    assert said("refs/tags/release", "repo/prod.yaml") == ["a: weight 2 → 3"]


def test_of_the_files_that_git_does_not_hold_only_nodes_are_taken_as_they_are():
    commit({"a.yaml": {"extends": "local.yaml"}, "b.yaml": weighted(2) | {"nodes": "nodes.yaml"}})
    save("repo/local.yaml", weighted(2))
    save("repo/nodes.yaml", NODE)
    assert "the base needs repo/local.yaml" in refusal("HEAD", "repo/a.yaml")
    assert said("HEAD", "repo/b.yaml") == ["repo/nodes.yaml is not in git, so both sides have it as it is now."]
    Path("repo/.gitignore").write_text("local.yaml")
    assert "git ignores repo/local.yaml" in refusal("HEAD", "repo/local.yaml")


def test_a_file_outside_the_repository_is_named():
    save("shared.yaml", weighted(2))
    commit({"prod.yaml": {"extends": "../shared.yaml"}})
    assert said("HEAD", "repo/prod.yaml") == [
        "shared.yaml is outside the repository, so both sides have it as it is now."
    ]


def test_an_absolute_path_to_a_file_that_has_changed_is_an_error():
    commit({"prod.yaml": {"extends": str(Path("repo/base.yaml").absolute())}, "base.yaml": weighted(2)})
    assert said("HEAD", "repo/prod.yaml") == []
    save("repo/base.yaml", weighted(3))
    assert "name it by a relative path" in refusal("HEAD", "repo/prod.yaml")
