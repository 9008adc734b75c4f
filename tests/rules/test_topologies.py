import pytest

from tests.queue_objects import discovery, findings, hypernode, labelled, matching, named, node, topology
from tests.support import plan_of

REFUSED, EMPTY = ["error hypernode-refused"], ["error hypernode-member-empty"]


@pytest.mark.parametrize(
    ("member", "before_v1_14", "from_v1_14"),
    [
        ({"type": "Node"}, REFUSED, EMPTY),
        ({"type": "Node", "selector": {}}, REFUSED, REFUSED),
        ({"type": "Node", "selector": named("a")["selector"] | matching("^a$")["selector"]}, REFUSED, REFUSED),
        (named("Node_1"), [], REFUSED),
        (named("n1" * 64), REFUSED, []),
        (matching(r"(a)\1$"), REFUSED, REFUSED),
        (labelled(), EMPTY, EMPTY),
        (labelled(matchExpressions=[{"key": "rack", "operator": "Equals", "values": ["a"]}]), EMPTY, EMPTY),
        (labelled(rack="a"), ["error field-unknown"], ["error field-unknown"]),
    ],
)
def test_a_bad_member_is_one_finding_that_depends_on_the_version(member, before_v1_14, from_v1_14):
    assert findings(hypernode("h", 1, member), volcano="v1.13.3") == before_v1_14
    assert findings(hypernode("h", 1, member), volcano="v1.14.4") == from_v1_14


@pytest.mark.parametrize(
    ("member", "expected"),
    [(named("rack1", "HyperNode"), EMPTY), (named("rack-1"), EMPTY), (named("rack-2", "HyperNode"), [])],
)
def test_an_absent_child_is_an_error_only_as_a_typo_or_with_the_wrong_type(member, expected):
    assert findings(hypernode("rack-1", 1, named("n1")), hypernode("spine", 2, member)) == expected


def test_a_loose_pattern_is_the_one_cause_of_a_node_in_two_racks():
    racks = [hypernode("a", 1, matching("node-1")), hypernode("b", 1, named("node-10"))]
    assert findings(node("node-1"), node("node-10"), *racks) == ["warning hypernode-pattern-unanchored"]


def test_a_prefix_is_not_a_loose_pattern():
    assert findings(node("r1-a"), node("r1-b"), hypernode("a", 1, matching("^r1-"))) == []
    assert findings(hypernode("a", 1, matching("^r1-"))) == []


def test_a_rack_name_under_two_spines_breaks_discovery_but_not_kai():
    places = (("s1", "r1"), ("s1", "r2"), ("s2", "r1"), ("s2", "r2"))
    nodes = [node(spine + rack, {"spine": spine, "rack": rack}) for spine, rack in places]
    assert findings(*nodes, discovery("spine", "rack")) == ["error hypernode-two-parents"]
    assert findings(*nodes, topology("spine", "rack")) == []


def test_a_node_with_none_of_the_labels_is_outside_on_purpose():
    nodes = [node("gpu", {"spine": "s", "rack": "r"}), node("cpu", {"kubernetes.io/hostname": "cpu"})]
    assert findings(*nodes, topology("spine", "rack", "kubernetes.io/hostname")) == []


@pytest.mark.parametrize(
    "levels", [[], ["a", "a"], ["a", {"nodeLabel": "b", "alias": "a"}], ["a b"], "abcdefghijklmopqr"]
)
def test_levels_that_kai_refuses(levels):
    assert findings(topology(*levels)) == ["error topology-refused"]


def test_a_spec_hears_once_of_a_node_that_its_hypernodes_leave_out():
    plan = plan_of("""
        apiVersion: gangplan/v1
        volcano: {version: v1.15.1}
        nodes:
          racked: {count: 2, labels: {spine: s, rack: r}, allocatable: {cpu: 1}}
          stray: {count: 2, labels: {spine: s}, allocatable: {cpu: 1}}
        topologies:
          fabric: {levels: [spine, rack]}
    """)
    [finding] = [each for each in plan.findings if each.severity != "info"]
    assert finding.position.line == 7
    assert finding.message == "the HyperNode tree leaves out stray-0 and stray-1, for lack of rack"
