"""On an empty cluster, no workload called `never` starts, and every one called `possible` does."""

import random
import re

import pytest

from gangplan.analysis.verdicts import verdicts
from gangplan.plan import plan_value
from tests.conformance.deploying import prepare
from tests.conformance.recording import confirm, recorded, replayed
from tests.conformance.releases import has
from tests.conformance.workloads import GPU, pool, ray_cluster
from tests.conformance.worlds import spec_for, submit
from tests.harness.upstream import KAI

WORKLOADS = 24
FABRIC = {"fabric": {"levels": ["spine", "rack"]}}


def rack(count, spine, name, gpus, group):
    return pool(count, {"spine": spine, "rack": name, "volcano.sh/nodegroup-name": group}, gpus)


# 48 GPUs: racks of 16, 8, 16 and 8 under spines of 24.
NODES = {
    "a": rack(2, "s1", "a", 8, "big"),
    "b": rack(1, "s1", "b", 8, "big"),
    "c": rack(4, "s2", "c", 4, "small"),
    "d": rack(2, "s2", "d", 4, "small"),
}
VOLCANO_TREE = {
    "org": {"limit": {GPU: 20}, "nodeGroups": {"preferred": ["big", "small"]}},
    "heir": {"parent": "org"},
    "capped": {"parent": "org", "limit": {GPU: 12, "cpu": 48}},
    "tied": {"nodeGroups": {"required": ["small"]}},
    "free": {"nodeGroups": {"required": ["big", "small"]}},
}
SPREADING = {
    "actions": ["enqueue", "allocate", "backfill"],
    "tiers": [["priority", "gang"], ["overcommit", "predicates", "proportion", "nodeorder", "network-topology-aware"]],
}
WORLDS = {
    "weights": {"queues": {"free": {}, "capped": {"limit": {GPU: 12, "cpu": 48}, "weight": 3}}},
    "guarantees": {
        "queues": {
            "free": {},
            "owner": {"guarantee": {GPU: 28}, "deserved": {GPU: 28}},
            "capped": {"deserved": {GPU: 4}, "limit": {GPU: 16}},
        }
    },
    "tree": {"queues": VOLCANO_TREE},
    "spreading": {"queues": {"free": {}}, "policies": {"default": SPREADING}},
    "quotas": {
        "queues": {
            "org": {"deserved": {GPU: 16}, "limit": {GPU: 24}},
            "heir": {"parent": "org", "deserved": {GPU: 12}},
            "capped": {"parent": "org", "deserved": {GPU: 4}, "limit": {GPU: 12, "cpu": 48}},
            "top": {"deserved": {GPU: 32}},
            "free": {"parent": "top", "deserved": {GPU: 24}},
            "idle": {"parent": "top", "weight": 0},
        }
    },
}
# The operator's integration cannot place a group by itself.
BATCH_SCHEDULERS = {
    "weights": "volcano",
    "guarantees": "volcano",
    "tree": "none",
    "spreading": "none",
    "quotas": "none",
}


def workload(world, index, places_groups):
    chance, queues = random.Random(f"{world} {index}"), WORLDS[world]["queues"]
    leaves = sorted(queues.keys() - {queue.get("parent") for queue in queues.values()})

    def group():
        sizes = {"pods": chance.randint(1, 4), "gpus": chance.choice((1, 2, 3, 4, 4, 5, 8))}
        extras = {"cpu": (0.15, (20, 40)), "level": (0.5, ("rack", "rack", "spine")), "on": (0.12, ("a", "c", "d"))}
        return sizes | {key: chance.choice(values) for key, (odds, values) in extras.items() if chance.random() < odds}

    case = {"world": world, "queue": chance.choice(leaves), "groups": [group() for _ in range(chance.randint(1, 2))]}
    case |= {"level": chance.choice(("rack", "spine"))} if chance.random() < 0.4 else {}
    case |= {"priority": "build"} if world == "quotas" and chance.random() < 0.4 else {}
    for each in case["groups"]:
        if not places_groups or (each.get("level"), case.get("level")) == ("spine", "rack"):
            each.pop("level", None)
    return case


def spec_of(source, case, name):
    def placed(part):
        return {"placement": {"topology": "fabric", "required": part["level"]}} if "level" in part else {}

    groups = {f"group{index}": group for index, group in enumerate(case["groups"])}
    manifest = ray_cluster(name, {"cpu": 1}, **{key: group["pods"] for key, group in groups.items()})
    for spec, group in zip(manifest["spec"]["workerGroupSpecs"], case["groups"], strict=True):
        pod = spec["template"]["spec"]
        pod["containers"][0]["resources"] = {"limits": {"cpu": group.get("cpu", 2), GPU: group["gpus"]}}
        pod |= {"nodeSelector": {"rack": group["on"]}} if "on" in group else {}
    entry = {"manifest": manifest, "queue": case["queue"], **placed(case)}
    entry |= {"groups": {key: placed(group) for key, group in groups.items() if "level" in group}}
    entry |= {"priorityClass": case["priority"]} if "priority" in case else {}
    world = {"nodes": NODES, "topologies": FABRIC, **WORLDS[case["world"]]}
    return spec_for(source, world, {name: entry}, BATCH_SCHEDULERS[case["world"]])


def verdict(source, case):
    (only,) = verdicts(plan_value(spec_of(source, case, "job")).cluster).values()
    return only


def try_each(testbed, source, world, places_groups):
    cases = [workload(world, index, places_groups) for index in range(WORKLOADS)]
    prepare(testbed, spec_of(source, cases[0], "none") | {"ray": {}})
    answers = []
    for index, case in enumerate(cases):
        size = submit(testbed, spec_of(source, case, f"try{index}"), f"try{index}")
        testbed.settle(unless=lambda size=size: len(testbed.nodes_of()) == size)
        answers.append({0: "waits", size: "starts"}.get(len(testbed.nodes_of()), "starts in part"))
        testbed.remove_workloads()
    confirm("verdicts", f"{source}.{world}", cases, answers, lambda case: verdict(source, case).answer == "unknown")


@pytest.mark.cluster
@pytest.mark.parametrize("world", ["weights", "guarantees", "tree", "spreading"])
def test_volcano_answers_as_recorded(volcano, world):
    places_groups = BATCH_SCHEDULERS[world] == "none" and has(volcano.volcano, "sub-groups")
    try_each(volcano, str(volcano.volcano), world, places_groups)


@pytest.mark.cluster
def test_kai_answers_as_recorded(kai):
    try_each(kai, str(KAI[-1]), "quotas", places_groups=True)


@replayed("verdicts")
def test_the_verdict_is_what_happened(source, case, answer):
    said = verdict(source.rpartition(".")[0], case)

    if said.answer == "unknown":  # with every fact at hand, only the order of the pods can leave it unknown
        assert all(re.search("one at a time|none is ruled out", reason) for reason in said.reasons)
    else:
        assert said.answer == {"starts": "possible", "waits": "never"}[answer], said.reasons


def test_few_verdicts_are_unknown():
    answers = [verdict(source.rpartition(".")[0], case).answer for source, _, case, _ in recorded("verdicts")]

    assert answers.count("unknown") < len(answers) / 10
