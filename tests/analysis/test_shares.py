from gangplan.schedulers.kai.analysis.shares import kai_shares
from gangplan.schedulers.volcano.analysis.shares import volcano_shares
from tests.queue_objects import GPU, NESTED, cluster_with, conf, kai_queue, node, queue, shard

FAMILY = [
    queue("ml", capability={GPU: 16}),
    queue("vision", parent="ml", guarantee={GPU: 4}),
    queue("speech", parent="ml", capability={GPU: 14}, deserved={GPU: 14}),
]


def shares(*objects, **versions):
    return volcano_shares(cluster_with(*objects, **versions))


def ceiling(share, resource=GPU):
    amount, set_by, reserved = share.ceilings[resource]
    return amount, set_by and set_by.name, reserved


def test_a_child_has_its_parents_limit_less_what_its_siblings_are_guaranteed():
    found = shares(conf(NESTED), *FAMILY)
    assert ceiling(found["vision"]) == (16, "ml", 0)
    assert ceiling(found["speech"]) == (12, "ml", 4)
    assert (found["speech"].share, found["vision"].share) == ({GPU: 12}, {GPU: 4})


def test_a_parent_binds_nothing_without_hierarchy():
    found = shares(conf("capacity"), *FAMILY)
    assert found["vision"].ceilings == {}
    assert ceiling(found["speech"]) == (14, "speech", 0)


def test_guarantees_come_off_the_cluster_unless_root_is_unbounded():
    objects = [node("n1"), queue("held", guarantee={GPU: 6}), queue("other")]
    assert ceiling(shares(conf("capacity"), *objects)["other"]) == (2, None, 6)
    assert ceiling(shares(conf(NESTED), *objects, volcano="v1.14.1")["other"]) == (2, None, 6)
    assert shares(conf(NESTED), *objects, volcano="v1.14.2")["other"].ceilings == {}


def test_no_cpu_is_no_limit_but_no_gpu_is_one():
    assert list(shares(conf("capacity"), queue("q", capability={"cpu": 0, GPU: 0, "gpu": 1}))["q"].ceilings) == [GPU]


def test_it_says_whether_the_ceiling_is_enforced():
    muted = {"name": "capacity", "enabledAllocatable": False, "enableJobEnqueued": False}
    confs = ([], [conf()], [conf(muted)], [conf("proportion")])
    assert [shares(*each, queue("q"))["q"].enforced for each in confs] == [None, False, False, True]


def test_proportion_hands_what_a_limited_queue_cannot_use_to_the_others_by_weight():
    queues = [queue("small", weight=4, capability={GPU: 2}), queue("double", weight=2), queue("single")]
    found = shares(conf("proportion"), node("n1", gpus=32), *queues)
    assert {name: each.share[GPU] for name, each in found.items()} == {"small": 2, "double": 20, "single": 10}


def test_proportion_serves_a_guarantee_before_the_weights():
    found = shares(conf("proportion"), node("n1"), queue("held", guarantee={GPU: 6}), queue("heavy", weight=9))
    assert {name: each.share[GPU] for name, each in found.items()} == {"held": 6, "heavy": 2}


def test_an_absurdly_large_node_is_shared_out_like_any_other():
    assert shares(conf("proportion"), node("n1", gpus="1e99"), queue("q"))["q"].share[GPU] == 10**99


def test_queues_in_a_cycle_keep_their_own_limits():
    found = shares(conf(NESTED), queue("a", parent="b", capability={GPU: 1}), queue("b", parent="a"))
    assert ceiling(found["a"]) == (1, "a", 0)


def test_a_kai_queue_is_bound_by_the_lowest_limit_and_quota_above_it():
    queues = [kai_queue("ml", gpu=(2, 8)), kai_queue("team", "ml", gpu=(4, 16), cpu=(-1, 8000), memory={})]
    team = kai_shares(cluster_with(*queues))["team"]
    assert [ceiling(team, name)[:2] for name in ("gpu", "cpu", "memory")] == [(8, "ml"), (8, "team"), (0, "team")]
    assert team.quota_ceilings["gpu"].amount == 2
    assert team.enforced
    without = shard("default", plugins={"proportion": {"enabled": False}})
    assert not kai_shares(cluster_with(*queues, without))["team"].enforced
