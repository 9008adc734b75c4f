"""Each spec in tests/specs does what its header says."""

import pytest

from tests.conformance.deploying import deploy, example
from tests.conformance.releases import needs
from tests.conformance.workloads import GPU, gang, pools_of
from tests.harness.stand_ins import fake_node
from tests.harness.testbed import KAI_POD_GROUP, VOLCANO_POD_GROUP

pytestmark = pytest.mark.cluster


def test_small_jobs_fill_one_rack_and_leave_the_other_free(volcano):
    needs(volcano.volcano, "hypernode-binpack")
    deploy(volcano, example("hypernode-binpack"))

    for index in range(8):
        volcano.apply(gang(f"small{index}", "training", 1, {"cpu": 4, GPU: 2}))

    assert len(pools_of(volcano.wait_until_bound("small", 8))) == 1


def test_each_queue_fills_its_own_nodes_and_no_others(volcano):
    deploy(volcano, example("node-groups"))

    # Each pod takes most of a node, and there are more pods than nodes.
    volcano.apply(gang("adhoc", "adhoc", 6, {"cpu": 30}, least=1))
    volcano.wait_until_bound("adhoc", 2)
    volcano.settle()
    assert volcano.nodes_of() == ["general-0", "general-1"]

    volcano.remove_workloads()
    volcano.apply(gang("training", "training", 10, {"cpu": 30}, least=1))
    volcano.wait_until_bound("training", 8)
    volcano.settle()
    assert set(volcano.nodes_of()) == {"h100-0", "h100-1", "h100-2", "h100-3"}


def test_training_packs_and_serving_spreads(volcano):
    deploy(volcano, example("queue-policies"))

    volcano.apply(gang("training", "training", 4, {"cpu": 4, GPU: 1}))
    volcano.apply(gang("serving", "serving", 4, {"cpu": 4, GPU: 1}, scheduler="volcano-spread"))

    packed = volcano.wait_until_bound("training", 4)
    assert (pools_of(packed), len(set(packed))) == ({"train"}, 1)
    assert volcano.wait_until_bound("serving", 4) == ["serve-0", "serve-1", "serve-2", "serve-3"]


def test_volcano_holds_a_ray_cluster_inside_one_rack(volcano):
    deploy(volcano, example("ray-on-volcano"))

    assert pools_of(volcano.wait_until_bound("trainer", 10)) == {"r1"}
    assert volcano.api.get(*VOLCANO_POD_GROUP, "ray-trainer-pg")["spec"] == {
        "minMember": 10,
        "minResources": {"cpu": "80", "memory": "80Gi", "nvidia.com/h100": "80"},
        "networkTopology": {"mode": "hard", "highestTierAllowed": 1},
        "priorityClassName": "ml-tier1",
        "queue": "queue2",
    }


def test_kai_holds_each_worker_group_inside_a_rack(kai):
    # A rack has room for 20 pods, so the groups cannot share one, and packing alone would split the second.
    kai.apply(
        fake_node(name, {"zone": "z", "rack": rack, "node": name}, {"cpu": "1", "memory": "16Gi"})
        for rack in ("a", "b", "c")
        for name in (f"{rack}-{index}" for index in range(4))
    )
    deploy(kai, example("ray-on-kai"))

    kai.wait_until_bound("two-racks", 33)
    assert [len(pools_of(kai.nodes_of(f"two-racks-{group}"))) for group in ("rack1", "rack2")] == [1, 1]
    (spec,) = (group["spec"] for group in kai.api.list_objects(*KAI_POD_GROUP))
    in_rack = {"topology": "test-topology", "requiredTopologyLevel": "rack"}
    assert (spec["minMember"], spec["priorityClassName"]) == (33, "train")
    assert [(each["name"], each["minMember"], each.get("topologyConstraint")) for each in spec["subGroups"]] == [
        ("headgroup", 1, None),
        ("rack1", 16, in_rack),
        ("rack2", 16, in_rack),
    ]
