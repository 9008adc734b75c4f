"""Gangs that wait for nodes."""

import pytest

from tests.dump_objects import KAI, NOW, VOLCANO, node, owned_by, pod
from tests.queue_objects import groups
from tests.why.asking import ON_BOTH, answer, ask, queue, usual
from tests.workload_objects import conf, hypernode, kai_topology

TWO = [node("a"), node("b")]
RACKS = [node(name, labels={"zone": "z", "rack": f"r{name[0]}"}) for name in ("1a", "1b", "2a", "2b")]
FABRIC = [hypernode("r1"), hypernode("r2"), kai_topology()]
HARD = {"networkTopology": {"mode": "hard", "highestTierAllowed": 1}}
REQUIRED = {"topologyConstraint": {"topology": "fabric", "requiredTopologyLevel": "rack"}}


def in_a_rack(scheduler):
    return HARD if scheduler is VOLCANO else REQUIRED


def ending(found):
    return sorted(each.name for each in found.remedies[0].end)


@ON_BOTH
def test_one_large_job_ends_rather_than_several_that_hold_as_much(scheduler):
    nodes = [*TWO, node("c"), node("d")]
    running = [*scheduler.job("one", "a"), *scheduler.job("two", "b"), *scheduler.job("large", "c", "d")]
    found = answer(usual(scheduler), nodes, running, scheduler.job("train", None, None))
    assert (found.cause, ending(found), found.remedies[0].nodes) == ("no-capacity", ["large"], ["c", "d"])
    assert {each.name for each in found.holders} == {"one", "two", "large"}


@ON_BOTH
def test_two_notebooks_end_rather_than_a_job_of_a_whole_node(scheduler):
    running = [*scheduler.job("large", "a"), *scheduler.job("one", "b", gpu=1), *scheduler.job("two", "b", gpu=2)]
    found = answer(usual(scheduler), TWO, running, scheduler.job("train", None))
    assert sorted(ending(found)) == ["one", "two"]


@ON_BOTH
def test_pods_of_other_schedulers_hold_room_and_finished_ones_do_not(scheduler):
    pods = [pod("web", "a", gpu=1), pod("done", "a", gpu=7, phase="Succeeded")]
    found = answer(usual(scheduler), node("a"), pods, scheduler.job("train", None))
    assert [each.name for each in found.holders] == ["web"]
    assert "has 7 free" in found.message


@ON_BOTH
def test_terminating_pods_need_only_time(scheduler):
    pods = [pod("old", "b", gpu=8, metadata={"deletionTimestamp": NOW}), pod("web", "a", gpu=1)]
    found = answer(usual(scheduler), TWO, pods, scheduler.job("train", None))
    assert found.fix == "it starts when the terminating pods of old are gone"


def test_a_daemon_set_ends_only_as_a_last_resort():
    agent = pod("agent-a", "a", cpu=4, metadata=owned_by("DaemonSet/agent"))
    cluster = [*usual(VOLCANO), node("a"), agent, pod("x", "a", cpu=2), pod("y", "a", cpu=2)]
    assert ending(answer(cluster, VOLCANO.job("train", None, cpu=60))) == ["x", "y"]


@ON_BOTH
def test_what_daemon_sets_hold_is_never_room(scheduler):
    agents = [pod(f"agent-{on}", on, cpu=4, metadata=owned_by("DaemonSet/agent")) for on in "ab"]
    found = answer(usual(scheduler), TWO, agents, scheduler.job("train", None, cpu=64))
    assert found.causes == ["no-eligible-node"]
    assert found.message.endswith("has 60. That is what DaemonSets leave (agent), and they never end")
    assert "at most 60 cpu in each pod" in found.fix
    assert "DaemonSet" not in answer(usual(scheduler), TWO, agents, scheduler.job("train", None, gpu=9)).message


