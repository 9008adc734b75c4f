import pytest

from tests.queue_objects import LENIENT, LIVE, cluster_with, conf, findings, groups, node, object_findings, queue
from tests.support import plan_of

NODES = [node("a", group="training"), node("b")]


def test_an_inherited_dead_end_is_reported_once_where_it_is_written():
    queues = [queue("top", affinity=groups(forbidden=["training"])), queue("a", parent="top"), queue("b", parent="top")]
    [finding] = object_findings(cluster_with(conf({**LENIENT, "enableHierarchy": True}), *queues))
    assert (finding.rule, finding.object) == ("no-node-allowed", "Queue/top")


def test_a_stranded_child_is_told_about_the_switch_that_would_help():
    queues = [queue("top", affinity=groups(required=["training"])), queue("default", parent="top")]
    [finding] = object_findings(cluster_with(conf("nodegroup"), *queues))
    assert "enableHierarchy: true" in finding.fix


def test_lenience_is_no_help_when_every_node_is_in_a_group():
    assert findings(conf(LENIENT), *NODES, queue("adhoc")) == []
    assert findings(conf(LENIENT), NODES[0], queue("adhoc")) == [
        "error no-node-allowed",
        "warning default-queue-stranded",
    ]


def test_the_default_queue_that_volcano_made_is_no_error():
    assert findings(conf("nodegroup"), queue("default", LIVE)) == ["warning no-node-allowed"]
    assert findings(conf("nodegroup"), volcano="v1.12.4") == ["info default-queue-stranded"]


@pytest.mark.parametrize(
    ("lists", "expected"),
    [
        ({"required": ["serving"]}, ["error node-group-unknown"]),
        ({"required": ["training", "serving"]}, ["warning node-group-unknown"]),
        ({"required": ["training"], "forbidden": ["serving"]}, []),
        ({"required": ["training"], "preferred": ["training"]}, []),
        ({"required": ["training"], "avoided": ["training"]}, []),
        ({"avoided": ["training"]}, ["warning affinity-not-soft"]),
    ],
)
def test_groups_are_judged_by_what_the_queue_is_left_with(lists, expected):
    assert findings(conf(LENIENT), *NODES, queue("team", affinity=groups(**lists))) == expected


def test_a_misspelt_plugin_or_list_is_not_reported_a_second_time():
    assert findings(conf("nodegroups"), queue("team", affinity=groups(required=["training"]))) == []
    misspelt = queue("default", affinity={"nodeGroupAffinity": {"required": ["training"]}})
    assert findings(conf("nodegroup"), misspelt) == ["error field-unknown"]


@pytest.mark.parametrize(
    ("policy", "severity"),
    [
        ("{}", "error"),
        ("{sharesNodes: true}", "warning"),
        ("{sharesNodes: true, actions: [enqueue, allocate, reclaim]}", "error"),
    ],
)
def test_policies_may_share_nodes_by_choice_but_never_with_reclaim(policy, severity):
    plan = plan_of(f"""
        apiVersion: gangplan/v1
        volcano: {{version: v1.15.1}}
        policies:
          spread: {policy}
        queues:
          training: {{nodeGroups: {{required: [h100]}}}}
          serving:
            policy: spread
            nodeGroups: {{required: [h100]}}
    """)
    [finding] = [each for each in plan.findings if each.rule == "policies-share-nodes"]
    assert (finding.severity, finding.position.line) == (severity, 9)
    assert "overfilled" in finding.message
