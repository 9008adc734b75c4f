"""`--live`, through a real kubectl and a real API server."""

import json
import os
from dataclasses import replace
from pathlib import Path

import pytest
import yaml

from tests.check.conftest import _in_an_empty_folder  # noqa: F401 (pytest finds fixtures by name)
from tests.check.running import run
from tests.diff.comparing import edited, save, volcano_spec
from tests.dump_objects import VOLCANO
from tests.harness import tools
from tests.harness.cluster import start_cluster
from tests.harness.stand_ins import fake_node
from tests.harness.upstream import NEWEST
from tests.queue_objects import GPU, manifest

pytestmark = pytest.mark.cluster

RBAC = "rbac.authorization.k8s.io/v1"
PRIVATE = "not-for-gangplan"
SPEC = volcano_spec(queues={"speech": {"deserved": {GPU: 8}, "limit": {GPU: 8}}})
SPEC["volcano"]["scheduler"] = {}


def gang(name, queue, gpus, on=None):
    """Of one pod, as its author would write it."""
    group, pod = VOLCANO.job(name, on, queue=queue, gpu=gpus, metadata={"namespace": "team"})
    pod["spec"]["containers"][0] |= {"image": "trainer", "resources": {"limits": {GPU: str(gpus)}}}
    for each in (group, pod):
        del each["status"], each["metadata"]["uid"], each["metadata"]["creationTimestamp"]
    return [group, pod]


def reader(role, binding, *resources):
    """Of the account `member`."""
    here = {"namespace": "team"} if role == "Role" else {}
    rules = [{"apiGroups": ["*"], "resources": resources, "verbs": ["get", "list"]}]
    subjects = [{"kind": "ServiceAccount", "name": "member", "namespace": "team"}]
    return [
        manifest(RBAC, role, "reader", here, rules=rules),
        manifest(RBAC, binding, "reader", here, roleRef={"kind": role, "name": "reader"}, subjects=subjects),
    ]


@pytest.fixture(scope="module")
def busy(tmp_path_factory):
    """Of 16 GPUs, `earlier` holds the 8 that its queue may have, and `later` waits."""
    folder = tmp_path_factory.mktemp("live")
    objects = [
        *yaml.safe_load_all(run("render", save(folder / "spec.yaml", SPEC)).stdout),
        *gang("earlier", "speech", 8, on="n0"),
        *gang("later", "speech", 4),
        manifest("v1", "ConfigMap", PRIVATE, {"namespace": "volcano-system"}, data={"key": PRIVATE}),
        manifest("v1", "Secret", PRIVATE, {"namespace": "volcano-system"}, stringData={"key": PRIVATE}),
        manifest("v1", "ServiceAccount", "member", {"namespace": "team"}),
        *reader("Role", "RoleBinding", "pods", "podgroups"),
        *reader("ClusterRole", "ClusterRoleBinding", "queues", "nodes"),
    ]
    with start_cluster(folder, NEWEST[:1]) as cluster:
        cluster.create_namespaces(objects)
        for name in ("n0", "n1"):
            cluster.api.create(fake_node(name, {}, {"cpu": "64", "memory": "1Ti", GPU: "8"}))
        for each in objects:
            cluster.api.apply(each)
        yield cluster


@pytest.fixture
def calls(busy, monkeypatch, tmp_path):
    """Points kubectl at the cluster, and gives the arguments of each call so far."""
    log, wrapper = tmp_path / "calls", tmp_path / "bin" / "kubectl"
    wrapper.parent.mkdir()
    wrapper.write_text(f'#!/bin/sh\necho "$*" >> "{log}"\nexec "{tools.require("kubectl")}" "$@"\n')
    wrapper.chmod(0o755)
    monkeypatch.setenv("PATH", str(wrapper.parent), prepend=os.pathsep)
    monkeypatch.setenv("KUBECONFIG", str(busy.endpoint.write_kubeconfig(tmp_path / "kubeconfig", "one", "two")))
    monkeypatch.setenv("KUBECACHEDIR", str(tmp_path / "cache"))
    return lambda: [line.split() for line in log.read_text().splitlines()]


