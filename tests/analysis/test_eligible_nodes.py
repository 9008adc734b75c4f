import pytest

from gangplan.plan import plan_file
from gangplan.schedulers.kai.analysis.eligible_nodes import kai_eligible_nodes
from gangplan.schedulers.volcano.analysis.eligible_nodes import volcano_eligible_nodes
from tests.queue_objects import LENIENT, cluster_with, conf, groups, kai_queue, node, queue
from tests.support import SPECS

NODES = [node("a", group="a"), node("b", group="b"), node("c", group="c"), node("plain")]
INHERITING = {**LENIENT, "enableHierarchy": True}


def nodes_of(*objects, name="team", **versions):
    eligible = volcano_eligible_nodes(cluster_with(*NODES, *objects, **versions), name)
    return eligible and [each.name for each in eligible.nodes]


@pytest.mark.parametrize(
    ("lists", "expected"),
    [
        ({"required": ["a"]}, ["a"]),
        ({"required": ["a"], "preferred": ["b"]}, ["a", "b"]),
        ({"required": ["a", "b"], "forbidden": ["b"]}, ["a"]),
        ({"forbidden": ["a"]}, []),
        ({"forbidden": ["c"], "avoided": ["c"]}, ["c"]),
        ({}, ["plain"]),
    ],
)
def test_the_four_lists_decide_the_nodes(lists, expected):
    assert nodes_of(conf(LENIENT), queue("team", affinity=groups(**lists))) == expected


def test_a_queue_without_groups_runs_nowhere_under_strict_and_on_a_version_without_the_choice():
    assert nodes_of(conf("nodegroup"), queue("team")) == []
    assert nodes_of(conf(LENIENT), queue("team"), volcano="v1.12.4") == []


def test_affinity_binds_nothing_without_the_plugin():
    assert nodes_of(conf(), queue("team", affinity=groups(required=["a"]))) == ["a", "b", "c", "plain"]


def test_affinity_is_inherited_only_with_the_switch_and_not_past_an_empty_one():
    above = [queue("top", affinity=groups(required=["a"])), queue("middle", parent="top")]
    assert nodes_of(conf(INHERITING), *above, queue("team", parent="middle")) == ["a"]
    assert nodes_of(conf(LENIENT), *above, queue("team", parent="middle")) == ["plain"]
    assert nodes_of(conf(INHERITING), *above, queue("team", parent="middle", affinity={})) == ["plain"]


def test_the_default_queue_need_not_be_in_the_input_and_inherits_from_root():
    assert nodes_of(conf(INHERITING), name="default") == ["plain"]
    assert nodes_of(conf(INHERITING), queue("root", affinity=groups(required=["b"])), name="default") == ["b"]


def test_it_is_unknown_without_the_configuration_the_queue_or_the_ancestor():
    assert nodes_of(queue("team")) is None
    assert nodes_of(conf(LENIENT)) is None
    assert nodes_of(conf(INHERITING), queue("team", parent="elsewhere")) is None
    assert volcano_eligible_nodes(cluster_with(conf(LENIENT), queue("team")), "team").count is None


def test_each_queue_of_a_spec_is_read_under_its_own_policy():
    cluster = plan_file(SPECS / "queue-policies.yaml").cluster
    counts = {name: volcano_eligible_nodes(cluster, name).count for name in ("training", "serving", "default")}
    assert counts == {"training": 4, "serving": 4, "default": 1}


def test_a_kai_queue_sees_its_pool_unless_an_ancestor_is_in_another():
    cluster = cluster_with(
        node("pooled", {"kai.scheduler/node-pool": "h100"}),
        node("plain"),
        kai_queue("top"),
        kai_queue("own", pool="h100"),
        kai_queue("stray", "top", pool="h100"),
        kai_queue("below", "stray", pool="h100"),
    )
    found = {
        name: [each.name for each in kai_eligible_nodes(cluster, name).nodes]
        for name in ("top", "own", "stray", "below")
    }
    assert found == {"top": ["plain"], "own": ["pooled"], "stray": [], "below": []}
