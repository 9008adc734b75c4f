import pytest
import yaml

from tests.explain.asking import by_name, explained
from tests.queue_objects import findings, kai_queue, manifest, node, shard
from tests.schedulers.kai.scenes import GPU, SIDECAR, answers, flat_shard, hierarchy, pod, reported
from tests.support import objects_of, plan_of

POOL = "kai.scheduler/node-pool"
POOLS = [node("a", {POOL: "small"}), node("b", {POOL: "large"}, gpus=64), node("c", {POOL: "cpus"}, gpus=0), node("d")]
SPEC = "apiVersion: gangplan/v1\nkai: {version: v0.17.0}\nqueues:\n"


def weighted(name, weight, quota=-1, **settings):
    return kai_queue(name, gpu={"quota": quota, "limit": -1, "overQuotaWeight": weight}, **settings)


def test_weights_without_a_quota_draw_a_warning_and_render_as_written():
    plan = plan_of(SPEC + "  a: {weight: 1}\n  b: {weight: 3}\n")

    [finding] = plan.findings
    assert (finding.rule, finding.severity, finding.position.line) == ("kai-weights-without-quota", "warning", 5)
    assert finding.fix == f"give each deserved: {{{GPU}: 0}}; work that cannot be preempted then needs a quota"
    assert objects_of(plan)["Queue/b"]["spec"]["resources"]["gpu"] == {"quota": -1, "limit": -1, "overQuotaWeight": 3}
    assert not plan_of(SPEC + "".join(f"  q{n}: {{weight: {n}, deserved: {{{GPU}: 0}}}}\n" for n in (1, 3))).findings


def test_only_weights_that_differ_among_rivals_are_meant_to_do_something():
    assert findings(weighted("a", 3), weighted("b", 1)) == ["warning kai-weights-without-quota"]
    assert findings(weighted("a", 3), weighted("b", 3)) == []
    assert findings(weighted("a", 3), weighted("b", 1, parent="a")) == []
    assert findings(weighted("a", 3), weighted("b", 1, pool="other")) == []


@pytest.mark.parametrize(("gpus", "rules"), [(0, []), (8, ["kai-weights-without-quota"])])
def test_a_quota_of_cpu_alone_leaves_the_weights_idle_only_where_there_are_gpus(gpus, rules):
    queues = "  a: {weight: 3, deserved: {cpu: 8}}\n  b: {deserved: {cpu: 8}}\n"
    plan = plan_of(SPEC + queues + f"nodes: {{n: {{count: 1, allocatable: {{cpu: 64, {GPU}: {gpus}}}}}}}\n")
    assert [each.rule for each in plan.findings] == rules


@pytest.mark.parametrize(
    ("pool", "most", "holder"),
    [("small", 8, "the nodes of pool small"), ("cpus", 0, "the nodes of pool cpus"), (None, 8, "the nodes in no pool")],
)
@pytest.mark.parametrize("parent", ["", "org"])
def test_quotas_are_compared_with_the_nodes_of_their_pool(pool, most, holder, parent):
    def queues(total):
        own = [kai_queue(name, parent, pool, gpu=(quota, -1)) for name, quota in (("a", most), ("b", total - most))]
        return [*own, *([kai_queue(parent, pool=pool)] if parent else []), kai_queue("c", pool="large", gpu=(64, -1))]

    [found] = reported(*POOLS, *queues(most + 1))
    assert found[:2] == ("warning kai-quotas-oversubscribed", "quota: 1")
    assert f"come to {most + 1} gpu, and {holder} have {most} gpu" in found.words
    assert reported(*POOLS, *queues(most)) == []


def test_a_quota_under_the_charts_own_parent_is_compared_with_the_nodes():
    assert findings(node("a"), kai_queue("a", "default-parent-queue", gpu=(9, -1))) == [
        "warning kai-quotas-oversubscribed"
    ]


def test_without_full_hierarchy_fairness_every_queue_with_a_parent_stands_alone():
    objects = [node("a", gpus=16), *hierarchy()]

    def possible(*shards):
        return sorted(name for name, answer in answers(*objects, *shards).items() if answer == "possible")

    assert possible() == possible(shard("default", args={"full-hierarchy-fairness": "true"})) == ["solo"]
    assert possible(flat_shard()) == ["middle", "orphan", "team"]
    assert sorted(each[:2] for each in reported(*objects, flat_shard())) == [
        ("error kai-queue-dropped", "name: solo"),
        ("error workload-queue-closed-or-parent", "kai.scheduler/queue: dept"),
        ("error workload-queue-closed-or-parent", "kai.scheduler/queue: solo"),
        ("warning kai-parent-limit-ignored", "limit: 2"),
        ("warning kai-parent-limit-ignored", "limit: 8"),
    ]


def test_a_flat_shard_leaves_the_queues_of_other_pools_alone():
    assert findings(flat_shard(), shard("big", partitionLabelValue="big"), kai_queue("solo", pool="big")) == []


def test_explain_shows_what_a_flat_shard_gives():
    queues = by_name(explained(yaml.safe_dump_all([node("a"), flat_shard(), *hierarchy()]))["queues"])

    assert queues["team"]["ceiling"]["gpu"]["amount"] == "8"
    assert (queues["solo"]["ceiling"]["gpu"]["amount"], queues["solo"]["nodes"]) == ("0", 0)


@pytest.mark.parametrize(
    ("version", "counts"),
    [
        ("v0.13.4", False),
        ("v0.14.5", False),
        ("v0.14.6", True),
        ("v0.15.2", False),
        ("v0.15.3", True),
        ("v0.16.0", True),
    ],
)
def test_a_sidecar_counts_against_the_queue_by_version(version, counts):
    objects = kai_queue("team", cpu=(4000, 4000)), pod("p", cpu=4, initContainers=[SIDECAR])
    assert ["needs 5 cpu" in each.words for each in reported(*objects, kai=version)] == [True] * counts


@pytest.mark.parametrize("version", ["v0.14.0", "v0.17.0"])
@pytest.mark.parametrize("written", [{}, {"overhead": {"cpu": 1}}])
def test_a_runtime_classes_overhead_counts_once(version, written):
    kata = manifest("node.k8s.io/v1", "RuntimeClass", "kata", overhead={"podFixed": {"cpu": 1}})
    objects = kata, kai_queue("team", cpu=(4000, 4000))

    [found] = reported(*objects, pod("p", cpu=4, runtimeClassName="kata", **written), kai=version)
    assert "needs 5 cpu" in found.words
    assert reported(*objects, pod("p", cpu=3, runtimeClassName="kata", **written), kai=version) == []