def answer(*arguments):
    result = run(*arguments, "--live", "--format=json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_it_only_reads_and_lists_neither_secrets_nor_config_maps(calls):
    result = run("import", "--live", "--context=two")
    assert yaml.safe_load(result.stdout)["queues"]["speech"]["limit"] == {GPU: 8}
    assert "managedBy" not in result.stdout  # so the scheduler's account, role and Service were found
    assert PRIVATE not in result.output
    assert {tuple(each[:2]) for each in calls()} == {("--context=two", "api-resources"), ("--context=two", "get")}
    assert not [each for each in calls() if "secrets" in each or PRIVATE in each]
    (config_maps,) = (each for each in calls() if "configmaps" in each)
    assert "volcano-scheduler-configmap" in config_maps[config_maps.index("--") :]


def test_why_answers_for_the_cluster_and_for_a_job_that_is_not_submitted(calls):
    job = save("job.yaml", [*gang("new", "default", 8), *gang("earlier", "speech", 8)])
    found = {each["name"]: each for each in answer("why", job)["workloads"]}
    assert (found["later"]["cause"], found["later"]["holders"][0]["name"]) == ("queue-limit", "earlier")
    assert "earlier" not in found  # it is submitted already, and runs
    assert found["new"]["message"].startswith("would start now")


def test_a_spec_is_compared_with_the_cluster_but_for_its_secrets(calls):
    secret = manifest("v1", "Secret", PRIVATE, {"namespace": "volcano-system"})
    spec = edited(SPEC, ("queues", "speech", "limit", GPU), 12) | {"extraObjects": {"secret": secret}}
    found = answer("diff", save("spec.yaml", spec))
    assert [each["summary"] for each in found["changes"]] == ["speech: GPU limit 8 → 12"]
    assert [(each["name"], each["effect"]) for each in found["affected"]] == [("later", "can-start")]
    assert [each["why"] for each in found["unchecked"]] == ["gangplan reads no Secrets"]
    assert not [each for each in calls() if "secrets" in each]


def test_between_two_specs_it_is_the_running_cluster(calls):
    cut = edited(SPEC, ("queues", "speech"), {"deserved": {GPU: 2}, "limit": {GPU: 2}})
    found = answer("diff", save("old.yaml", SPEC), save("new.yaml", cut))
    assert {("earlier", "over-limit"), ("later", "never-starts")} <= {
        (e["name"], e["effect"]) for e in found["affected"]
    }


def test_a_kind_without_a_crd_is_named(calls):
    result = run("check", save("job.yaml", manifest("kubeflow.org/v1", "PyTorchJob", "new")), "--live")
    assert "not read: PyTorchJob: the cluster has no CRD for this in kubeflow.org" in result.stdout
    assert "Queue (3)" in result.stdout


def test_a_member_of_one_namespace_gets_a_partial_answer(busy, calls):
    request = {"apiVersion": "authentication.k8s.io/v1", "kind": "TokenRequest", "spec": {}}
    token = busy.api.request("POST", "/api/v1/namespaces/team/serviceaccounts/member/token", request)["status"]["token"]
    file = replace(busy.endpoint, token=token).write_kubeconfig(Path("kubeconfig"), "one")
    file.write_text(json.dumps(edited(json.loads(file.read_text()), ("contexts", 0, "context", "namespace"), "team")))
    found = answer("why")
    lacks = {each["kind"]: each["why"] for each in found["unchecked"]}
    assert lacks["Pod"] == "you may list these only in your own namespace"
    assert lacks["PriorityClass"] == "you may not read these in the cluster"
    assert [each["name"] for each in found["workloads"]] == ["later"]


def test_kubectls_own_complaint_is_passed_on(busy, calls):
    assert 'context "three" does not exist' in run("explain", "--live", "--context=three").stderr
    replace(busy.endpoint, token="expired").write_kubeconfig(Path("kubeconfig"), "one")
    result = run("explain", "--live")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "You must be logged in" in result.stderr
