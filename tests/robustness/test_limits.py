"""Past a limit there is one error that names the file."""

import json
from pathlib import Path

import pytest

import gangplan
from gangplan.plan import plan_value
from gangplan.source import limits
from tests.check.running import places_of, report_of, run, write

VOLCANO = {"volcano": {"version": "v1.15.1"}}
HEAD = "apiVersion: gangplan/v1\nvolcano: {version: v1.15.1}\n"
QUEUE = "---\n{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: q%d}, spec: {parent: q%d}}\n"
NOTES = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "notes"}}
TENFOLD = "".join(f"a{level}: &a{level} [{f'*a{level - 1},' * 10}]\n" for level in range(1, 6))

PAST_A_LIMIT = {
    "tiny values": (lambda: HEAD + "x:\n" + "- a\n" * (limits.MAX_ENTRIES // 2), "lines and entries"),
    "brackets": (lambda: HEAD + "x: " + "[" * 100_000, "nest"),
    "aliases over many documents": (lambda: f"---\na0: &a0 x\n{TENFOLD}" * 20, "aliases expand"),
    "aliases of a long text": (lambda: f"{HEAD}a: &a [{'x' * 100_000}]\nb: [{'*a,' * 400}]", "aliases expand"),
    "pools": (lambda: HEAD + "nodes: {a: {count: 300000}, b: {count: 300000}}", "500,000 nodes"),
    "labels of pools": (
        lambda: HEAD + "nodes: " + json.dumps({"a": {"count": 400_000, "labels": {f"l{n}": "" for n in range(26)}}}),
        "10,000,000 labels",
    ),
    "a chain in a spec": (
        lambda: HEAD + "queues:\n  q0:\n" + "".join(f"  q{n + 1}: {{parent: q{n}}}\n" for n in range(101)),
        "q101 has more than 100 queues above it",
    ),
    "a chain in manifests": (lambda: "".join(QUEUE % (n + 1, n) for n in range(200)), "more than 100 queues above"),
    "a long cycle": (lambda: "".join(QUEUE % (n, (n + 1) % 200) for n in range(200)), "cycle"),
    "an object in manifests": (lambda: json.dumps(NOTES | {"data": {"volcano": "x" * 2**21}}), "2048 KiB of data"),
    "an object in a spec": (lambda: HEAD + f"queues: {{a: {{annotations: {{a: {'é' * 2**17}}}}}}}", "of annotations"),
}


@pytest.mark.parametrize(("text", "cause"), PAST_A_LIMIT.values(), ids=PAST_A_LIMIT)
def test_input_past_a_limit_is_refused(text, cause):
    Path("big.yaml").write_bytes(text().encode())
    [error] = [each for each in report_of("big.yaml")["findings"] if each["severity"] == "error"]
    assert (error["rule"], error["file"]) == ("input-too-large", "big.yaml")
    assert cause in error["message"]
    assert run("explain", "big.yaml").exit_code == 1


def test_a_file_past_the_size_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", len(HEAD) - 1)
    write({"big.yaml": HEAD})
    assert places_of("big.yaml") == [("input-too-large", "big.yaml", 1)]


def test_real_nodes_raise_the_limit_on_entries():
    lines = b"\n" * (limits.MAX_ENTRIES + limits.ENTRIES_PER_NODE)
    assert limits.why_too_large(lines)
    assert limits.why_too_large(lines + b"kubeletVersion: v1.34.1") is None


def test_a_long_extends_chain_is_refused():
    write({f"{n}.yaml": f"extends: {n + 1}.yaml" for n in range(33)} | {"33.yaml": HEAD})
    assert places_of("0.yaml") == [("input-too-large", "32.yaml", 1)]
    assert places_of("1.yaml") == []


def test_only_the_first_of_very_many_typos_get_a_suggestion():
    queues = {f"team{n}": {} for n in range(2000)} | {f"{n}x": {"parent": f"teem{n}"} for n in range(50)}
    fixes = [each.fix for each in gangplan.check(VOLCANO | {"queues": queues}) if each.rule == "unknown-reference"]
    assert len(fixes) == 50
    assert "did you mean team0?" in fixes
    assert sum(fix.startswith("did you mean") for fix in fixes) == 15


def test_a_mapping_that_contains_itself_is_refused():
    queues = {}
    queues["a"] = queues["b"] = queues
    [finding] = gangplan.check(VOLCANO | {"queues": queues})
    assert "queues.a.a.a.a.a contains itself" in finding.message


def test_values_at_the_nesting_limit_survive_being_put_deeper():
    deep = "{a: " * (limits.MAX_NESTING - 3) + "x" + "}" * (limits.MAX_NESTING - 3)
    write({"spec.yaml": f"volcano: {{version: v1.15.1, scheduler: {{affinity: {deep}}}}}"})
    assert "a: x" in run("render", "spec.yaml").stdout


def test_too_many_queues_for_one_routing_expression_are_refused():
    queues = {f"q{n}{'x' * 240}": {"policy": "other"} for n in range(410)}
    volcano = {"version": "v1.15.1", "routing": "admissionPolicy"}
    findings = gangplan.check({"volcano": volcano, "policies": {"other": {}}, "queues": queues})
    [message] = [each.message for each in findings if each.rule == "input-too-large"]
    assert message.startswith("MutatingAdmissionPolicy/volcano-route-other has a CEL expression of 101,")


@pytest.mark.parametrize(
    ("value", "cause"), [("x" * 2**21, "2048 KiB of data"), ("\udcff", "NOTES is not UTF-8")], ids=["large", "bytes"]
)
def test_a_value_from_the_environment_is_checked_before_it_is_deployed(value, cause):
    plan = plan_value(VOLCANO | {"extraObjects": {"notes": NOTES | {"data": {"a": {"fromEnv": "NOTES"}}}}})
    with pytest.raises(gangplan.InputError, match=cause):
        plan.release({"NOTES": value})
