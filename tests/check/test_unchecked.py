import json

import pytest

from gangplan.findings import Finding, Position, Severity
from gangplan.reporting import machine
from gangplan.reporting.run import Checked, Run
from tests.check.running import SOUND, report_of, run, unchecked_in, write

UNKNOWN_JOB = "{apiVersion: flink.apache.org/v1beta1, kind: FlinkDeployment, metadata: {name: a}, spec: {}}\n"
LINE = "not checked: FlinkDeployment (1 in it.yaml): gangplan does not know this kind of flink.apache.org"
SPEC = "apiVersion: gangplan/v1\nvolcano: {version: v1.15.1}\n"


@pytest.mark.parametrize(
    "body",
    [
        "spec: {roles: [{template: {spec: {containers: [{name: a}]}}}]}",
        "spec: {schedulerName: volcano}",
        "spec: {policy: {queue: research}}",
        "metadata: {labels: {kai.scheduler/queue: research}}",
    ],
)
def test_an_unknown_kind_that_bears_on_scheduling_is_counted(body):
    text = f"apiVersion: example.com/v1\nkind: Sweep\n{body}\n"
    assert unchecked_in("-", input=f"{text}---\n{text}") == {"Sweep": 2}


@pytest.mark.parametrize(
    "text",
    [
        "{apiVersion: example.com/v1, kind: Certificate, spec: {name: a}}",
        "{apiVersion: v1, kind: ConfigMap, data: {queue: mail}}",
        "{apiVersion: apps/v1, kind: Deployment, metadata: {name: a}}\n---\n"
        "{apiVersion: apps/v1, kind: ReplicaSet, metadata: {ownerReferences: [{kind: Deployment, name: a}]},"
        " spec: {template: {spec: {containers: []}}}}",
    ],
)
def test_what_is_unrelated_or_judged_through_its_owner_is_not_named(text):
    assert unchecked_in("-", input=f"{SOUND}---\n{text}") == {}


@pytest.mark.parametrize("beside", ["", f"---\n{SOUND}"])
@pytest.mark.parametrize(
    "command",
    [["check"], ["check", "--format=sarif"], ["check", "--format=github"], ["explain"]],
)
def test_every_command_names_it_in_the_same_words(command, beside):
    write({"it.yaml": UNKNOWN_JOB + beside})
    result = run(*command, "it.yaml")
    assert (result.exit_code, result.stderr) == (0, "")
    assert LINE in result.stdout
    assert "no findings" not in result.stdout


def test_import_names_it_on_standard_error():
    write({"it.yaml": f"{UNKNOWN_JOB}---\n{SOUND}"})
    assert LINE in run("import", "it.yaml").stderr


def test_explain_has_the_json_of_check():
    write({"it.yaml": UNKNOWN_JOB})
    explained = json.loads(run("explain", "it.yaml", "--format=json").stdout)
    assert explained["unchecked"] == report_of("it.yaml")["unchecked"] != []


def test_an_extra_object_of_a_spec_is_named():
    write({"spec.yaml": f"{SPEC}extraObjects:\n  job: {UNKNOWN_JOB}"})
    assert unchecked_in("spec.yaml") == {"FlinkDeployment": 1}


def test_a_charts_templates_are_named_and_are_no_second_cluster():
    write({"spec.yaml": SPEC, "c/Chart.yaml": "name: c", "c/templates/a.yaml": "{{ . }}", "c/templates/b/c.yml": ""})
    assert unchecked_in(".") == {"chart template": 2}
    assert "not checked: chart template (2 in c/templates)" in run("explain", ".").stdout


@pytest.mark.parametrize(
    ("text", "flag", "status"),
    [(UNKNOWN_JOB, "--strict", 0), (UNKNOWN_JOB, "--fail-on-unchecked", 1), (SOUND, "--fail-on-unchecked", 0)],
)
def test_only_its_own_flag_makes_it_fail(text, flag, status):
    assert run("check", "-", flag, input=text).exit_code == status


def test_rules_are_quiet_only_while_they_lack_something():
    ray = "{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: a}}"
    write({"it.yaml": ray, "nodes.yaml": "{apiVersion: v1, kind: Node, metadata: {name: a}}"})
    [bare] = report_of("it.yaml")["inputs"]
    [told] = report_of("it.yaml", "--nodes=nodes.yaml", "--batch-scheduler=none")["inputs"]
    assert [each["rules"] for each in bare["quiet"]] == ["capacity and placement", "Ray's gangs"]
    assert (told["quiet"], told["checked"]) == ([], {"Node": 1, "RayCluster": 1})


def test_sarif_keeps_the_most_severe_findings_that_fit_and_counts_the_rest(monkeypatch):
    monkeypatch.setattr(machine, "MAX_SARIF_RESULTS", 2)
    severities = [Severity.INFO, Severity.WARNING, Severity.INFO, Severity.ERROR]
    findings = [Finding("invalid-yaml", each, "", "", "", Position("a", n)) for n, each in enumerate(severities, 1)]
    [log] = json.loads(machine.as_sarif(Run([Checked("a", (), findings)], ())))["runs"]
    assert [each["level"] for each in log["results"]] == ["warning", "error"]
    assert log["properties"]["omittedFindings"] == 2
    assert "left out: 2 findings" in log["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"]


def test_a_broken_file_in_a_folder_is_named_if_it_holds_containers():
    write({"job.yaml": "kind: TFJob\nspec:\n  containers: [\n", "other.yaml": "a: [\n"})
    [entry] = report_of(".")["unchecked"]
    assert (entry["kind"], entry["files"]) == ("file", ["job.yaml"])
