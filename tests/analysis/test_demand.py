from decimal import Decimal

import pytest
import yaml

from gangplan.analysis.demand.allotments import busy_divisions, divisions
from tests.queue_objects import GPU, LENIENT, NESTED, cluster_with, groups, kai_queue, manifest, node, queue, shard

UNPROTECTIVE = {"name": "gang", "enableReclaimable": False}


def conf(*plugins, actions="allocate, reclaim", gang=UNPROTECTIVE):
    entries = [{"name": each} if isinstance(each, str) else each for each in (gang, "predicates", *plugins)]
    text = yaml.safe_dump({"actions": actions, "tiers": [{"plugins": entries}]})
    return manifest("v1", "ConfigMap", "scheduler", data={"volcano-scheduler.conf": text})


def share(name, gpus, **spec):
    return queue(name, deserved={GPU: gpus}, **spec)


def quota(name, gpus, weight=1, parent="", pool=None, limit=-1):
    return kai_queue(name, parent, pool, gpu={"quota": gpus, "limit": limit, "overQuotaWeight": weight})


def division(*objects, **demand):
    """On 32 GPUs unless there are nodes. Every queue is busy unless some have a demand."""
    nodes = [] if any(each["kind"] == "Node" for each in objects) else [node("n1", gpus=32)]
    cluster = cluster_with(*objects, *nodes)
    scheduler = "kai" if any("run.ai" in each["apiVersion"] for each in objects) else "volcano"
    if demand:
        return divisions(cluster, scheduler, {name: {GPU: Decimal(gpus)} for name, gpus in demand.items()})[GPU]
    return busy_divisions(cluster)[scheduler][GPU]


def figures(*objects, **demand):
    return {name: (each.gets, each.at_least) for name, each in division(*objects, **demand).queues.items()}


@pytest.mark.parametrize(
    ("objects", "expected"),
    [
        ([conf("capacity"), share("a", 12), share("b", 4)], {"a": (24, 12), "b": (8, 4)}),
        ([conf("capacity"), share("a", 4, weight=3), share("b", 4)], {"a": (16, 4), "b": (16, 4)}),
        ([conf("proportion"), queue("a", weight=3), queue("b")], {"a": (24, 24), "b": (8, 8)}),
        ([conf("proportion", actions="allocate"), queue("a", weight=3), queue("b")], {"a": (24, 0), "b": (8, 0)}),
        (
            [conf(NESTED), share("ml", 24), share("a", 12, parent="ml"), share("b", 6, parent="ml"), share("c", 8)],
            {"ml": (24, 18), "a": (16, 12), "b": (8, 6), "c": (8, 8)},
        ),
        ([quota("a", 12), quota("b", 4)], {"a": (20, 20), "b": (12, 12)}),
        ([quota("a", 0, 3), quota("b", 0)], {"a": (24, 24), "b": (8, 8)}),
        ([quota("a", -1, 3), quota("b", -1)], {"a": (16, 0), "b": (16, 0)}),
        ([quota("a", 4, 3), quota("b", 4)], {"a": (22, 22), "b": (10, 10)}),
        (
            [quota("ml", 24), quota("a", 12, parent="ml"), quota("b", 6, parent="ml"), quota("c", 8)],
            {"ml": (24, 24), "a": (15, 15), "b": (9, 9), "c": (8, 8)},
        ),
    ],
)
def test_busy_queues_get_what_the_schedulers_gave_them(objects, expected):
    assert figures(*objects) == expected


def test_a_queue_has_what_the_others_cannot_use_even_without_reclaim():
    objects = [conf("capacity", actions="allocate"), share("a", 4, capability={GPU: 10}), share("b", 4), share("c", 4)]
    assert figures(*objects, a=32, b=32, c=2) == {"a": (10, 0), "b": (20, 20), "c": (2, 0)}


def test_nothing_comes_back_from_a_queue_that_is_not_reclaimable_or_from_protected_gangs():
    assert figures(conf("capacity"), share("a", 16, reclaimable=False), share("b", 16)) == {"a": (16, 16), "b": (16, 0)}
    protected = division(conf("capacity", gang="gang"), share("a", 16), share("b", 16)).queues["a"]
    assert protected.at_least == 0
    assert "the gang plugin keeps reclaim from evicting" in protected.why_at_least


def test_queues_compete_only_for_the_nodes_that_they_have_in_common():
    nodes = [node("n1", group="x"), node("n2", group="y", gpus=24)]
    queues = [share(name, 2, affinity=groups(required=[group])) for name, group in ("ax", "bx", "cy")]
    assert figures(conf("capacity", LENIENT), *nodes, *queues) == {"a": (4, 2), "b": (4, 2), "c": (24, 24)}


def test_each_pool_is_divided_by_its_own_shard():
    nodes = [node("n1", {"kai.scheduler/node-pool": "x"}), node("n2", gpus=24)]
    queues = [quota("a", 0, 3, pool="x"), quota("b", 0, pool="x"), quota("c", 0)]
    assert figures(*nodes, *queues) == {"a": (6, 6), "b": (2, 2), "c": (24, 24)}


def test_an_idle_share_is_lent_to_a_sibling_first():
    objects = [conf(NESTED), share("ml", 16), share("a", 8, parent="ml"), share("b", 8, parent="ml"), share("c", 16)]
    assert division(*objects, b=12, c=20).loans(division(*objects).shares) == [("a", "b", 4), ("a", "c", 4)]


def test_time_based_fair_share_makes_the_figures_uncertain():
    usage = {"usageDBConfig": {"clientType": "prometheus"}}
    assert "time-based fair share" in division(shard("default", **usage), quota("a", 4)).notes[0]
    assert not division(shard("default", kValue=0, **usage), quota("a", 4)).notes


def test_an_absurd_number_of_gpus_takes_no_longer(monkeypatch):
    monkeypatch.setattr("gangplan.analysis.demand.together._MOST_TURNS", 100)
    found = figures(conf("capacity"), node("n1", gpus="1e12"), share("a", 1), share("b", 1))
    assert found["a"][0] + found["b"][0] == 10**12


def test_volcano_lets_the_family_with_the_oldest_queue_borrow_first():
    family = [share("p", 8), share("a", 8, parent="p"), share("q", 8), share("b", 8, parent="q")]
    found = division(conf(NESTED), *family)
    assert (found.queues["a"].gets, found.queues["b"].gets) == (24, 8)
    assert "branch of the tree with the oldest queue borrows first" in found.notes[0]


def test_a_higher_priority_wins_back_what_is_reclaimed_from_it():
    assert figures(conf("capacity"), share("a", 16, priority=1), share("b", 16)) == {"a": (32, 16), "b": (0, 0)}
