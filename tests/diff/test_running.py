"""What a change does to the jobs of a running cluster."""

import json
from pathlib import Path

import pytest

from tests.check.running import run
from tests.diff.comparing import diff, report, save, volcano_spec
from tests.dump_objects import KAI, VOLCANO, dump_text, node
from tests.queue_objects import GPU, LIVE, NESTED, conf, kai_queue, queue

NODES = [node("n0"), node("n1")]


def running(*objects):
    Path("dump.json").write_text(dump_text(*objects))
    return "--running=dump.json"


def effects(old, new, *dump):
    return [(each["name"], each["effect"]) for each in report(old, new, running(*dump))["affected"]]


def limited(gpus):
    return queue("research", capability={GPU: gpus})


def test_a_lower_limit_names_the_jobs_that_exceed_it_and_those_that_never_fit():
    jobs = [VOLCANO.job("runs", "n0"), VOLCANO.job("large", None), VOLCANO.job("small", None, gpu=2)]
    dump = running(NODES, limited(8), *jobs, VOLCANO.job("no-gpu", "n1", gpu=0))
    assert diff(limited(8), limited(4), dump).stdout.split("\n\n")[1:] == [
        "Jobs\n"
        "  ml/runs: exceeds a limit, though that alone stops no pod: queue research holds 8 GPUs and may have 4\n"
        "  ml/large: waits, and will never start: it needs 8 GPUs; queue research is limited to 4, and holds 8 (runs)",
        "Changes\n  ~ Queue research: GPU limit 8 → 4",
        "1 change, 2 jobs affected\n",
    ]
    assert (
        "### Jobs\n\n- **ml/runs**: exceeds a limit" in diff(limited(8), limited(4), dump, "--format=markdown").stdout
    )


def test_a_higher_limit_starts_the_jobs_that_have_room():
    jobs = VOLCANO.job("runs", "n0"), VOLCANO.job("fits", None), VOLCANO.job("wide", None, None)
    assert effects(limited(8), limited(32), NODES, limited(8), *jobs) == [("fits", "can-start")]


def test_what_was_so_before_is_no_effect():
    jobs = VOLCANO.job("runs", "n0"), VOLCANO.job("large", None)
    assert effects(limited(4), limited(6), NODES, limited(4), *jobs) == []


def test_a_parents_limit_counts_all_the_jobs_below_it_on_kai():
    def tree(limit):
        return [kai_queue("ml", gpu=(-1, limit)), kai_queue("a", "ml"), kai_queue("b", "ml"), kai_queue("c")]

    jobs = [KAI.job(name, on, queue=name, gpu=4) for name, on in (("a", "n0"), ("b", "n0"), ("c", "n1"))]
    assert effects(tree(8), tree(6), NODES, tree(8), *jobs) == [("a", "over-limit"), ("b", "over-limit")]


def test_a_removed_queue_strands_its_jobs():
    old, jobs = [queue("research"), queue("other")], (VOLCANO.job("runs", "n0"), VOLCANO.job("waits", None))
    assert effects(old, old[1:], NODES, old, *jobs) == [("runs", "queue-removed"), ("waits", "never-starts")]


def test_a_closed_queue_stays_closed_under_a_new_spec():
    old, new = (volcano_spec(queues={"research": {"limit": {GPU: gpus}}}) for gpus in (4, 8))
    closed = queue("research", LIVE) | {"status": {"state": "Closed"}}
    assert effects(old, new, NODES, conf(NESTED), queue("research", LIVE), VOLCANO.job("a", None)) == [
        ("a", "can-start")
    ]
    assert effects(old, new, NODES, conf(NESTED), closed, VOLCANO.job("a", None)) == []


def test_nodes_that_a_spec_adds_or_removes_count():
    def pool(count):
        nodes = {"gpu": {"count": count, "labels": {"pool": "gpu"}, "allocatable": {"cpu": 64, GPU: 8}}}
        return volcano_spec(queues={"research": {}}, nodes=nodes)

    nodes = [node(name, labels={"pool": "gpu"}) for name in ("n0", "n1")]
    dump = nodes, queue("research"), VOLCANO.job("runs", "n0", "n1"), VOLCANO.job("waits", None, None)
    assert effects(pool(2), pool(4), *dump) == [("waits", "can-start")]
    assert effects(pool(2), pool(1), *dump) == [("runs", "node-removed"), ("waits", "never-starts")]


