import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from gangplan.rules.example_files import examples
from tests.check.running import run
from tests.explain.asking import by_name, explained, lines_of, queue, volcano_spec
from tests.support import SPECS

CASES = Path(__file__).parents[1] / "cases"


def test_each_queue_has_the_number_of_nodes_that_it_may_use():
    queues = explained((SPECS / "node-groups.yaml").read_text())["queues"]
    assert {each["name"]: each["nodes"] for each in queues} == {"training": 4, "adhoc": 2}


def test_without_the_schedulers_configuration_the_nodes_are_unknown():
    [research] = explained(queue("research"))["queues"]
    assert (research["nodes"], research["enforced"]) == (None, None)


def test_a_ceiling_says_which_queue_sets_it_and_what_guarantees_take_off():
    spec = volcano_spec(
        """
        ml: {limit: {cpu: 32}, deserved: {cpu: 32}, guarantee: {cpu: 8}}
        speech: {parent: ml, deserved: {cpu: 8}, guarantee: {cpu: 8}}
        vision: {parent: ml, deserved: {cpu: 16}}
        """
    )
    vision = by_name(explained(spec)["queues"])["vision"]
    assert (vision["parent"], vision["share"]) == ("ml", {"cpu": "16"})
    assert vision["ceiling"] == {"cpu": {"amount": "24", "setBy": "ml", "reserved": "8"}}
    assert "└─ vision cpu 16 24 (from ml, less 8 guaranteed) all" in lines_of(spec)


def test_huge_pages_have_a_row_only_where_the_nodes_have_some():
    nodes = "nodes: {gpu: {count: 1, allocatable: {nvidia.com/gpu: 8, hugepages-1Gi: 4Gi, hugepages-2Mi: 0}}}\n"
    text = " ".join(lines_of(volcano_spec("a: {weight: 1}\nb: {weight: 3}") + nodes))
    assert "hugepages-1Gi" in text
    assert "hugepages-2Mi" not in text


def test_a_ray_cluster_on_volcano_gets_its_pod_group_and_a_verdict():
    [trainer] = explained((SPECS / "ray-on-volcano.yaml").read_text())["workloads"]
    assert (trainer["name"], trainer["verdict"]) == ("trainer", "possible")
    assert trainer["podGroup"]["metadata"]["name"] == "ray-trainer-pg"
    assert trainer["podGroup"]["spec"] == {
        "minMember": 10,
        "minResources": {"cpu": "80", "memory": "80Gi", "nvidia.com/h100": "80"},
        "networkTopology": {"mode": "hard", "highestTierAllowed": 1},
        "priorityClassName": "ml-tier1",
        "queue": "queue2",
    }


def test_a_ray_cluster_on_kai_shows_its_subgroups():
    lines = lines_of((SPECS / "ray-on-kai.yaml").read_text())
    assert "RayCluster default/two-racks: unknown" in lines
    assert "gang minMember 33" in lines
    assert "rack2: minMember 16, topology test-topology, requiredTopologyLevel rack" in lines


def test_a_gang_that_no_rack_holds_is_explained_in_numbers_and_is_no_failure_of_the_command():
    spec = (SPECS / "ray-on-volcano.yaml").read_text().replace("count: 10", "count: 8")
    [trainer] = explained(spec)["workloads"]
    assert trainer["verdict"] == "never"
    assert all(word in trainer["reasons"][0] for word in ("80", "rack", "64"))


def test_each_level_has_its_domains_and_its_largest_gang():
    [topology] = explained((SPECS / "ray-on-volcano.yaml").read_text())["topologies"]
    spine, rack = topology["levels"]
    assert [each["largestGang"]["nvidia.com/h100"] for each in (spine, rack)] == ["128", "80"]
    assert rack["largestGroups"] == {"headgroup": 10, "workers": 10}
    assert [(each["name"], each["parent"], each["nodes"]) for each in rack["domains"]] == [
        ("fabric-s1-r1", "fabric-s1", 10),
        ("fabric-s1-r2", "fabric-s1", 6),
    ]


