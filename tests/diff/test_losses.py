"""Which queues lose by a change, and by how much."""

import pytest

from tests.check.running import run
from tests.diff.comparing import changes, diff, edited, manifest, report, save, volcano_spec
from tests.queue_objects import GPU, LIVE, NESTED, conf, kai_queue, node, queue

NODES = [node(f"n{number}") for number in range(4)]


def losses(old, new):
    return {each["queue"]: each["summary"] for each in report(old, new)["losses"]}


def by_weight(**weights):
    return [conf("proportion"), *(queue(name, weight=weight) for name, weight in weights.items())]


def test_a_neighbours_gain_is_a_loss_and_the_largest_leads():
    old, new = ([*NODES, *by_weight(a=a, b=1, c=2)] for a in (1, 5))
    assert diff(old, new).stdout.startswith(
        "Queues that lose\n"
        "  Queue c: GPU share when all are busy 16 → 8 (-8), as a gains\n"
        "  Queue b: GPU share when all are busy 8 → 4 (-4), as a gains\n\n"
    )
    assert report(old, new)["losses"][0]["lost"][0] == {"measure": "gets", "resource": GPU, "old": 16, "new": 8}


def test_nodes_that_leave_are_a_loss_and_nodes_that_come_are_none():
    old, new = [*NODES, *by_weight(a=1, b=3)], [*NODES[:2], *by_weight(a=1, b=3)]
    assert losses(old, new)["b"] == "GPU share when all are busy 24 → 12 (-12); nodes 4 → 2 (-2), as the nodes change"
    assert losses(new, old) == {}


def test_on_kai_the_surplus_counts():
    old, new = ([*NODES, kai_queue("a", gpu=(quota, -1)), kai_queue("b", gpu=(4, -1))] for quota in (4, 20))
    assert losses(old, new) == {"b": "GPU share when all are busy 16 → 8 (-8), as a gains"}


def test_on_kai_no_quota_is_more_than_any():
    bounded, unbounded = kai_queue("a", gpu=(8, -1)), kai_queue("a")
    assert losses(bounded, unbounded) == {}
    assert losses(unbounded, bounded) == {"a": "GPU share unlimited → 8"}


def test_a_parents_limit_is_its_childrens_loss():
    old, new = ([conf(NESTED), queue("ml", capability={GPU: most}), queue("a", parent="ml")] for most in (16, 8))
    assert losses(old, new) == {"ml": "GPU ceiling 16 → 8 (-8)", "a": "GPU ceiling 16 → 8 (-8), as ml changes"}


def test_a_limit_that_the_nodes_cannot_reach_takes_nothing():
    assert losses(*([*NODES, conf(NESTED), queue("a", capability={GPU: most})] for most in (100, 50))) == {}


def test_a_spec_is_judged_with_the_nodes_and_the_scheduler_of_the_dump():
    running = conf("proportion") | {"metadata": {"name": "scheduler", **LIVE}}
    dump = [*NODES, running, queue("a", LIVE, weight=1), queue("b", LIVE, weight=1)]
    spec = volcano_spec(queues={"a": {"weight": 3}, "b": {"weight": 1}})
    assert losses(dump, spec) == {"b": "GPU share when all are busy 16 → 8 (-8), as a gains"}


@pytest.mark.parametrize(
    ("old", "new", "is_disruptive"),
    [
        (queue("a", capability={GPU: 8}), queue("a", capability={GPU: 0}), True),
        (queue("a"), queue("a", capability={GPU: "0"}), True),
        (queue("a", deserved={GPU: 8}), queue("a"), True),
        (queue("a", capability={GPU: 8}), queue("a", capability={GPU: 1}), False),
        (queue("a", capability={GPU: 8}), queue("a"), False),
        (queue("a", capability={"cpu": 8}), queue("a", capability={"cpu": 0}), False),  # which Volcano reads as none
        (queue("a"), queue("a", deserved={GPU: 0}), False),
        (kai_queue("a", gpu=(8, -1)), kai_queue("a", gpu=(0, -1)), True),
        (kai_queue("a", gpu=(0, -1)), kai_queue("a", gpu={"quota": 0, "overQuotaWeight": 1}), True),
        (kai_queue("a", gpu=(8, 8)), kai_queue("a"), False),
    ],
)
def test_a_cut_to_zero_is_disruptive(old, new, is_disruptive):
    assert changes(old, new)["Queue/a"]["disruptive"] is is_disruptive


def test_a_shards_settings_are_disruptive_and_its_labels_are_not():
    def shard(metadata=(), **spec):
        return manifest("kai.scheduler/v1", "SchedulingShard", "default", metadata, spec=spec)

    (edited,) = changes(shard(), shard(placementStrategy={"gpu": "spread"})).values()
    assert edited["disruptive"]
    assert edited["summary"].endswith("restarts the shard's scheduler")
    (labelled,) = changes(shard(), shard({"labels": {"team": "a"}})).values()
    assert not labelled["disruptive"]


def test_a_folder_may_gain_its_second_spec():
    for name in ("old/a.yaml", "new/a.yaml", "new/b.yaml"):
        save(name, volcano_spec(queues={"research": {}}))
    assert "+ Queue research in b.yaml: added" in run("diff", "old", "new").stdout


def test_what_a_spec_no_longer_describes_is_not_lost():
    nodes = {"gpu": {"count": 2, "allocatable": {GPU: 8}}}
    old = volcano_spec(queues={"a": {"deserved": {GPU: 8}}, "default": {"deserved": {GPU: 8}}}, nodes=nodes)
    assert losses(old, edited(old, ("queues", "default"), None)) == {}
    assert losses(old, edited(old, ("nodes",), None)) == {}
