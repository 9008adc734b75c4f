"""Files as people and their tools write them."""

import json
import os
from pathlib import Path

import pytest
import yaml

from gangplan.source.reader import read_bytes
from gangplan.source.scalars import as_value
from tests.check.running import LOOP, SOUND, places_of, report_of, run, write
from tests.support import plan_of
from tests.workloads.kuberay.objects import ray_cluster

HEAD = "apiVersion: gangplan/v1\nvolcano: {version: v1.15.1}\n"
KUBERAY = "kuberay: {version: v1.7.0, batchScheduler: volcano}\n"


def errors_in(spec):
    write({"spec.yaml": HEAD + spec})
    findings = report_of("spec.yaml")["findings"]
    return [f"{each['message']}; {each['fix']}" for each in findings if each["severity"] == "error"]


@pytest.mark.parametrize("ensure_ascii", [True, False])
@pytest.mark.parametrize("text", ["😀", "\\ud83d\\ude00", "\\😀", "C:\\Users\\me", "a\x7f\x85 b\u2028 c\r"])
def test_json_means_what_it_means_to_a_json_reader(text, ensure_ascii):
    parsed = read_bytes(json.dumps({"a": text, "<<": 1}, ensure_ascii=ensure_ascii).encode(), "file")
    assert (parsed.documents, parsed.findings) == ([{"a": text, "<<": 1}], [])


def test_json_objects_in_a_row_are_documents_on_their_own_lines():
    queues = [json.dumps(yaml.safe_load(each), indent=2) for each in (SOUND.replace("research", "ml"), LOOP)]
    assert places_of("-", input="\n".join(queues)) == [("queue-parent-cycle", "<stdin>", 18)]


@pytest.mark.parametrize(
    "data",
    [
        f"\n\n{LOOP}".replace("\n", "\r\n").encode("utf-16"),
        f"\n\n{LOOP}".replace("\n", "\r").encode(),
        "# one\n---\n".encode("utf-8-sig") + LOOP.encode("utf-8-sig"),
    ],
    ids=["powershell", "lone cr", "joined files with marks"],
)
def test_standard_input_keeps_its_lines_however_it_is_encoded(data):
    assert places_of("-", input=data) == [("queue-parent-cycle", "<stdin>", 8)]


@pytest.mark.parametrize(
    ("data", "line", "cause"),
    [
        (b'a: 1\nb: "C:\\Users"\n', 2, "backslash"),
        (b"a:\r  b: 1\r\tc: 2\r", 3, "tab"),
        (b"a: 1\rb: \xf6\r", 2, "not UTF-8"),
        (b"a: 1\n<<<<<<< HEAD\nb: 1\n=======\nb: 2\n>>>>>>> main\n", 2, "merge conflict"),
        (b'// nodes\n{"a": 1}', 1, "comments"),
        (b"a: !%c0%80 b", 1, "tag"),
        (b"a: &a 1\n---\nb: *a\n", 3, "in this document"),
    ],
)
def test_what_does_not_parse_has_its_line_and_cause(data, line, cause):
    [finding] = read_bytes(data, "file").findings
    assert finding.position.line == line
    assert cause in finding.message


@pytest.mark.parametrize("word", ["y", "no", "1e3", "08", "010", "10", "1.10", "1.5", "true", "'null'"])
def test_a_name_that_looks_like_something_else_stays_text_in_every_place(word):
    manifest = ray_cluster()
    [group] = manifest["spec"]["workerGroupSpecs"]
    group["groupName"] = "WORD"
    group["template"]["spec"]["containers"][0]["env"] = [{"name": "A", "value": "WORD"}]
    spec = f"""{HEAD}{KUBERAY}
nodes: {{WORD: {{labels: {{WORD: WORD}}}}}}
topologies: {{WORD: {{levels: [WORD]}}}}
priorityClasses: {{WORD: {{value: 1}}}}
queues:
  WORD: {{labels: {{WORD: WORD}}, nodeGroups: {{required: WORD}}}}
  child: {{parent: WORD}}
ray:
  r:
    queue: WORD
    priorityClass: WORD
    placement: {{topology: WORD, required: WORD}}
    manifest: {yaml.safe_dump(manifest, default_flow_style=True, width=10**6)}"""
    bare, quoted = (compiled(spec.replace("WORD", each)) for each in (word, json.dumps(word.strip("'"))))
    assert bare == quoted
    assert as_value(bare["Queue/child"]["spec"]["parent"]) == word.strip("'")
    assert as_value(bare["RayCluster"]["spec"]["workerGroupSpecs"][0]["groupName"]) == word.strip("'")


