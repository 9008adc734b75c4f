"""`why` and `explain` run no rules, and still say when they answer for objects that no cluster would hold."""

import json

import pytest

from tests.check.running import run
from tests.support import REPOSITORY

DUMP = (REPOSITORY / "examples" / "busy-cluster.yaml").read_text()


@pytest.mark.parametrize("command", ["why", "explain"])
@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("kind: Node", "kind: NODE", ":9: v1 has no kind NODE (and 5 more: run gangplan check)"),
        ("tier: 1", 'tier: "1"', 'HyperNode fabric-r1: spec.tier is the text "1"'),
        ("minMember: 2", "minMembers: 2", "spec.minMembers is not a field"),
    ],
)
def test_the_answer_comes_with_a_warning_that_names_the_cause(command, right, wrong, cause):
    result = run(command, "-", "--format=json", input=DUMP.replace(right, wrong))

    assert result.exit_code == 0
    assert json.loads(result.stdout)["workloads"]
    assert "the answer may be wrong" in result.stderr
    assert cause in result.stderr


@pytest.mark.parametrize("command", ["why", "explain"])
def test_a_sound_dump_has_no_warning(command):
    assert run(command, "-", input=DUMP).stderr == ""


def test_what_a_server_has_accepted_is_not_doubted():
    newer = """
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: other, resourceVersion: "7"}
spec: {fieldOfAFork: 1}
"""
    assert run("why", "-", input=DUMP + newer).stderr == ""
