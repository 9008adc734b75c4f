import pytest

from tests.queue_objects import findings, kai_queue, node, shard
from tests.support import plan_of


@pytest.mark.parametrize(
    ("resources", "expected"),
    [
        ({"memory": {}}, ["error kai-limit-omitted"]),
        ({"gpu": {"quota": 8}}, ["error kai-limit-omitted"]),
        ({"gpu": {}}, ["warning kai-limit-omitted"]),
        ({"gpu": (0, 0)}, []),
        ({"gpu": (-1, 8)}, []),
        ({"gpu": {"quota": 8, "limit": 8}}, []),
        ({"gpu": {"quota": 8, "limt": 8}}, ["error field-unknown"]),
        ({"memory": ("64Gi", -1)}, ["error field-invalid"]),
        ({"cpu": (500, 500)}, []),
        ({"cpu": (768, -1), "gpu": (64, -1)}, ["warning kai-unit-mistaken"]),
        ({"memory": (512, -1), "gpu": (8, -1)}, ["warning kai-unit-mistaken"]),
        ({"memory": (64 * 2**30, -1)}, ["warning kai-unit-mistaken"]),
    ],
)
def test_a_quota_draws_one_finding_or_none(resources, expected):
    assert findings(kai_queue("team", **resources)) == expected


def test_quotas_are_compared_with_the_parent_the_nodes_and_unlimited_siblings():
    warned = ["warning kai-quotas-oversubscribed"]
    children = [kai_queue(name, "ml", gpu=(4, -1)) for name in "ab"]
    assert findings(kai_queue("ml", gpu=(8, -1)), *children, node("n1")) == []
    assert findings(kai_queue("ml", gpu=(7, -1)), *children) == warned
    assert findings(kai_queue("ml", gpu=(9, -1)), node("n1")) == warned
    assert findings(kai_queue("ml"), *children, kai_queue("greedy", "ml")) == warned


def test_a_pool_is_judged_only_against_shards_that_are_in_the_input():
    pooled = node("n1", {"kai.scheduler/node-pool": "h100"})
    assert findings(pooled, kai_queue("team", pool="h100")) == []
    assert findings(pooled, shard("h100", partitionLabelValue="h100")) == []
    assert findings(pooled, shard("default")) == ["warning kai-pool-unserved"]


def test_a_shards_names_follow_the_version():
    settings = shard("default", plugins={"numa": {"enabled": True}}, args={"log-json": "true"})
    counts = [len(findings(settings, kai=version)) for version in ("v0.14.7", "v0.15.0", "v0.16.0")]
    assert counts == [2, 1, 0]


def test_a_spec_gets_the_finding_on_its_line_and_in_its_words():
    plan = plan_of("""
        apiVersion: gangplan/v1
        kai: {version: v0.17.0}
        queues:
          team:
            deserved: {nvidia.com/gpu: 16, cpu: 100m}
            limit: {nvidia.com/gpu: 8}
    """)
    [finding] = plan.findings
    assert (finding.position.line, finding.fix) == (6, "raise the limit, or lower deserved")
