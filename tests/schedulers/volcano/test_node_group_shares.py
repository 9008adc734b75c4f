"""Shares against the nodes that their queues may use."""

import pytest
import yaml

from tests.queue_objects import GPU, LENIENT, NESTED, cluster_with, conf, groups, node, object_findings, queue
from tests.schedulers.volcano.objects import deployment
from tests.support import plan_of

RULE = "shares-above-node-groups"
NODES = [node("a", group="a"), node("b", group="b"), node("c", group="c", gpus=64), node("plain")]
INHERITING = LENIENT | {"enableHierarchy": True}
SPEC = """
    apiVersion: gangplan/v1
    volcano: {version: v1.15.1, scheduler: {}}
    nodes:
      h100: {count: 2, labels: {volcano.sh/nodegroup-name: h100}, allocatable: {cpu: 96, nvidia.com/gpu: 8}}
      a100: {count: 10, labels: {volcano.sh/nodegroup-name: a100}, allocatable: {cpu: 96, nvidia.com/gpu: 8}}
    queues:
      vision: {guarantee: {nvidia.com/gpu: 32}, deserved: {nvidia.com/gpu: 32}, nodeGroups: {required: [h100]}}
"""


def on(name, required, key="deserved", gpus=8, **spec):
    affinity = {"affinity": groups(required=required)} if required else {}
    return queue(name, **{key: {GPU: gpus}}, **affinity, **spec)


def found(*queues, plugin=NESTED):
    findings = object_findings(cluster_with(conf(plugin, INHERITING), *NODES, *queues))
    return [f"{each.severity}: {each.message.replace(f' {GPU}', '')}" for each in findings if each.rule == RULE]


def in_spec(text, rule):
    return [(each.position.line, each.message) for each in plan_of(text).findings if each.rule == rule]


def test_a_guarantee_is_reported_on_its_line():
    message = f"the guarantee amounts of vision come to 32 {GPU}, and the 2 nodes that it may use (h100) have 16 {GPU}"
    assert in_spec(SPEC, RULE) == [(7, message)]
    assert in_spec(SPEC.replace("32", "16"), RULE) == []


@pytest.mark.parametrize(
    ("queues", "words"),
    [
        ([on("x", ["a"], gpus=9)], "warning: the deserved amounts of x come to 9, and the 1 node that it may use (a)"),
        ([on("x", ["a"]), on("y", ["a"], gpus=1)], "of x and y come to 9, and the 1 node that they may use (a) has 8"),
        ([on("x", ["a"]), on("y", ["b"]), on("z", ["a", "b"], gpus=1)], "of x, y and z come to 17"),
        ([on("x", ["a"], gpus=20), on("y", ["a", "b"], gpus=1)], "of x come to 20"),
        ([on("top", ["a"], gpus=9), on("x", None, gpus=9, parent="top")], "of top come to 9"),
        ([on("top", None, gpus=17), on("x", ["a"], parent="top"), on("y", ["b"], parent="top")], "of top come to 17"),
        ([on("x", None, gpus=9)], "(no group) has 8"),
        ([on("x", ["a"], "capability", 9)], "info: queue x has a capability of 9, and the 1 node that it may use"),
    ],
)
def test_an_oversold_set_of_nodes_is_one_finding(queues, words):
    [finding] = found(*queues)
    assert words in finding


@pytest.mark.parametrize(
    "queues",
    [
        [on("x", ["a"]), on("y", ["b"])],
        [on("x", ["a"]), on("y", ["a", "c"], gpus=64)],
        [on("top", ["a"]), on("x", None, parent="top")],
        [on("x", ["a"], "capability"), on("y", ["a"], "capability")],
    ],
)
def test_shares_that_fit_are_no_finding(queues):
    assert found(*queues) == []


def test_proportion_reads_no_deserved_amount():
    assert found(on("x", ["a"], gpus=9), plugin="proportion") == []


def test_nodes_of_unknown_size_are_not_judged():
    assert in_spec(SPEC.replace(", allocatable: {cpu: 96, nvidia.com/gpu: 8}", "", 1), RULE) == []


def test_the_default_queue_is_stranded_when_every_node_is_in_a_group():
    message = "every node is in a node group, so jobs in the queue default, which has none, run nowhere"
    assert in_spec(SPEC, "default-queue-stranded") == [(2, message)]
    assert in_spec(SPEC + "      default: {nodeGroups: {required: [a100]}}\n", "default-queue-stranded") == []
    assert in_spec(SPEC.replace("volcano.sh/nodegroup-name: a100", "kind: a100"), "default-queue-stranded") == []


def test_a_further_policy_has_only_its_own_nodes():
    plugins = "[[gang, predicates, capacity, nodegroup]]"
    spec = SPEC.replace("vision: {", "vision: {policy: own, ") + f"    policies: {{own: {{tiers: {plugins}}}}}\n"
    assert [line for line, _ in in_spec(spec, RULE)] == [7]


def test_a_node_selector_confines_a_scheduler_without_node_groups():
    scheduler = yaml.safe_load(deployment("--node-selector=volcano.sh/nodegroup-name:a", mounts="scheduler"))
    findings = object_findings(cluster_with(conf("capacity"), scheduler, *NODES, on("x", None), on("y", None)))
    [finding] = (each for each in findings if each.rule == RULE)
    assert f"of x and y come to 16 {GPU}, and the 1 node" in finding.message
