"""`gangplan why` on files."""

import json

import pytest
import yaml
from click.testing import CliRunner

from gangplan.cli import main
from tests.dump_objects import KAI, VOLCANO, dump_text, node, owned_by, pod
from tests.why.asking import flat, usual
from tests.workload_objects import task, template, volcano_job

BUSY = flat(
    usual(VOLCANO),
    [node("a"), node("b"), node("c", unschedulable=True)],
    VOLCANO.job("hog", "a", metadata={"creationTimestamp": "2026-02-27T09:00:00Z", "namespace": "vision"}),
    pod("web-1", "b", gpu=2, metadata=owned_by("ReplicaSet/web-5d9f")),
    VOLCANO.job("train", None, metadata={"creationTimestamp": "2026-03-02T10:30:00Z"}),
    VOLCANO.job("tune", None),
    VOLCANO.job("typo", None, gpu=1, queue="reserch"),
)


@pytest.fixture
def why(tmp_path):
    def run(objects, *arguments, status=0):
        (tmp_path / "dump.json").write_text(dump_text(objects))
        result = CliRunner().invoke(main, ["why", str(tmp_path / "dump.json"), *arguments], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return run


def words(text):
    return " ".join(text.split())


def test_many_waiting_are_summed_up_first(why):
    text = words(why(BUSY))
    assert "3 gangs wait while 6 of 24 GPUs stand idle, and 8 more are on nodes that are cordoned" in text
    assert text.index("research no-capacity 2 16 1h30m") < text.index("ml/train")


def test_one_workload_in_detail(why):
    text = words(why(BUSY, "--workload", "ml/tune"))
    assert "1 in its queue may take the room first, starting with train" in text
    assert "hog vision research 3d3h 8 GPUs and 1 cpu" in text
    assert "3 ready 2 not cordoned" in text
    assert "typo" not in text


def test_a_running_workload_is_found_by_its_deployment(why):
    [answer] = json.loads(why(BUSY, "--workload", "web", "--format", "json"))["workloads"]
    assert (answer["state"], answer["cause"], answer["nodes"]) == ("running", None, ["b"])


def test_an_unknown_workload(why):
    assert "did you mean train?" in why(BUSY, "--workload", "trian", status=2)


def test_a_job_in_a_file_beside_the_dump(why, tmp_path):
    job = volcano_job(task("worker", 4, template(2)), queue="other") | {"metadata": {"name": "next"}}
    (tmp_path / "job.yaml").write_text(yaml.safe_dump(job))
    first = json.loads(why(BUSY, str(tmp_path / "job.yaml"), "--format", "json"))["workloads"][0]
    assert (first["name"], first["cause"], first["largestSize"]) == ("next", "no-capacity", 3)


def test_nothing_waits(why):
    assert "No gang waits" in why(flat(usual(KAI), node("a"), KAI.job("hog", "a")))


@pytest.mark.parametrize("form", ["text", "json"])
@pytest.mark.parametrize("focus", [(), ("--workload", "train"), ("--workload", "hog")])
def test_no_secret_of_a_pod_is_shown(why, form, focus):
    secret = "hunter2-in-the-environment"
    objects = json.loads(json.dumps(BUSY))
    for each in (each for each in objects if each["kind"] == "Pod"):
        each["spec"]["containers"][0] |= {"env": [{"name": "TOKEN", "value": secret}], "args": [f"--token={secret}"]}
        each["metadata"].setdefault("annotations", {})["kubectl.kubernetes.io/last-applied-configuration"] = secret
    assert "hunter2" not in why(objects, "--format", form, *focus)


def test_names_stay_text(why):
    text = why(flat(usual(KAI), node("a"), KAI.job("[red]\x1b[2Jhog", "a"), KAI.job("train", None)))
    assert "[red]\\x1b[2Jhog" in text


def test_the_output_of_several_kubectl_commands_in_one_file(tmp_path):
    (tmp_path / "dump.json").write_text(f"{dump_text(BUSY[:4])}\n{dump_text(BUSY[4:])}\n")
    result = CliRunner().invoke(main, ["why", str(tmp_path / "dump.json"), "--workload", "train", "--format", "json"])
    assert [each["cause"] for each in json.loads(result.stdout)["workloads"]] == ["no-capacity"]


def test_what_is_not_simulated_is_named_beside_the_cause(why):
    job = VOLCANO.job("train", None, pods={"volumes": [{"name": "data", "persistentVolumeClaim": {"claimName": "a"}}]})
    assert "unsure train-0 uses volume claims" in words(why(flat(BUSY, job)))
