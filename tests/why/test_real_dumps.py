"""Dumps of the real schedulers with one gang waiting, and the remedy after which it did start."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from gangplan.cli import main
from gangplan.inputs import Settings, load
from gangplan.why import why_cluster

DUMPS = Path(__file__).with_name("dumps")
CASES = {
    "kai-above-quota": ("queue-quota", "queue speech has a quota of 16", "it starts when earlier ends"),
    "kai-no-whole-rack": ("fragmented", "16 GPUs in one rack; r0 has 15 free", "it starts when notebook-r0-0 ends"),
    "volcano-cluster-full": ("no-capacity", "have 0 free", "it starts when hog ends"),
    "volcano-cordoned": ("no-eligible-node", "r0-1, r1-0 and r1-1 are cordoned", "uncordon r0-1"),
    "volcano-cpu-taken": ("no-capacity", "needs 32 cpu", "it starts when cache-r0-0 ends"),
    "volcano-gang-incomplete": ("gang-incomplete", "has 3 of the 4 pods", "lower minMember to 3"),
    "volcano-no-whole-node": ("fragmented", "at most 6 on any node", "it starts when notebook-r0-0 ends"),
    "volcano-own-limit": ("queue-limit", "queue speech is limited to 16", "it starts when earlier ends"),
}


def run(*arguments):
    result = CliRunner().invoke(main, ["why", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.mark.parametrize("name", CASES)
def test_the_cause_and_the_fix(name):
    cause, message, fix = CASES[name]
    [answer] = why_cluster(load([DUMPS / f"{name}.yaml"], Settings()).only().cluster).workloads
    assert (answer.name, answer.causes) == ("train", [cause])
    assert message in answer.message
    assert answer.fix.startswith(fix)
    assert answer.scheduler_message


def test_json_has_the_promised_fields():
    [answer] = json.loads(run(DUMPS / "volcano-own-limit.yaml", "--format", "json"))["workloads"]
    assert (answer["name"], answer["namespace"], answer["cause"]) == ("train", "default", "queue-limit")
    assert [(each["name"], each["namespace"]) for each in answer["holders"]] == [("earlier", "default")]
    [edit] = answer["remedies"][1]["edits"]
    assert (edit["name"], edit["path"], edit["value"]) == ("speech", ["spec", "capability", "nvidia.com/gpu"], "24")
