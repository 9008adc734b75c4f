"""Ranges, pools that grow and the derived deviceshare, under the real Volcano."""

import re

import pytest

from gangplan.analysis.verdicts import verdicts
from gangplan.plan import plan_value
from tests.conformance.deploying import example, fake_nodes, prepare
from tests.conformance.workloads import GPU, gang, pools_of
from tests.harness.stand_ins import fake_node

pytestmark = pytest.mark.cluster

OWNED = {"version": "v1.15.1", "scheduler": {"flags": {"schedule-period": "300ms"}}}
IN_A_RACK = {"mode": "hard", "highestTierAllowed": 1}


def test_the_fleet_holds_a_gang_in_a_rack_and_runs_notebooks_once_their_pool_grows(volcano):
    plan = prepare(volcano, example("fleet-on-volcano"))

    volcano.apply(gang("notebook", "notebooks", 1, {GPU: 1}))
    volcano.apply(gang("train", "vision", 8, {GPU: 8}, networkTopology=IN_A_RACK))
    assert len(pools_of(volcano.wait_until_bound("train", 8))) == 1
    volcano.settle()
    assert not volcano.nodes_of("notebook")

    volcano.apply(fake_nodes(node for node in plan.cluster.nodes if node.name == "spot-0"))
    assert volcano.wait_until_bound("notebook", 1) == ["spot-0"]


@pytest.mark.parametrize("size", [3, 5])
def test_a_gang_starts_with_as_many_more_nodes_as_its_verdict_says_and_no_fewer(volcano, size):
    nodes = {"a": {"count": 0, "max": 6}, "b": {"count": 1, "max": 4}}
    spec = {
        "volcano": OWNED,
        "nodeTypes": {"t": {"allocatable": {"cpu": 8, "memory": "8Gi", GPU: 8}}},
        "nodes": {name: pool | {"type": "t", "labels": {"rack": name}} for name, pool in nodes.items()},
        "topologies": {"t": {"levels": ["rack"]}},
        "queues": {"q": {}},
    }
    objects = gang("train", "q", size, {GPU: 8}, networkTopology=IN_A_RACK)
    judged = plan_value(spec | {"extraObjects": {each["metadata"]["name"]: each for each in objects}}).cluster
    [verdict] = verdicts(judged).values()
    count, pool = re.search(r"needs (\d+) more nodes in pool (\w+)$", verdict.reasons[0]).groups()
    *too_few, last = [node for node in judged.nodes if not node.exists and node.labels["rack"] == pool][: int(count)]
    prepare(volcano, spec)

    volcano.apply([*objects, *fake_nodes(too_few)])
    volcano.settle()
    assert not volcano.nodes_of("train")

    volcano.apply(fake_nodes([last]))
    assert pools_of(volcano.wait_until_bound("train", size)) == {pool}


def test_the_derived_policy_gives_a_pod_a_slice_of_a_card(volcano):
    sizes = {"volcano.sh/vgpu-number": "4", "volcano.sh/vgpu-memory": "24576", "volcano.sh/vgpu-cores": "100"}
    node = fake_node("l4", {}, {"cpu": "8", "memory": "8Gi", **sizes})
    node["metadata"]["annotations"] = {
        "volcano.sh/node-vgpu-register": "GPU-0,4,24576,NVIDIA-L4,true,hami-core:",
        # Before v1.14, Volcano ignores a node without this, and for any other value calls the API from inside a pod.
        "volcano.sh/node-vgpu-handshake": "Requesting_2999.01.01 00:00:00",
    }
    prepare(volcano, {"volcano": OWNED, "nodes": {"l4": {"count": 0, "max": 1, "allocatable": sizes}}})
    volcano.apply([node])  # Volcano reads the cards only of a node that comes or changes after its first cycle

    volcano.apply(gang("slice", "default", 1, {"volcano.sh/vgpu-number": 1, "volcano.sh/vgpu-memory": 8000}))

    assert volcano.wait_until_bound("slice", 1) == ["l4"]
    assert "GPU-0" in volcano.pods("slice")[0]["metadata"]["annotations"]["volcano.sh/vgpu-ids-new"]