@ON_BOTH
def test_a_partly_bound_gang_that_never_fits_whole(scheduler):
    cluster = [*usual(scheduler), *TWO, *scheduler.job("train", "a", "b", None)]
    found = answer(cluster)
    assert (found.causes, found.fix) == (["no-eligible-node"], "make the gang smaller, or add nodes")
    assert "the 2 pods that it has on nodes leave no room for the other 1" in found.message
    assert answer(cluster, node("c", unschedulable=True)).fix == "uncordon c"
    assert answer(cluster, node("c"), pod("web", "c", gpu=1)).cause == "no-capacity"


def test_a_node_takes_only_so_many_pods():
    full = node("a")
    full["status"]["allocatable"]["pods"] = "1"
    found = answer(usual(KAI), full, pod("web", "a"), KAI.job("train", None))
    assert (found.cause, ending(found)) == ("no-capacity", ["web"])


def test_resources_that_are_free_on_different_nodes():
    found = answer(usual(KAI), TWO, pod("x", "a", gpu=8), pod("y", "b", cpu=60), KAI.job("train", None, cpu=16))
    assert (found.cause, len(ending(found))) == ("fragmented", 1)


@ON_BOTH
def test_a_gang_with_pods_to_spare_needs_only_its_minimum(scheduler):
    running = [pod("x", "a", gpu=8), pod("y", "b", gpu=8)]
    found = answer(usual(scheduler), TWO, running, scheduler.job("train", None, None, None, minMember=1))
    assert (found.needs["nvidia.com/gpu"], ending(found)) == ("8", ["x"])


@ON_BOTH
def test_a_gang_that_has_its_minimum_does_not_wait_but_grows(scheduler):
    why = ask(usual(scheduler), node("a"), scheduler.job("train", "a", None, minMember=1))
    assert (why.workloads, [each.cause for each in why.growing]) == ([], ["no-capacity"])
    assert why.growing[0].fix == "add nodes, or make the gang smaller"


@ON_BOTH
def test_a_lost_member_must_return_to_the_rack_of_the_others(scheduler):
    job = scheduler.job("train", "1a", None, **in_a_rack(scheduler))
    why = ask(usual(scheduler), RACKS, FABRIC, pod("web", "1b", gpu=1), job)
    assert (ending(why.workloads[0]), why.workloads[0].nodes) == (["web"], ["1a", "1b"])
    assert [each.name for each in why.summary.incomplete] == ["train"]


@ON_BOTH
def test_the_rack_that_is_cheapest_to_clear(scheduler):
    running = [pod("x", "1a", gpu=1), pod("y", "1b", gpu=1), pod("z", "2b", gpu=2)]
    found = answer(usual(scheduler), RACKS, FABRIC, running, scheduler.job("train", None, None, **in_a_rack(scheduler)))
    assert (found.cause, ending(found)) == ("fragmented", ["z"])


@ON_BOTH
def test_each_subgroup_needs_a_rack(scheduler):
    if scheduler is KAI:
        spec = {"subGroups": [{"name": name, "minMember": 2, **REQUIRED} for name in "pq"]}
    else:
        spec = {"subGroupPolicy": [{"name": "part", "subGroupSize": 2, "matchLabelKeys": ["part"], **HARD}]}
    group, *pods = scheduler.job("train", None, None, None, None, **spec)
    for each, part in zip(pods, "ppqq", strict=True):
        each["metadata"]["labels"] = {"part": part, "kai.scheduler/subgroup-name": part}
    cluster = [*usual(scheduler), *RACKS, node("spare"), *FABRIC, pod("web", "2a", gpu=1), group]
    found = answer(cluster, pods)
    assert (found.cause, ending(found)) == ("fragmented", ["web"])
    assert "has 1 of the 2 pods that subgroup" in answer(cluster, pods[:3]).message


