"""Charts on a real API server, behind Volcano's real webhook and behind a stand-in that needs no program."""

import random

import pytest

from tests.harness.cluster import start_cluster
from tests.harness.helm_cli import HELMS, Helm, HelmError
from tests.harness.queue_webhook import queue_webhook
from tests.harness.stand_ins import VOLCANO_QUEUE, create_builtin_queues
from tests.harness.volcano_webhook import volcano_webhook
from tests.harness.waiting import wait_until
from tests.helm.running import chart_of, render, write_spec
from tests.support import SPECS

pytestmark = pytest.mark.cluster

# Each child's name sorts before its parent's.
DEEP = {"e": "root", "d": "e", "c": "d", "c2": "d", "b": "c", "a": "b"}


@pytest.fixture(scope="module")
def bare_cluster(tmp_path_factory):
    with start_cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


@pytest.fixture(scope="module", params=[queue_webhook, volcano_webhook], ids=["stand-in", "volcano"])
def guarded_cluster(request, bare_cluster):
    with request.param(bare_cluster):
        yield bare_cluster


@pytest.fixture
def cluster(guarded_cluster):
    """As new: with no release, and only the built-in queues."""
    yield guarded_cluster
    api = guarded_cluster.api
    for kind in ("secrets", "configmaps"):
        api.request("DELETE", f"/api/v1/namespaces/default/{kind}")
    default = api.get(*VOLCANO_QUEUE, "default")
    api.patch(default, {"metadata": {"labels": None, "annotations": None}, "spec": {"parent": None}})
    create_builtin_queues(api)
    wait_until(lambda: delete_leaves(guarded_cluster), "the queues are gone")


@pytest.fixture(params=HELMS)
def helm(request, cluster, tmp_path):
    return Helm(request.param, tmp_path / "helm", cluster.endpoint.write_kubeconfig(tmp_path / "kubeconfig", "local"))


def delete_leaves(cluster):
    tree = tree_in(cluster)
    for name in tree.keys() - tree.values():
        cluster.api.delete(cluster.api.get(*VOLCANO_QUEUE, name))
    return not tree


def tree_in(cluster):
    parents = {
        each["metadata"]["name"]: each["spec"].get("parent") for each in cluster.api.list_objects(*VOLCANO_QUEUE)
    }
    return {name: parent for name, parent in parents.items() if name not in ("root", "default")}


def spec_of(tree, folder, more=""):
    queues = "".join(f"  {name}: {{parent: {parent}}}\n" for name, parent in tree.items())
    return write_spec(folder, f"queues:\n{queues}{more}")


def deploy(helm, tree, folder, *flags, more=""):
    helm.run("upgrade", "--install", "test", chart_of(spec_of(tree, folder, more), folder), *flags)


@pytest.mark.parametrize("name", HELMS)
@pytest.mark.parametrize("spec", sorted(SPECS.glob("*.yaml")), ids=lambda spec: spec.stem)
def test_helm_accepts_each_scenario_by_the_clusters_schemas(bare_cluster, name, spec, tmp_path):
    helm = Helm(name, tmp_path, bare_cluster.endpoint.write_kubeconfig(tmp_path / "kubeconfig", "local"))
    assert "STATUS: pending-install" in helm.run("install", "test", chart_of(spec, tmp_path), "--dry-run=server")


def test_a_plain_chart_of_the_same_queues_fails(helm, tmp_path):
    (tmp_path / "plain" / "templates").mkdir(parents=True)
    (tmp_path / "plain" / "Chart.yaml").write_text("{apiVersion: v2, name: plain, version: 1.0.0}")
    (tmp_path / "plain" / "templates" / "queues.yaml").write_text(render(spec_of(DEEP, tmp_path)).stdout)
    with pytest.raises(HelmError, match=r"denied the request: .*parent queue"):
        helm.run("install", "test", tmp_path / "plain")


def test_a_deep_tree_installs_and_is_reshaped_by_upgrades(helm, cluster, tmp_path):
    deploy(helm, DEEP, tmp_path)
    assert tree_in(cluster) == DEEP
    under_new_parents = {"e": "root", "d": "e", "c2": "d", "z": "root", "x": "z", "b": "x", "a": "b"}
    deploy(helm, under_new_parents, tmp_path)
    assert tree_in(cluster) == under_new_parents
    upside_down = under_new_parents | {"a": "root", "b": "a", "x": "b", "z": "x"}
    deploy(helm, upside_down, tmp_path)
    assert tree_in(cluster) == upside_down


def test_each_uninstall_removes_a_level_and_the_last_leaves_nothing(helm, cluster, tmp_path):
    deploy(helm, {"org": "root", "lab": "org", "gpu": "lab"}, tmp_path)
    runs = [(helm.attempt("uninstall", "test").returncode, sorted(tree_in(cluster))) for _ in range(3)]
    assert runs == [(1, ["lab", "org"]), (1, ["org"]), (0, [])]
    assert [cluster.api.list_objects("v1", kind, "default") for kind in ("ConfigMap", "Secret")] == [[], []]


def test_protected_queues_outlive_an_upgrade_that_drops_them_and_an_uninstall(helm, cluster, tmp_path):
    tree = {"org": "root", "lab": "org", "ops": "org"}
    deploy(helm, tree, tmp_path, more="protect: true")
    deploy(helm, {"org": "root", "lab": "org"}, tmp_path, more="protect: true")
    helm.run("uninstall", "test")
    assert tree_in(cluster) == tree


def test_the_default_queue_is_changed_only_when_asked_and_is_never_deleted(helm, cluster, tmp_path):
    tree, default = {"org": "root", "lab": "org"}, "  default: {parent: org, weight: 3}"
    with pytest.raises(HelmError, match="cannot be imported"):
        deploy(helm, tree, tmp_path, more=default)
    assert tree_in(cluster) == {}
    flags = ["--take-ownership", *(["--force-conflicts"] if helm.name == "helm4" else [])]
    deploy(helm, tree, tmp_path, *flags, more=default)
    helm.run("uninstall", "test")
    assert cluster.api.get(*VOLCANO_QUEUE, "default")["spec"].items() >= {"parent": "org", "weight": 3}.items()
    assert tree_in(cluster) == {"org": "root"}


def test_a_chart_just_within_the_size_limit_installs(helm, cluster, tmp_path):
    text = "x" + random.Random(0).randbytes(300_000).hex()
    notes = f"extraObjects: {{notes: {{apiVersion: v1, kind: ConfigMap, data: {{a: {text}}}}}}}"
    deploy(helm, {"org": "root"}, tmp_path, more=notes)
    (release,) = cluster.api.list_objects("v1", "Secret", "default")
    assert len(release["data"]["release"]) * 3 / 4 > 0.9 * 2**20
