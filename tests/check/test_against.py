"""Manifests, judged as if they were submitted to a spec's cluster."""

import json

import pytest

from tests.check.running import places_of, report_of, run, write
from tests.support import STACKS

SPEC = """\
apiVersion: gangplan/v1
{scheduler}
nodes:
  r1: {{count: 2, labels: {{rack: r1}}, allocatable: {{cpu: 96, memory: 1Ti, nvidia.com/gpu: 8}}}}
priorityClasses:
  urgent: {{value: 90}}
queues:
  research: {{limit: {{nvidia.com/gpu: 4}}}}
  theirs: {{external: true}}
"""
SPECS = {
    "volcano": SPEC.format(scheduler="volcano: {version: v1.15.1, scheduler: {}}"),
    "kai": SPEC.format(scheduler="kai: {version: v0.17.0}"),
}
ON_KAI = "kai.scheduler/topology: fabric, kai.scheduler/topology-required-placement: rack"
ON_VOLCANO = "volcano.sh/network-topology-mode: hard, volcano.sh/network-topology-highest-tier: '1'"


def pod(scheduler, queue="research", priority="urgent", gpus=1, annotations="", namespace="vision"):
    on_kai = scheduler == "kai"
    return f"""\
apiVersion: v1
kind: Pod
metadata:
  name: train
  namespace: {namespace}
  labels: {{{f"kai.scheduler/queue: {queue}" if on_kai else ""}}}
  annotations: {{{"" if on_kai else f"scheduling.volcano.sh/queue-name: {queue}, "}{annotations}}}
spec:
  schedulerName: {"kai-scheduler" if on_kai else "volcano"}
  priorityClassName: {priority}
  containers: [{{name: main, image: train, resources: {{limits: {{nvidia.com/gpu: {gpus}}}}}}}]
"""


def judged(spec, job):
    """The rules of its findings, and its verdict."""
    write({"spec.yaml": spec})
    found = places_of("-", "--against=spec.yaml", input=job)
    assert {file for _, file, _ in found} <= {"<stdin>"}
    explained = json.loads(run("explain", "-", "--against=spec.yaml", "--format=json", input=job).stdout)
    [workload] = explained["workloads"]
    return [rule for rule, _, _ in found], workload["verdict"]


@pytest.mark.parametrize("scheduler", SPECS)
@pytest.mark.parametrize(
    ("job", "rules", "verdict"),
    [
        ({}, [], "possible"),
        ({"queue": "theirs"}, [], "unknown"),
        ({"queue": "physics"}, ["workload-queue-unknown"], "never"),
        ({"queue": "reserch"}, ["workload-queue-unknown"], "never"),
        ({"priority": "whenever"}, ["workload-priority-class-unknown"], "never"),
        ({"gpus": 5}, ["gang-above-queue-limit"], "never"),
    ],
)
def test_the_spec_is_the_whole_truth(scheduler, job, rules, verdict):
    assert judged(SPECS[scheduler], pod(scheduler, **job)) == (rules, verdict)


@pytest.mark.parametrize(
    ("scheduler", "job", "rule"),
    [
        ("volcano", pod("kai"), "scheduler-name-unknown"),
        ("kai", pod("volcano"), "scheduler-name-unknown"),
        ("kai", pod("kai", queue="default"), "workload-queue-unknown"),
        ("volcano", pod("volcano", priority="train"), "workload-priority-class-unknown"),
        ("kai", pod("kai", annotations=ON_KAI), "workload-topology-unknown"),
        ("volcano", pod("volcano", annotations=ON_VOLCANO), "hard-topology-not-enforced"),
    ],
)
def test_what_only_another_cluster_would_have_is_an_error(scheduler, job, rule):
    rules, verdict = judged(SPECS[scheduler], job)
    assert rules == [rule]
    assert verdict == "never" or rule == "hard-topology-not-enforced"


def test_the_specs_own_findings_and_workloads_stay_out():

    write({"own.yaml": pod("kai", gpus=9).replace("train", "own")})
    spec = SPECS["kai"] + "extraObjects: {own: own.yaml}\nignore: {no-such-rule: why}\n"
    write({"spec.yaml": spec, "jobs/job.yaml": pod("kai")})
    assert len(places_of("spec.yaml")) > 1
    report = report_of(".", "--against=spec.yaml")
    assert report["findings"] == []
    assert [(each["checked"], list(each["versions"])) for each in report["inputs"]] == [({"Pod": 1}, ["kai"])]


@pytest.mark.parametrize("command", ["check", "explain"])
@pytest.mark.parametrize(
    ("spec", "words"),
    [
        (SPECS["kai"].replace("limit", "limt"), "spec.yaml:8: queues.research has no key limt"),
        (SPECS["kai"] + "  loop: {parent: loop}\n", "has 1 error"),
        ("queues: [", "has 1 error"),
        (pod("kai"), "takes a spec"),
    ],
)
def test_a_broken_spec_is_a_failure_to_run(command, spec, words):
    write({"spec.yaml": spec})
    result = run(command, "-", "--against=spec.yaml", input=pod("kai"))
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr


def test_what_a_spec_renders_passes_against_it():
    spec = STACKS / "prod.yaml"
    assert places_of("-", f"--against={spec}", input=run("render", spec).stdout) == []


def unrouted(gpus):
    spec = {"containers": [{"name": "main", "image": "app", "resources": {"limits": {"nvidia.com/gpu": gpus}}}]}
    template = {"spec": {"restartPolicy": "Never", **spec}}
    return json.dumps(
        {"apiVersion": "batch/v1", "kind": "Job", "metadata": {"name": "a"}, "spec": {"template": template}}
    )


@pytest.mark.parametrize("scheduler", SPECS)
@pytest.mark.parametrize("beside", [(), ("pod.yaml",)])
@pytest.mark.parametrize("gpus", [0, 1])
def test_a_gpu_job_that_would_bypass_every_queue_is_named(scheduler, beside, gpus):
    write({"spec.yaml": SPECS[scheduler], "job.yaml": unrouted(gpus), "pod.yaml": pod(scheduler)})
    result = run("check", "job.yaml", *beside, "--against", "spec.yaml", "--fail-on-unchecked")
    assert result.exit_code == result.stdout.count("outside every queue; gangplan place") == gpus