@ON_BOTH
@pytest.mark.parametrize(
    ("only", "pods", "says", "fix"),
    [
        (node("a", unschedulable=True), {}, "a is cordoned", "uncordon a"),
        (node("a", ready="Unknown"), {}, "a is not ready", "repair a"),
        (node("a", taints=[{"key": "team", "effect": "NoSchedule"}]), {}, "the taint team", "toleration for team"),
        (node("a"), {"nodeSelector": {"model": "h100"}}, "(model In h100) matches 0 nodes", "so that it matches a"),
        (node("a", gpu=4), {}, "the largest node that it may use has 4", "ask for at most 4 GPUs in each pod"),
    ],
)
def test_it_would_not_fit_on_empty_nodes(scheduler, only, pods, says, fix):
    found = answer(usual(scheduler), only, scheduler.job("train", None, pods=pods))
    assert (found.cause, found.nodes) == ("no-eligible-node", [])
    assert says in found.message
    assert fix in found.fix


@ON_BOTH
def test_it_is_larger_than_any_rack(scheduler):
    found = answer(usual(scheduler), RACKS, FABRIC, scheduler.job("train", None, None, None, **in_a_rack(scheduler)))
    assert found.cause == "no-eligible-node"
    assert "in one rack; the largest has 16" in found.message


def test_only_the_nodes_that_matter_are_blamed():
    nodes = [node("a", unschedulable=True), node("cpu", gpu=0, unschedulable=True)]
    assert answer(usual(KAI), nodes, KAI.job("train", None)).message.endswith(": a is cordoned")


def test_kai_places_nothing_on_a_node_under_pressure():
    pressed = node("a")
    pressed["status"]["conditions"].append({"type": "DiskPressure", "status": "True"})
    assert answer(usual(KAI), pressed, KAI.job("train", None)).cause == "no-eligible-node"


def test_a_queue_keeps_to_its_node_group():
    nodes = [node(name, labels={"volcano.sh/nodegroup-name": name}) for name in "ab"]
    cluster = [
        queue(VOLCANO, affinity=groups(required=["a"])),
        *nodes,
        pod("web", "a", gpu=1),
        *VOLCANO.job("train", None),
    ]
    for settings in ([conf("predicates", "nodegroup")], []):
        found = answer(cluster, settings)
        assert (found.cause, found.nodes) == ("no-capacity", ["a"])


@ON_BOTH
def test_an_idle_cordoned_node_is_another_way(scheduler):
    found = answer(
        usual(scheduler), node("a"), node("b", unschedulable=True), pod("web", "a", gpu=1), scheduler.job("train", None)
    )
    assert found.fix == "it starts when web ends; or uncordon b"


def test_the_funnel_counts_nodes_after_each_condition():
    h100, taints = {"model": "h100"}, [{"key": "team", "effect": "NoSchedule"}]
    nodes = [
        node("down", ready="False"),
        node("off", unschedulable=True),
        node("other"),
        node("tainted", labels=h100, taints=taints),
    ]
    nodes += [node(name, labels=h100) for name in "ab"]
    running = [pod("x", "a", gpu=1), pod("y", "b", cpu=64)]
    [funnel] = answer(usual(KAI), nodes, running, KAI.job("train", None, pods={"nodeSelector": h100})).funnels
    assert [each.nodes for each in funnel.steps] == [6, 5, 4, 3, 2, 1, 0, 0]


def test_a_part_of_a_gpu_needs_a_whole_one_unless_a_shared_one_has_room():
    def sharing(name, on, fraction):
        labels = {"runai-gpu-group": "one"} if on else {}
        return KAI.job(
            name, on, gpu=0, pods={"metadata": {"annotations": {"gpu-fraction": fraction}, "labels": labels}}
        )

    reservation = pod("reservation", "a", gpu=1, metadata={"labels": {"runai-gpu-group": "one"}})
    cluster = [*usual(KAI), node("a", gpu=1), reservation, *sharing("half", "a", "0.5")]
    assert answer(cluster, sharing("train", None, "0.6")).fix == "it starts when half ends"
    assert answer(cluster, sharing("train", None, "0.5")).cause == "unknown"
