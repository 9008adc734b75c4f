import pytest

from tests.queue_objects import GPU, LIVE, NESTED, conf, findings, manifest, node, queue
from tests.support import plan_of

VERSIONS = ("v1.12.4", "v1.13.3", "v1.14.1", "v1.15.1")
STOPS = ["error hierarchy-stops-scheduling"]


def child(name="child", **spec):
    return queue(name, parent="top", **spec)


@pytest.mark.parametrize(
    ("queues", "refused_by"),
    [
        ([queue("q", capability={"cpu": 8}, deserved={"cpu": 8, GPU: 1})], {"v1.13.3", "v1.14.1"}),
        ([queue("q", capability={"cpu": 8}, deserved={GPU: 0})], {"v1.13.3", "v1.14.1"}),
        ([queue("q", guarantee={"cpu": 1})], {"v1.14.1", "v1.15.1"}),
        ([queue("q", guarantee={"cpu": 0})], {"v1.15.1"}),
        ([queue("q", guarantee={"cpu": 2}, deserved={"cpu": 1})], {"v1.13.3", "v1.14.1", "v1.15.1"}),
        ([queue("q", deserved={GPU: "0.5"})], {"v1.14.1", "v1.15.1"}),
        ([queue("top"), child(capability={"cpu": 1})], {"v1.14.1"}),
        ([queue("top"), child(deserved={"cpu": 1})], {"v1.15.1"}),
        ([queue("top", capability={"cpu": 1}), child(deserved={"cpu": 2})], {"v1.14.1", "v1.15.1"}),
        ([queue("top", capability={GPU: 0}), child(capability={GPU: 1})], {"v1.14.1"}),
        ([queue("top", capability={"cpu": 4}), child("a", capability={"cpu": 4}), child(capability={"cpu": 4})], set()),
        (
            [queue("top", capability={"cpu": 1}), child(), queue("leaf", parent="child", capability={"cpu": 2})],
            {"v1.14.1", "v1.15.1"},
        ),
        ([queue("root", LIVE, deserved={"cpu": 1}), queue("q", deserved={"cpu": 2})], set()),
    ],
)
def test_each_version_refuses_what_its_webhook_does_with_one_finding(queues, refused_by):
    counts = {each: sum("error queue-" in finding for finding in findings(*queues, volcano=each)) for each in VERSIONS}
    assert counts == {each: int(each in refused_by) for each in VERSIONS}


def test_the_depth_limit_follows_the_webhooks_flag():
    chain = [queue("q0"), *(queue(f"q{depth}", parent=f"q{depth - 1}") for depth in range(1, 8))]
    pod = {"spec": {"containers": [{"args": ["--max-queue-depth=8"]}]}}
    assert findings(*chain) == ["error queue-too-deep"]
    assert findings(*chain, manifest("apps/v1", "Deployment", "admission", spec={"template": pod})) == []


@pytest.mark.parametrize(
    ("present", "parent", "is_error"),
    [
        ("research", "reserach", True),
        ("research", "Research", True),
        ("ml-team", "mlteam", True),
        ("research", "defualt", True),
        ("research", "platform", False),
        ("team-a", "team-b", False),
        ("dept1", "dept2", False),
        ("dev-east", "dev-west", False),
    ],
)
def test_an_absent_parent_is_an_error_only_as_a_typo(present, parent, is_error):
    assert findings(queue(present), queue("leaf", parent=parent)) == ["error queue-parent-missing"] * is_error


def test_any_absent_parent_is_an_error_among_all_the_queues_of_a_cluster():
    assert findings(queue("root", LIVE), queue("leaf", parent="platform")) == ["error queue-parent-missing"]


def test_a_cycle_is_one_finding_however_much_hangs_below_it():
    queues = [queue("a", parent="c"), queue("b", parent="c"), queue("c", parent="d"), queue("d", parent="b")]
    assert findings(conf(NESTED), *queues) == ["error queue-parent-cycle"]


@pytest.mark.parametrize(
    ("queues", "stops_on"),
    [
        ([queue("a", deserved={GPU: 6}), queue("b", deserved={GPU: 6})], {"v1.12.4", "v1.13.3"}),
        ([queue("a", deserved={GPU: 9})], {"v1.13.3"}),
        ([queue("top"), child(capability={GPU: 4})], {"v1.12.4"}),
        ([queue("top"), child(capability={"cpu": 4})], set()),
        ([queue("top"), child(guarantee={"cpu": 4})], {"v1.12.4", "v1.13.3"}),
        ([queue("a", capability={"pods": 100})], set()),
    ],
)
def test_the_schedulers_own_check_is_fatal_before_v1_14(queues, stops_on):
    found = {each: findings(conf(NESTED), node("n1"), *queues, volcano=each) for each in VERSIONS}
    assert {each for each in VERSIONS if found[each] == STOPS} == stops_on


def test_the_size_of_the_cluster_is_not_guessed_without_nodes():
    assert findings(conf(NESTED), queue("a", capability={GPU: 9, "cpu": 999}), volcano="v1.12.4") == []


def test_defaults_and_a_share_that_only_repeats_the_guarantee_draw_nothing():
    assert findings(conf("capacity"), queue("q", weight=1, reclaimable=True, dequeueStrategy="traverse")) == []
    assert findings(conf("proportion"), queue("q", guarantee={GPU: 1}, deserved={GPU: 1})) == []


def test_an_unreadable_amount_has_no_echo():
    queues = [queue("top", deserved={"memory": "512GB"}), child(deserved={"memory": "1Gi"})]
    assert findings(*queues) == ["error quantity-invalid"]


def test_a_spec_gets_the_finding_on_its_line_and_in_its_words():
    plan = plan_of("""
        apiVersion: gangplan/v1
        volcano: {version: v1.15.1}
        queues:
          serving:
            deserved: {cpu: 8}
            limit:
              memory: 1Gi
              cpu: 4
    """)
    [finding] = [each for each in plan.findings if each.severity == "error"]
    assert finding.position.line == 8
    assert finding.message == "queue serving has 8 cpu under deserved, but 4 cpu under limit"