def test_the_dump_gives_its_nodes_to_sides_that_have_none():
    old, new = ([queue("a", weight=weight), queue("b", weight=1)] for weight in (1, 3))
    (loss,) = report(old, new, running(NODES, conf("proportion"), old))["losses"]
    assert loss["summary"] == "GPU share when all are busy 8 → 4 (-4), as a gains"


def test_a_dump_without_pods_or_nodes_is_not_taken_for_an_idle_cluster():
    text = diff(limited(8), limited(4), running(limited(8))).stdout
    assert "The running cluster shows no Pods and no Nodes" in text
    assert "no job affected" not in text


def test_a_dump_is_of_one_cluster():
    for name in ("old/a.yaml", "old/b.yaml", "new/a.yaml", "new/b.yaml"):
        save(name, volcano_spec())
    result = run("diff", "old", "new", running(NODES))
    assert result.exit_code == 2
    assert "name one of a.yaml and b.yaml" in result.stderr


def shares(research, other):
    return [queue("research", deserved={GPU: research}), queue("other", deserved={GPU: other})]


def reclaiming(*, spares_gangs=False):
    plugins = [{"name": "gang", "enableReclaimable": spares_gangs}, {"name": "capacity"}]
    text = json.dumps({"actions": "allocate, reclaim", "tiers": [{"plugins": plugins}]})
    return conf() | {"data": {"volcano-scheduler.conf": text}}


def test_on_kai_a_lower_quota_exposes_the_preemptible_jobs_and_starts_the_one_that_gains():
    old, new = ([kai_queue("research", gpu=(own, -1)), kai_queue("other", gpu=(16 - own, -1))] for own in (16, 8))
    jobs = KAI.job("train", "n0"), KAI.job("serve", "n1", preemptibility="non-preemptible")
    found = effects(old, new, NODES, old, *jobs, KAI.job("waits", None, queue="other"))
    assert found == [("train", "evictable"), ("waits", "can-start")]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ([reclaiming()], [("runs", "evictable")]),
        ([reclaiming(spares_gangs=True)], []),
        ([conf("capacity")], []),
        ([], [("runs", "evictable")]),
    ],
    ids=["reclaim", "gang", "no reclaim", "unknown"],
)
def test_on_volcano_the_configuration_decides_who_becomes_evictable(settings, expected):
    dump = NODES, settings, shares(8, 8), VOLCANO.job("runs", "n0"), VOLCANO.job("within", "n1", queue="other")
    assert effects(shares(8, 8), shares(4, 12), *dump) == expected


def test_a_new_action_exposes_the_jobs_above_their_share():
    dump = NODES, conf("capacity"), shares(4, 12), VOLCANO.job("runs", "n0"), VOLCANO.job("within", "n1", queue="other")
    assert effects(conf("capacity"), reclaiming(), *dump) == [("runs", "evictable")]


def test_evictions_that_are_not_worked_out_are_said_to_be(monkeypatch):
    monkeypatch.setattr("gangplan.diff.waiting._MOST_PAIRS", 0)
    dump = running(NODES, shares(8, 8), VOLCANO.job("runs", "n0"), VOLCANO.job("waits", None))
    assert "would start by evicting others are not named" in diff(shares(8, 8), shares(8, 4), dump).stdout


def test_jobs_that_can_start_may_need_the_same_room():
    jobs = VOLCANO.job("runs", "n0"), VOLCANO.job("a", None), VOLCANO.job("b", None)
    assert "judged alone" in diff(limited(8), limited(32), running(NODES, limited(8), *jobs)).stdout
    assert "judged alone" not in diff(limited(8), limited(32), running(NODES, limited(8), *jobs[:2])).stdout
