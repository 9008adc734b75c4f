import json

import pytest

from tests.check.running import LOOP, SOUND, places_of, report_of, run, unchecked_in, write

NODE = "{apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {cpu: 8, pods: 110}}}\n---\n"
JOB = """\
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: train, namespace: team}
spec:
  minAvailable: 2
  queue: research
  networkTopology: {mode: soft}
  tasks:
  - name: worker
    replicas: 3
    template:
      spec:
        nodeSelector: {}
        containers: [{name: main, image: busybox, args: [run], resources: {requests: {cpu: 1}}}]
"""
CONF = """\
actions: enqueue, allocate, backfill
tiers:
- plugins:
  - name: gang
  - name: predicates
  - name: conformanse
  - name: binpack
    arguments:
      binpack.weight: ${WEIGHT}
"""


def verdict_of(text):
    [workload] = json.loads(run("explain", "-", "--format=json", input=text).stdout)["workloads"]
    return workload["verdict"]


@pytest.mark.parametrize("placeholder", ["$A", "${A}", "${A:-1}", "<your value>", "{{ .Values.a }}", "__A_B__", "%AB%"])
@pytest.mark.parametrize(
    ("written", "template"),
    [
        ("train", "X"),
        ("team", "team-X"),
        ("research", "X"),
        ("soft", "X"),
        ("replicas: 3", "replicas: X"),
        ("cpu: 1", "cpu: X"),
        ("nodeSelector: {}", "nodeSelector: {pool: X}"),
    ],
)
def test_a_placeholder_draws_one_note_and_no_verdict(written, template, placeholder):
    text = f"{NODE}{SOUND}---\n{JOB.replace(written, template.replace('X', placeholder))}"
    [note] = report_of("-", input=text)["findings"]
    assert (note["rule"], note["severity"]) == ("file-is-template", "info")
    assert placeholder in note["message"]
    assert verdict_of(text) == "unknown"


@pytest.mark.parametrize("text", ["$(RANK)", "$HOME", "${HOME}", "cat <file> {{a}}"])
def test_a_variable_in_a_containers_arguments_is_ordinary_text(text):
    job = JOB.replace("args: [run]", f"args: ['{text}'], command: ['{text}'], env: [{{name: A, value: '{text}'}}]")
    report = report_of("-", input=job)
    assert (report["findings"], report["unchecked"]) == ([], [])


def test_the_image_has_no_bearing_on_the_verdict():
    job = JOB.replace("  networkTopology: {mode: soft}\n", "").replace("busybox", "$IMAGE")
    assert verdict_of(f"{NODE}{SOUND}---\n{job}") == "possible"


def test_the_rest_of_a_template_is_checked():
    job = JOB.replace("train", "${NAME}").replace("team", "$TEAM").replace("minAvailable: 2", "minAvailable: 4")
    assert places_of("-", input=f"{LOOP}---\n{job.replace('research', '<queue>')}") == [
        ("queue-parent-cycle", "<stdin>", 6),
        ("gang-waits-for-missing-pods", "<stdin>", 12),
    ]


def test_the_rest_of_a_configuration_is_checked():
    assert places_of("-", input=CONF) == [("unknown-plugin", "<stdin>", 6)]


def test_nothing_is_missing_from_a_configuration_whose_actions_are_open():
    assert places_of("-", input=CONF.replace("enqueue, allocate", "$ACTIONS") + "#") == []


@pytest.mark.parametrize(
    "files",
    [
        {"queue.yaml": f"{{{{- if .enabled }}}}\n{LOOP}{{{{- end }}}}\n"},
        {"queue.yaml": f"{LOOP}{{% if weight %}}\n  weight: 1\n{{% endif %}}\n"},
        {"queue.yaml": f"{LOOP}$MORE\n"},
        {"queue.yaml.j2": LOOP},
    ],
)
def test_a_template_that_is_no_yaml_yet_is_only_named(files):
    write(files)
    assert (places_of("."), unchecked_in(".")) == ([], {"template": 1})


def test_a_syntax_error_in_a_template_is_still_an_error():
    assert places_of("-", input=JOB.replace("team", "${TEAM}") + "  a: ]\n") == [("invalid-yaml", "<stdin>", 15)]
