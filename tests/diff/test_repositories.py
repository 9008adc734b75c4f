"""Folders as people keep them: several clusters, overlays, templates and charts' values."""

import json
from pathlib import Path

import pytest

from tests.check.running import run
from tests.diff.comparing import manifest, queue, save
from tests.diff.test_base import commit, link, said

UNKNOWN = "differs in a part whose effect gangplan does not know"


def flux(replicas):
    chart = {"spec": {"chart": "volcano", "version": "1.15.1"}}
    spec = {"chart": chart, "values": {"custom": {"scheduler_replicas": replicas}}}
    return manifest("helm.toolkit.fluxcd.io/v2", "HelmRelease", "volcano", spec=spec)


def argo(replicas):
    source = {
        "chart": "volcano",
        "targetRevision": "1.15.1",
        "helm": {"values": f"custom:\n  scheduler_replicas: {replicas}\n"},
    }
    return manifest("argoproj.io/v1alpha1", "Application", "volcano", spec={"source": source})


def found(old, new):
    for side, files in (("old", old), ("new", new)):
        for name, content in files.items():
            save(f"{side}/{name}", content)
    result = run("diff", "old", "new", "--format=json")
    assert result.exit_code == 0, result.stderr
    return [(each.get("cluster"), each["summary"]) for each in json.loads(result.stdout)["changes"]]


def test_each_cluster_is_compared_with_its_own():
    def clusters(**weights):
        return {f"clusters/{name}/queues.yaml": queue(weight=weight) for name, weight in weights.items()}

    assert found(clusters(east=2, west=3), clusters(east=2, west=4, north=2)) == [
        ("clusters/north", "research: added"),
        ("clusters/west", "research: weight 3 → 4"),
    ]


def test_an_edit_that_makes_two_clusters_of_one_is_shown():
    old = {"dev.yaml": queue(), "prod.yaml": queue()}
    assert (None, "research: weight 1 → 2") in found(old, old | {"prod.yaml": queue(weight=2)})


@pytest.mark.parametrize("holder", [flux, argo])
def test_values_in_another_object_are_compared(holder):
    assert (None, "custom scheduler_replicas 2 → 3") in found({"a.yaml": holder(2)}, {"a.yaml": holder(3)})


def test_a_placeholder_is_compared_as_text():
    old, new = ({"a.yaml": queue(parent=name)} for name in ("$TEAM", "$GROUP"))
    assert found(old, new) == [(None, "research: parent $TEAM → $GROUP")]


@pytest.mark.parametrize("path", ["repo", "repo/prod"])
def test_an_overlay_changes_with_its_patch_and_with_its_base(path):
    overlay = {"resources": ["../base"], "patches": [{"path": "patch.yaml"}]}
    base = {"base/kustomization.yaml": {"resources": ["queue.yaml"]}, "base/queue.yaml": queue()}
    commit(base | {"prod/kustomization.yaml": overlay, "prod/patch.yaml": queue(weight=2)})
    assert said("HEAD", path) == []
    save("repo/base/queue.yaml", queue(priority=1))
    assert len(said("HEAD", path)) == 1
    save("repo/prod/patch.yaml", queue(weight=3))
    assert f"repo/prod/patch.yaml: {UNKNOWN}" in said("HEAD", path)


def test_a_linked_folder_is_named():
    link("repo/manifests/more", "../shared")
    commit({"manifests/a.yaml": queue("a"), "shared/b.yaml": queue("b")})
    assert said("HEAD", "repo/manifests") == [
        "Links to folders are not followed; compare these by name: repo/manifests/more."
    ]
    assert said("HEAD", "repo") == []


def test_a_typed_list_in_json_is_read_in_full():
    for side, weight in (("old", 2), ("new", 3)):
        items = [{"metadata": {"name": "a"}, "spec": {"weight": weight}}]
        Path(side).mkdir()
        typed = {"apiVersion": "scheduling.volcano.sh/v1beta1", "kind": "QueueList", "items": items}
        Path(side, "queues.json").write_text(json.dumps(typed))
    assert found({}, {}) == [(None, "a: weight 2 → 3")]
