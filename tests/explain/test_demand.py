import pytest
import yaml

from tests.check.running import run
from tests.explain.asking import by_name, explained, lines_of
from tests.queue_objects import GPU, LIVE, kai_queue, manifest, node

NODES = "nodes: {n: {count: 4, allocatable: {cpu: 64, nvidia.com/gpu: 8}}}\n"
VOLCANO = "apiVersion: gangplan/v1\nvolcano: {version: v1.15.1, scheduler: {}}\n"
KAI = "apiVersion: gangplan/v1\nkai: {version: v0.17.0}\n"
SHARES = "queues: {a: {deserved: {nvidia.com/gpu: 12}}, b: {deserved: {nvidia.com/gpu: 4}}}\n"
TREE = "queues: {ml: {}, a: {parent: ml}, b: {parent: ml}, c: {}}\n"


def figures(text, *demand):
    queues = explained(text, *(f"--demand={each}" for each in demand))["queues"]
    return {each["name"]: (each["gets"][GPU], each["atLeast"][GPU]) for each in queues}


def job(name, queue, pods, *, on=None, priority=50):
    spec = {"queue": queue, "minMember": pods, "priorityClassName": f"p{priority}"}
    container = {"name": "main", "resources": {"limits": {GPU: 4}}}
    pod = {"schedulerName": "kai-scheduler", "containers": [container], **({"nodeName": on} if on else {})}
    metadata = LIVE | {"annotations": {"pod-group-name": name}}
    return [
        manifest("scheduling.k8s.io/v1", "PriorityClass", f"p{priority}", value=priority),
        manifest("scheduling.run.ai/v2alpha2", "PodGroup", name, LIVE, spec=spec),
        *(manifest("v1", "Pod", f"{name}-{index}", metadata, spec=pod) for index in range(pods)),
    ]


def dump(*objects):
    return yaml.safe_dump_all([node("n1"), kai_queue("a", gpu=(4, -1)), kai_queue("b", gpu=(4, -1)), *objects])


def test_without_a_demand_there_are_no_figures():
    whole = explained(VOLCANO + NODES + SHARES)
    assert (whole["demand"], whole["queues"][0]["gets"], whole["queues"][0]["atLeast"]) == ([], None, None)


def test_all_makes_every_queue_busy_and_a_named_queue_comes_before_that():
    assert figures(VOLCANO + NODES + SHARES, "all") == {"a": (24, 12), "b": (8, 4)}
    assert figures(VOLCANO + NODES + SHARES, "all", "a=2") == {"a": (2, 2), "b": (30, 30)}


def test_a_queue_that_is_not_named_is_idle_and_one_that_is_named_twice_adds_up():
    assert figures(VOLCANO + NODES + SHARES, "b=3", "b=4") == {"a": (0, 0), "b": (7, 7)}


def test_the_text_gives_reasons_loans_and_what_it_assumes():
    lines = lines_of(VOLCANO + NODES + SHARES, "--demand=a=2", "--demand=b=40")
    assert "b 40 30 30 its share of 4, and 26 more by borrowing; no other queue can take them" in lines
    assert "a lends 10 to b." in lines
    assert any("assume pods of one GPU" in line for line in lines)


def test_a_share_on_kai_has_its_part_of_the_surplus():
    share = {"deserved": {GPU: 4, "cpu": 28}}
    text = KAI + NODES + yaml.safe_dump({"queues": {"a": share | {"weight": 3}, "b": share}})
    assert [each["share"] for each in explained(text)["queues"]] == [
        {"cpu": "178", "gpu": "22"},
        {"cpu": "78", "gpu": "10"},
    ]
    assert figures(text, "all") == {"a": (22, 22), "b": (10, 10)}


def test_a_share_is_never_more_than_the_queue_gets():
    text = VOLCANO + NODES + SHARES.replace("12", "48").replace(" 4}", " 16}")
    assert [each["share"][GPU] for each in explained(text)["queues"]] == ["24", "8"]


def test_without_nodes_it_says_that_there_is_nothing_to_divide():
    assert "The input has no nodes with GPUs to divide." in lines_of(VOLCANO + SHARES, "--demand=all")


@pytest.mark.parametrize(
    ("demand", "words"),
    [("a", "is not all, or a queue"), ("a=-1", "whole number"), ("mll=1", "no queue mll"), ("ml=1", "for a and b")],
)
def test_a_demand_that_cannot_be_meant_is_refused(demand, words):
    result = run("explain", "-", f"--demand={demand}", input=KAI + NODES + TREE)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in " ".join(result.stderr.split())


def test_a_repeated_queue_adds_up():
    assert list(by_name(explained(KAI + TREE, "--queue=a", "--queue=c")["queues"])) == ["a", "c", "ml"]


def test_queues_with_no_nodes_in_common_do_not_reclaim_from_each_other():
    queues = {name: {"deserved": {GPU: 4}, "nodeGroups": {"required": [group]}} for name, group in ("ax", "bx", "cy")}
    text = VOLCANO + yaml.safe_dump({"queues": queues})
    (evictions,) = explained(text)["evictions"]
    assert (evictions["claimants"], evictions["lenders"], evictions["alone"]) == (["a", "b"], ["a", "b"], ["c"])
    assert "a and b can reclaim from one another, on nodes with volcano.sh/nodegroup-name=x" in lines_of(text)


def test_the_demand_of_a_dump_is_what_runs_and_waits():
    text = dump(*job("first", "a", 2, on="n1"), *job("second", "b", 1, priority=40))
    queues = by_name(explained(text)["queues"])
    assert [(each["used"], each["waiting"]) for each in queues.values()] == [({GPU: "8"}, {}), ({}, {GPU: "4"})]
    assert figures(text) == {"a": (4, 4), "b": (4, 4)}
    assert figures(text, "b=0") == {"a": (8, 8), "b": (0, 0)}


def test_work_that_cannot_be_preempted_gets_no_more_than_the_quota():
    assert figures(dump(*job("fixed", "a", 2, priority=100)))["a"] == (4, 4)


def test_a_dump_is_not_said_to_have_room_where_it_has_none():
    text = dump(*job("first", "a", 2, on="n1"), *job("second", "a", 1, priority=40))
    first, second = explained(text)["workloads"]
    assert (first["verdict"], first["now"]["state"]) == ("possible", "running")
    assert (second["verdict"], second["now"]["cause"]) == ("possible", "no-capacity")
    assert not [line for line in lines_of(text) if "there is room" in line]
