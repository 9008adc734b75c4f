"""A role's part of a GPU, and what that needs of the nodes and of the installation."""

import pytest

import gangplan
from gangplan.analysis.verdicts import verdicts
from gangplan.plan import plan_value
from tests.compiler.helpers import GPU, compiled

MEMORY = "nvidia.com/gpu.memory"
TEMPLATE = {"metadata": {"labels": {"app": "a"}}, "spec": {"containers": [{"name": "main", "image": "server"}]}}
SERVER = {
    "apiVersion": "apps/v1",
    "kind": "Deployment",
    "spec": {"replicas": 3, "selector": {"matchLabels": {"app": "a"}}, "template": TEMPLATE},
}
L4 = {"count": 1, "labels": {MEMORY: "23034"}, "allocatable": {GPU: 2}}


def sharing(share, node=L4, queue=None, **kai):
    return {
        "kai": {"version": "v0.17.0", "gpuSharing": True} | kai,
        "nodes": {"l4": node},
        "queues": {"team": queue or {}},
        "workloads": {"a": {"queue": "team", "manifest": SERVER, "groups": {"a": share}}},
    }


def found(spec):
    return [(each.rule, each.severity.value) for each in gangplan.check(spec)]


@pytest.mark.parametrize(
    ("share", "annotations"),
    [
        ({"gpuFraction": 0.25}, {"gpu-fraction": "0.25"}),
        ({"gpuMemory": "10Gi", "gpuDevices": 2}, {"gpu-memory": "10240", "gpu-fraction-num-devices": "2"}),
        ({"gpuMemory": "1G", "gpuContainer": "main"}, {"gpu-memory": "954", "gpu-fraction-container-name": "main"}),
    ],
)
def test_a_share_becomes_annotations_on_the_pods(share, annotations):
    assert found(sharing(share)) == []
    assert (
        compiled(**sharing(share))["Deployment/default/a"]["spec"]["template"]["metadata"]["annotations"] == annotations
    )


@pytest.mark.parametrize(
    "share",
    [
        {"gpuFraction": 1},
        {"gpuFraction": 0},
        {"gpuMemory": 2000},
        {"gpuDevices": 2},
        {"gpuFraction": 0.5, "gpuMemory": "1Gi"},
    ],
    ids=str,
)
def test_what_is_no_share_is_refused(share):
    assert found(sharing(share)) == [("invalid-value", "error")]


def test_a_container_that_is_not_there_is_refused():
    assert found(sharing({"gpuFraction": 0.5, "gpuContainer": "mian"})) == [("gpu-share-refused", "error")]


def test_volcano_takes_no_share():
    spec = sharing({"gpuFraction": 0.5}) | {"kai": None, "volcano": {"version": "v1.15.1"}}
    assert ("unsupported-key", "error") in found(spec)


@pytest.mark.parametrize(
    ("share", "node", "severity"),
    [
        ({"gpuMemory": "23001Mi"}, L4, "error"),
        ({"gpuFraction": 0.5, "gpuDevices": 3}, L4, "error"),
        ({"gpuMemory": "1Gi"}, L4 | {"labels": {}}, "warning"),
        (
            {"gpuFraction": 0.5},
            L4 | {"labels": {"nvidia.com/mig.strategy": "single", "node-role.kubernetes.io/mig-enabled": "true"}},
            "error",
        ),
    ],
)
def test_a_share_must_fit_some_node(share, node, severity):
    plan = plan_value(sharing(share, node))
    assert found(plan.spec) == [("gpu-share-fits-no-node", severity)]
    assert [each.answer for each in verdicts(plan.cluster).values()] == ["never" if severity == "error" else "unknown"]


def test_only_the_nodes_of_its_pool_count():
    spec = sharing({"gpuMemory": "40Gi"}, pools={"big": {}})
    spec["nodes"]["h100"] = L4 | {"labels": {MEMORY: "81559", "kai.scheduler/node-pool": "big"}}
    assert found(spec) == [("gpu-share-fits-no-node", "error")]
    assert found(spec | {"queues": {"team": {"pool": "big"}}}) == []


def test_each_device_counts_against_the_queue():
    def with_devices(count):
        return found(sharing({"gpuFraction": 0.75, "gpuDevices": count}, queue={"limit": {GPU: 1}}))

    assert (with_devices(1), [severity for _, severity in with_devices(2)]) == ([], ["error"])


@pytest.mark.parametrize(
    ("said", "findings", "value"),
    [(True, [], True), (None, [("manual-step", "info")], True), (False, [("gpu-sharing-off", "error")], False)],
)
def test_the_installation_must_allow_it(said, findings, value):
    spec = sharing({"gpuFraction": 0.5}, gpuSharing=said)
    assert found(spec) == findings
    assert plan_value(spec).compiled.chart_values == {"global": {"gpuSharing": value}}


def test_an_autoscaler_needs_to_be_shown_the_shares():
    values = plan_value(sharing({"gpuFraction": 0.5}, L4 | {"max": 4})).compiled.chart_values
    assert values == {"global": {"clusterAutoscaling": True, "gpuSharing": True}}