def compiled(spec):
    plan = plan_of(spec)
    assert not {"invalid-value", "unknown-reference"} & {finding.rule for finding in plan.findings}
    return {"RayCluster" if each.id.kind == "RayCluster" else str(each.id): each.body for each in plan.compiled.emitted}


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ("queues: {a: {priority: 010}}", "010 is 8 to kubectl, which reads it as octal; write 10 or 8"),
        ("queues: {a: {limit: {cpu: 010}}}", "write 10 or 8"),
        ("queues: {a: {weight: 1_000}}", "write 1000"),
        ("nodes: {a: {allocatable: {memory: 1_000}}}", "write 1000"),
        ("policies: {default: {plugins: {binpack: {arguments: {binpack.weight: 010}}}}}", "write 10 or 8"),
        ("queues: {null: {}, a: {parent: null}}", 'write "null"'),
        ("queues: {a: {labels: {b: ~}}}", "the word null needs quotes"),
        ("topologies: {t: {levels: [null]}}", "the word null needs quotes"),
        ("queues: {a: {parent: '{{ .Values.parent }}'}}", "template"),
        ("queues: {a: {node_groups: {}}}", "did you mean nodeGroups?"),
        ("queues: {a: {'[key]': 1}}", "queues.a has no key [key]"),
        ("<file>: 1", "the spec has no key <file>"),
        pytest.param(f"queues: {{a: {{priority: 0x{'f' * 5000}}}}}", "whole number", id="long number"),
        pytest.param(f"extraObjects: {{a: {{apiVersion: v1, kind: X, ? {'k' * 2000} : 1}}}}", "2,000", id="long key"),
        ("nodes: .", "it is a folder"),
        (f"nodes: {os.devnull}", "it is a device"),
        ("extends: ..\\base.yaml", "write paths with /"),
        ('extends: "a\\0"', "extends is not a path"),
    ],
)
def test_what_could_be_misread_is_one_error_that_says_why(spec, words):
    [error] = errors_in(spec)
    assert words in error


@pytest.mark.parametrize(
    ("spec", "causes"),
    [
        ("queues: {A: {priority: z}}", ["not a valid name", "expected a whole number"]),
        (KUBERAY + "ray: {r: {manifest: gone.yaml, queue: lost}}", ["cannot read gone.yaml", "names lost"]),
        (
            "nodes: {n: &a {labels: {}}}\ntopologies: {t: {levels: [*a]}}",
            ["no key labels", "expected text", "needs name"],
        ),
    ],
)
def test_each_mistake_of_one_entry_is_reported(spec, causes):
    errors = errors_in(spec)
    assert [cause for cause in causes if not any(cause in error for error in errors)] == []


def test_a_mistake_in_each_of_two_files_is_reported():
    write({"base.yaml": HEAD + "queues: {a: {weight: x}}", "prod.yaml": "extends: base.yaml\nqueues: {a: {limt: {}}}"})
    assert places_of("prod.yaml") == [("invalid-value", "base.yaml", 3), ("unknown-key", "prod.yaml", 2)]


def test_an_overlay_with_nothing_of_its_own_is_its_base():
    write({"base.yaml": HEAD + "queues: {a: {}}", "prod.yaml": "extends: base.yaml"})
    assert run("render", "prod.yaml").stdout == run("render", "base.yaml").stdout != ""


def test_a_section_left_blank_in_an_overlay_does_not_remove_the_bases_in_silence():
    write({"base.yaml": HEAD + "queues: {a: {}}", "prod.yaml": "extends: base.yaml\nqueues:\n  # b: {}\n"})
    assert places_of("prod.yaml") == [("blank-removes", "prod.yaml", 2)]


def test_an_empty_base_is_named():
    Path("base.yaml").write_text("# to do\n")
    assert errors_in("extends: base.yaml") == ["base.yaml is empty; fill it, or do not name it"]


def test_a_product_is_recognised_in_any_case():
    pod = "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {schedulerName: Volcano, containers: [{name: a}]}}"
    assert places_of("-", input=pod) == [("scheduler-name-unknown", "<stdin>", 1)]


def test_kais_own_configuration_is_not_judged_as_volcanos():
    assert places_of("-", input="actions: allocate\ntiers:\n- plugins: [{name: predicates}, {name: minruntime}]") == []
