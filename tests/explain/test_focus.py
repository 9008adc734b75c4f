import json
from pathlib import Path

import pytest

from tests.check.running import run
from tests.dump_objects import VOLCANO, node, owned_by
from tests.explain.asking import explained, lines_of, queue

FLEET = "".join(
    queue(f"dept{department}") + "".join(queue(f"team{department}-{n}", parent=f"dept{department}") for n in range(19))
    for department in range(50)
)
TWO_JOBS = (Path(__file__).parents[1] / "cases" / "preempt-action-missing" / "good.yaml").read_text()


def test_a_thousand_queues_are_summarised_from_the_top():
    lines = lines_of(FLEET)
    assert len(lines) < 40
    assert [line.split()[:2] for line in lines[4:7]] == [["dept0", "+19"], ["dept1", "+19"], ["dept2", "+19"]]
    assert "… 25 more" in lines
    assert "Showing 25 of 1,000. Pick a queue with --queue, or see all with --format json." in lines


def test_json_is_not_summarised():
    assert len(explained(FLEET)["queues"]) == 1000


def test_a_queue_comes_with_all_that_is_below_it():
    names = [each["name"] for each in explained(FLEET, "--queue=dept7")["queues"]]
    assert sorted(names) == sorted(["dept7", *(f"team7-{n}" for n in range(19))])


def test_a_queue_comes_with_its_ancestors():
    assert [line.split(" unlimited")[0] for line in lines_of(FLEET, "--queue=team7-3")[4:6]] == ["dept7", "└─ team7-3"]


@pytest.mark.parametrize(("name", "count"), [("research", 2), ("idle", 0)])
def test_a_queue_comes_with_its_own_workloads(name, count):
    assert len(explained(TWO_JOBS + queue("idle"), "--queue", name)["workloads"]) == count


@pytest.mark.parametrize("name", ["release-eval", "ml/release-eval"])
def test_a_workload_comes_with_its_queue_and_its_whole_pod_group(name):
    report = explained(TWO_JOBS + queue("idle"), "--workload", name)
    assert [each["name"] for each in (*report["queues"], *report["workloads"])] == ["research", "release-eval"]
    assert "name: ray-release-eval-pg" in lines_of(TWO_JOBS, "--workload", name)


@pytest.mark.parametrize(
    ("option", "message"),
    [("--queue=reserch", "did you mean research?"), ("--workload=relese-eval", "did you mean release-eval?")],
)
def test_an_unknown_name_gets_a_suggestion(option, message):
    result = run("explain", "-", option, input=TWO_JOBS)
    assert result.exit_code == 2
    assert message in result.stderr


@pytest.mark.parametrize("name", ["train", "pg-1234"])
def test_a_pod_group_goes_by_an_owner_that_is_only_a_reference(name):
    objects = [node("a"), *VOLCANO.job("pg-1234", "a", metadata=owned_by("Job/train"))]
    text = json.dumps({"apiVersion": "v1", "kind": "List", "items": objects})
    [found] = explained(text, "--workload", name)["workloads"]
    assert (found["name"], found["owner"]) == ("pg-1234", {"kind": "Job", "name": "train"})
