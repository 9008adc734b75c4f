import pytest

from gangplan.schedulers.kai.analysis.network import kai_networks
from gangplan.schedulers.volcano.analysis.network import volcano_network
from tests.queue_objects import GPU, cluster_with, discovery, hypernode, labelled, matching, named, node, topology

NODES = [
    node("n1", {"spine": "s1", "rack": "r1"}),
    node("n2", {"spine": "s1", "rack": "r2"}),
    node("n10", {"spine": "s2", "rack": "r1"}),
    node("loose", {"rack": "r3"}),
]


def layout(network):
    return {
        (level.tier, *level.names): {each.name: sorted(each.nodes.by_name) for each in level.domains}
        for level in network.levels
    }


@pytest.mark.parametrize(
    ("member", "expected"),
    [
        (named("n1"), ["n1"]),
        (matching("n1"), ["n1", "n10"]),
        (matching(r"^n[[:digit:]]\z"), ["n1", "n2"]),
        (matching("(?=n)"), []),
        (labelled(matchLabels={"spine": "s1", "rack": "r1"}), ["n1"]),
        (labelled(matchExpressions=[{"key": "spine", "operator": "NotIn", "values": ["s1"]}]), ["loose", "n10"]),
        (labelled(matchExpressions=[{"key": "spine", "operator": "DoesNotExist"}]), ["loose"]),
        (labelled(matchExpressions=[{"key": "spine", "operator": "In"}]), []),
        (labelled(), []),
    ],
)
def test_a_member_selects_as_volcano_does(member, expected):
    assert layout(volcano_network(cluster_with(*NODES, hypernode("h", 1, member)))) == {(1,): {"h": expected}}


def test_a_pattern_that_would_backtrack_for_ever_simply_does_not_match():
    cluster = cluster_with(node("a" * 200 + "b"), hypernode("h", 1, matching("^(a+)+$")))
    assert layout(volcano_network(cluster)) == {(1,): {"h": []}}


def test_a_parent_counts_each_node_once_even_in_a_cycle():
    top = hypernode("top", 2, named("a", "HyperNode"), named("b", "HyperNode"), tierName="spine")
    leaves = [hypernode("a", 1, named("n1")), hypernode("b", 1, matching("^n.$"), named("top", "HyperNode"))]
    [domain] = volcano_network(cluster_with(*NODES, top, *leaves)).level_named("spine").domains
    assert domain.capacity[GPU] == 16


def test_a_network_is_incomplete_without_nodes_or_a_named_child():
    rack, top = hypernode("rack", 1, named("n1")), hypernode("top", 2, named("rack", "HyperNode"))
    inputs = ([*NODES, rack, top], [rack, top], [*NODES, top])
    assert [volcano_network(cluster_with(*each)).is_complete for each in inputs] == [True, False, False]
    assert volcano_network(cluster_with(*NODES)) is None


def test_discovery_makes_one_domain_for_a_value_wherever_it_is():
    assert layout(volcano_network(cluster_with(*NODES, discovery("spine", "rack")))) == {
        (2, "spine"): {"s1": ["n1", "n10", "n2"], "s2": ["n1", "n10"]},
        (1, "rack"): {"r1": ["n1", "n10"], "r2": ["n2"], "r3": ["loose"]},
    }


def test_kai_tells_racks_apart_by_their_path_and_leaves_out_a_node_that_lacks_a_label():
    cluster = cluster_with(*NODES, topology({"nodeLabel": "spine", "alias": "top"}, "rack"))
    assert layout(kai_networks(cluster)["fabric"]) == {
        (2, "spine", "top"): {"s1": ["n1", "n2"], "s2": ["n10"]},
        (1, "rack"): {"s1.r1": ["n1"], "s1.r2": ["n2"], "s2.r1": ["n10"]},
    }
