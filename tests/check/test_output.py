import json
from pathlib import Path

import pytest

from gangplan.findings import Finding, Position, Severity
from gangplan.inputs.files import File
from gangplan.reporting.machine import as_github
from gangplan.reporting.run import Checked, Run
from gangplan.reporting.source_lines import SourceLines
from tests.check.running import LOOP, SOUND, report_of, run, write

MESSAGE = "the parents go round in a circle: research → research"
WARNED = SOUND.replace("  name: research\n", "  name: research\n  annotations: {ignore.gangplan/nothing: why}\n")


@pytest.fixture
def fix():
    return report_of("-", input=LOOP)["findings"][0]["fix"]


def source_line(text, line, column=1, object="ConfigMap/it"):
    finding = Finding("rule", Severity.ERROR, "message", "fix", object, Position("it.yaml", line, column))
    return SourceLines([File("it.yaml", text.encode())]).at(finding)


def test_text_has_the_source_line_the_fix_and_the_versions(fix):
    assert run("check", "-", input=LOOP).stdout.splitlines() == [
        f"<stdin>:6: error: {MESSAGE} [queue-parent-cycle]",
        "  6 |   parent: research",
        f"  fix: {fix}",
        "",
        "<stdin>: 1 error",
        "  on Volcano v1.15.1 (the newest supported; set yours with --volcano)",
        "  checked: Queue (1)",
        "  skipped rules: capacity and placement, for lack of nodes (--nodes);"
        " plugins, for lack of Volcano's configuration",
    ]


def test_a_terminal_gets_colour_unless_it_asks_for_none():
    assert "\x1b[31m" in run("check", "-", input=LOOP, color=True).stdout
    assert "\x1b" not in run("check", "-", input=LOOP, color=True, env={"NO_COLOR": "1"}).stdout


def test_render_prints_findings_in_the_same_form():
    write({"spec.yaml": "apiVersion: gangplan/v1\nvolcano: {version: v1.15.1}\nqueue: {}\n"})
    result = run("render", "spec.yaml")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "  3 | queue: {}" in result.stderr
    assert run("check", "spec.yaml").stdout.startswith(result.stderr)


@pytest.mark.parametrize(
    ("text", "options", "status"),
    [(SOUND, ["--strict"], 0), (WARNED, [], 0), (WARNED, ["--strict"], 1), (LOOP, [], 1), ("a: ]", [], 1)],
)
@pytest.mark.parametrize("form", ["text", "json", "sarif", "github"])
def test_the_exit_status_follows_the_worst_finding(text, options, status, form):
    assert run("check", "-", "--format", form, *options, input=text).exit_code == status


def test_a_missing_file_cannot_run():
    assert run("check", "missing.yaml").exit_code == 2


@pytest.mark.parametrize("form", ["text", "github"])
def test_control_characters_in_the_input_are_spelt_out(form):
    text = LOOP.replace("research", r'"a\e]0;x\a\n::error::b\u202e"')
    output = run("check", "-", "--format", form, input=text).stdout
    assert r"a\x1b]0;x\x07\n::error::b\u202e" in output
    assert all(line.isprintable() and not line.startswith("::error::b") for line in output.split("\n"))


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("elasticsearch.password: hunter2", 1),
        ("elasticsearch.pasword: hunter2", 1),
        ("metrics: {type: elastic, elasticsearch.password: hunter2}", 1),
        ("elasticsearch.password:\n  hunter2", 2),
        ("address: http://admin:hunter2@prometheus", 1),
        ("- name: HF_TOKEN\n  value: hunter2", 2),
        ("- value: hunter2\n  name: REDIS_PASSWORD", 1),
    ],
)
def test_a_line_that_may_hold_a_secret_is_not_shown(text, line):
    assert source_line(text, line) is None


def test_the_line_after_a_password_is_shown():
    assert source_line("password: hunter2\ninterval: 30", 2) == "interval: 30"


def test_a_fault_in_the_text_of_a_secret_is_not_shown():
    assert source_line("kind: Secret\ndata:\n  a: aHVudGVyMg==\n  a: aHVudGVyMw==", 4, object="") is None


def test_a_long_line_is_cut_around_the_finding():
    assert source_line("a" * 1000 + "b" + "c" * 1000, 1, column=1001) == "…" + "a" * 29 + "b" + "c" * 90 + "…"


def test_json_has_the_fields_of_a_finding(fix):
    assert report_of("-", input=LOOP)["findings"] == [
        {
            "rule": "queue-parent-cycle",
            "severity": "error",
            "message": MESSAGE,
            "fix": fix,
            "file": "<stdin>",
            "line": 6,
            "object": "Queue/research",
        }
    ]


def test_sarif_ties_a_result_to_its_rule_and_to_a_path_in_the_checkout(fix):
    write({"my queues/a.yaml": LOOP})
    log = json.loads(run("check", Path("my queues").resolve(), "--format=sarif").stdout)
    [result], rules = log["runs"][0]["results"], log["runs"][0]["tool"]["driver"]["rules"]
    assert log["version"] == "2.1.0"
    assert rules[result["ruleIndex"]]["id"] == result["ruleId"] == "queue-parent-cycle"
    assert rules[0]["helpUri"].startswith("https://github.com/volcano-sh/volcano/blob/v1.15.1/pkg/")
    assert (result["level"], result["message"]) == ("error", {"text": f"{MESSAGE}\nfix: {fix}"})
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20queues/a.yaml"},
        "region": {"startLine": 6},
    }


def test_github_annotations_are_escaped():
    finding = Finding("a-rule", Severity.INFO, "100%0A: a, b", "mend it", position=Position("x/../a,b:c%.yaml", 3))
    assert as_github(Run([Checked("::it", (), [finding])], ())).splitlines() == [
        "::notice title=a-rule,file=a%2Cb%3Ac%25.yaml,line=3::100%250A: a, b%0Afix: mend it",
        "checked ::it: 1 note",
    ]


@pytest.mark.parametrize("form", ["text", "json", "sarif", "github"])
@pytest.mark.parametrize(
    "setting",
    [
        "elasticsearch.password: [hunter2]",
        "elasticsearch.pasword: hunter2",
        "elasticsearch: {password: hunter2}",
        "interval: http://admin:hunter2@es",
    ],
)
def test_a_finding_on_a_password_does_not_show_it(setting, form):
    conf = "actions: allocate\ntiers: [{plugins: [{name: usage}]}]\nmetrics:\n  type: elasticsearch\n"
    text = f"{conf}  address: http://es\n  {setting}\n"
    assert 6 in [each["line"] for each in report_of("-", input=text)["findings"]]
    assert "hunter2" not in run("check", "-", "--format", form, input=text).output
