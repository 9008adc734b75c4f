"""Volcano's and KubeRay's own programs agree with the findings on less common settings, and the fixes work."""

import pytest

from tests.conformance.deploying import prepare
from tests.conformance.workloads import GPU, gang, pool, ray_cluster
from tests.harness.waiting import wait_until
from tests.workload_objects import findings_on

pytestmark = pytest.mark.cluster

VOLCANO = {"volcano": {"version": "v1.15.1", "scheduler": {}}}


def rules_of(plan):
    return {finding.rule for finding in plan.findings}


def policy(*plugins, actions):
    return {"policies": {"default": {"actions": actions, "tiers": [[*plugins, "predicates"]]}}}


@pytest.mark.parametrize(
    ("voters", "restarts"),
    [(["priority", "gang", "conformance"], True), (["conformance", "priority", "gang"], False)],
    ids=["conformance-last", "conformance-first"],
)
def test_a_third_voter_evicts_what_the_first_two_spare(volcano, voters, restarts):
    """priority offers only the low gang's pods, and gang only the spare pod of the elastic one."""
    classes = {"priorityClasses": {"low": {"value": 10}, "high": {"value": 20}}}
    cluster = {"nodes": {"r1": pool(1)}, "queues": {"a": {}}}
    plan = prepare(volcano, VOLCANO | cluster | classes | policy(*voters, actions="allocate, preempt"))
    volcano.apply(gang("run-whole", "a", 2, {GPU: 2}, priority="low"))
    volcano.apply(gang("run-elastic", "a", 2, {GPU: 2}, least=1, priority="high"))
    volcano.wait_until_bound("run", 4)
    volcano.settle()

    volcano.apply(gang("urgent", "a", 1, {GPU: 2}, priority="high"))
    volcano.settle()

    assert ("eviction-vote-restarts" in rules_of(plan)) is restarts
    assert (len(volcano.pods("run")) < 4) is restarts


@pytest.mark.parametrize("is_mended", [False, True])
def test_the_default_queue_runs_nowhere_until_it_has_a_node_group(volcano, is_mended):
    grouped = {"nodeGroups": {"required": ["h100"]}}
    queues = {"vision": grouped} | ({"default": grouped} if is_mended else {})
    nodes = {"h100": pool(1, {"volcano.sh/nodegroup-name": "h100"})}
    plan = prepare(volcano, VOLCANO | {"nodes": nodes, "queues": queues})

    volcano.apply(gang("job", "default", 1, {GPU: 1}))
    volcano.settle()

    assert ("default-queue-stranded" not in rules_of(plan)) is is_mended
    assert bool(volcano.nodes_of("job")) is is_mended


@pytest.mark.parametrize("has_plugin", [False, True])
def test_a_bare_device_key_binds_only_through_the_plugin(volcano, has_plugin):
    metadata = {"name": "gpus", "namespace": "default"}
    quota = {"apiVersion": "v1", "kind": "ResourceQuota", "metadata": metadata, "spec": {"hard": {GPU: "2"}}}
    plugins = policy("gang", *["resourcequota"] * has_plugin, actions="enqueue, allocate")
    plan = prepare(volcano, VOLCANO | plugins | {"nodes": {"r1": pool(1)}, "extraObjects": {"gpus": quota}})
    status = {"status": {"hard": {GPU: "2"}, "used": {GPU: "0"}}}  # as the quota controller would write it
    path = "/api/v1/namespaces/default/resourcequotas/gpus"
    volcano.api.request("PUT", f"{path}/status", volcano.api.request("GET", path) | status)
    volcano.settle()

    volcano.apply(gang("job", "default", 4, {GPU: 1}))
    volcano.settle()
    volcano.api.delete(quota)

    assert ("resource-quota-key-ignored" not in rules_of(plan)) is has_plugin
    assert len(volcano.nodes_of("job")) == (0 if has_plugin else 4)


def test_kuberay_makes_pods_only_for_the_names_that_pass(volcano):
    prepare(volcano, VOLCANO | {"kuberay": {"version": "v1.7.0"}, "nodes": {"r1": pool(1)}})
    rays = [ray_cluster(name, {"cpu": 1}) for name in ("a" * 54, "1b", "c.d", "e" * 53)]

    volcano.apply(rays)
    wait_until(volcano.pods, "the last cluster has its head")
    volcano.settle()

    passing = [ray for ray in rays if "ray-name-rejected" not in {each.rule for each in findings_on(ray)}]
    started = [pod["metadata"]["labels"]["ray.io/cluster"] for pod in volcano.pods()]
    assert started == [ray["metadata"]["name"] for ray in passing] == ["e" * 53]