def test_the_configuration_has_its_defaults_and_marks_what_was_changed():
    spec = (SPECS / "node-groups.yaml").read_text()
    [scheduler] = explained(spec)["schedulers"]
    assert scheduler["configuration"]["plugins"]["nodeorder"]["arguments"]["leastrequested.weight"] == 1
    assert scheduler["changed"]["plugins"] == {"nodegroup": {"arguments": {"strict": False}}}
    assert "nodegroup *strict=false enablePreferredOrder=false" in lines_of(spec)


def test_a_rejected_file_shows_the_built_in_configuration():
    [scheduler] = explained((CASES / "action-name-wrong-case" / "bad.yaml").read_text())["schedulers"]
    assert scheduler["rejected"] == "there is no action gangPreempt"
    assert scheduler["configuration"]["actions"] == ["enqueue", "allocate", "backfill"]


def test_a_kai_shard_shows_what_its_settings_switch_on_and_off():
    shard = """
        apiVersion: kai.scheduler/v1
        kind: SchedulingShard
        metadata: {name: default}
        spec: {placementStrategy: {gpu: spread}, actions: {preempt: {priority: 350}}, args: {qps: "9", qpss: "9"}}
    """
    [scheduler] = explained(shard, "--kai=v0.15.3")["schedulers"]
    policy = scheduler["configuration"]
    assert policy["actions"] == ["allocate", "preempt", "reclaim", "stalegangeviction"]
    assert policy["tiers"][0][-3:] == ["snapshot", "gpuspread", "nodeplacement"]
    assert policy["plugins"] == {"nodeplacement": {"arguments": {"cpu": "binpack", "gpu": "spread"}}}
    assert scheduler["flags"] == {"qps": "9"}


@pytest.mark.parametrize("form", ["text", "json"])
def test_a_password_never_shows(form):
    conf = """
actions: allocate
tiers: [{plugins: [{name: usage}]}]
metrics: {type: elasticsearch, address: "http://admin:hunter2@es", elasticsearch.password: hunter2}
"""
    output = run("explain", "-", "--format", form, input=conf).stdout
    assert "elasticsearch.password" in output
    assert "hunter2" not in output


def test_names_are_neither_markup_nor_control_codes():
    assert r"[red]a:smile:\x1b[2J unlimited unknown" in lines_of(queue(r'"[red]a:smile:\e[2J"'))


def test_queues_in_a_cycle_are_still_shown():
    lines = lines_of(queue("a", parent="b") + queue("b", parent="a"))
    assert {"a (under b) unlimited unknown", "└─ b unlimited unknown"} <= set(lines)


def test_a_spec_that_cannot_be_compiled_is_not_explained():
    result = run("explain", "-", input=volcano_spec("research: {limits: {cpu: 1}}"))
    assert (result.exit_code, result.stdout) == (1, "")
    assert "did you mean limit?" in result.stderr


def test_the_output_does_not_depend_on_the_hash_seed():
    command = [sys.executable, "-m", "gangplan", "explain", "--format=json", SPECS / "ray-on-volcano.yaml"]
    outputs = {subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12"}
    assert len(outputs) == 1


@pytest.mark.parametrize("rule_id", [name for name, each in examples().items() if not each.files])
def test_whatever_a_rule_finds_fault_with_is_explained_or_refused_without_a_crash(rule_id):
    example = examples()[rule_id]
    text, data = (
        run("explain", "-", *example.flags, "--format", form, input=example.fails) for form in ("text", "json")
    )
    assert text.exit_code == data.exit_code
    assert "queues" in json.loads(data.stdout) if data.exit_code == 0 else data.stderr


def test_a_pod_group_is_not_said_to_have_what_only_another_scheduler_reads():
    lines = lines_of("""
        apiVersion: scheduling.volcano.sh/v1beta1
        kind: PodGroup
        metadata: {name: trainer}
        spec: {minMember: 2, minSubGroup: 1, topologyConstraint: {requiredTopologyLevel: rack}}
    """)
    assert "gang minMember 2" in lines
    assert "topology requiredTopologyLevel rack" not in lines


def test_on_kai_a_parent_called_root_is_named_like_any_other():
    lines = lines_of("""
        apiVersion: scheduling.run.ai/v2
        kind: Queue
        metadata: {name: team}
        spec: {parentQueue: root}
    """)
    assert any(line.startswith("team (under root)") for line in lines)
