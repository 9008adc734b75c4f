"""Arguments, exit status, git refs and bad input."""

import json
import subprocess
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from tests.check.running import run
from tests.diff.comparing import GPU, diff, edited, queue, rendered, save, spec_named, volcano_spec

RAY = spec_named("ray-on-volcano")


def git(*arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    subprocess.run(["git", *identity, *arguments], cwd="repo", check=True, capture_output=True)


def commit(files):
    for name, content in files.items():
        save(f"repo/{name}", content)
    git("init")
    git("add", ".")
    git("commit", "--message=Change")


def since(ref, path):
    result = run("diff", path, "--base", ref, "--format=json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def objects(report):
    return {change["object"]: change["action"] for change in report["changes"]}


@pytest.mark.parametrize(
    ("new", "statuses"),
    [
        (queue(), (0, 0, 0)),
        (queue(weight=2), (0, 1, 0)),
        (queue("other"), (0, 1, 1)),
        (queue(parent="research"), (0, 1, 0)),
    ],
)
def test_only_a_flag_makes_a_change_fail(new, statuses):
    flags = ([], ["--fail-on=change"], ["--fail-on=disruptive"])
    assert tuple(diff(queue(), new, *each).exit_code for each in flags) == statuses


def test_text_puts_the_disruptive_changes_first():
    old, new = [queue("a", capability={GPU: 32}), queue("b")], [queue("a", capability={GPU: 16})]
    assert diff(old, new).stdout == (
        "Disruptive\n  - Queue b: removed\n\nChanges\n  ~ Queue a: GPU limit 32 → 16\n\n2 changes, 1 disruptive\n"
    )


@pytest.mark.parametrize(
    "arguments",
    [
        ["a.yaml"],
        ["a.yaml"] * 3,
        ["a.yaml", "a.yaml", "--base=HEAD"],
        ["-", "-"],
        ["-", "--base=HEAD"],
        ["a.yaml", "--base=HEAD"],
        ["empty.yaml", "empty.yaml"],
    ],
)
def test_what_cannot_be_compared_is_refused(arguments, tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    save("a.yaml", queue())
    save("empty.yaml", [])
    result = run("diff", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")


def test_a_new_side_that_cannot_be_compiled_gives_its_errors_and_no_changes():
    result = diff(RAY, edited(RAY, ("queues", "queue2", "limt"), {}))
    assert (result.exit_code, result.stdout) == (1, "")
    assert "limt" in result.stderr


@pytest.mark.parametrize("folder", [".", "repo", "repo/stacks/ray"])
def test_base_reads_all_that_a_spec_pulls_in_from_any_folder(folder, tmp_path, monkeypatch):
    manifest = RAY["ray"]["trainer"]["manifest"]
    node = {"apiVersion": "v1", "kind": "Node", "metadata": {"name": "n1"}}
    base = volcano_spec(kuberay=RAY["kuberay"], nodes="../inventory/nodes", queues={"a": {}})
    prod = {"extends": "../shared/base.yaml", "ray": {"trainer": {"queue": "a", "manifest": "ray/trainer.yaml"}}}
    commit(
        {
            "shared/base.yaml": base,
            "inventory/nodes": node,
            "stacks/prod.yaml": prod,
            "stacks/ray/trainer.yaml": manifest,
        }
    )
    save("repo/shared/base.yaml", edited(base, ("queues", "a", "weight"), 2))
    save("repo/inventory/nodes", edited(node, ("metadata", "labels"), {"zone": "b"}))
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
    assert set(objects(since("HEAD", save("repo/new/prod.yaml", RAY))).values()) == {"added"}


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


def paths_in(tree, path=()):
    children = tree.items() if isinstance(tree, dict) else enumerate(tree) if isinstance(tree, list) else ()
    return [each for key, child in children for each in [(*path, key), *paths_in(child, (*path, key))]]


@settings(
    max_examples=30, deadline=None, phases=[Phase.generate], derandomize=True, suppress_health_check=list(HealthCheck)
)
@given(
    st.data(),
    st.sampled_from(["ray-on-volcano", "ray-on-kai"]),
    st.sampled_from([[], {}, "x", -1, 1.5, True, [[]], [{}], {"a": {}}]),
)
def test_no_mistyped_manifest_raises(data, name, junk):
    sound = rendered(spec_named(name))
    broken = edited(sound, data.draw(st.sampled_from(paths_in(sound))), junk)
    assert diff(sound, broken).exit_code == diff(broken, spec_named(name), "--format=markdown").exit_code == 0
