"""Dumps that lack something."""

import pytest

from tests.dump_objects import KAI, VOLCANO, node, pod
from tests.why.asking import ON_BOTH, answer, ask, flat, usual
from tests.why.test_nodes import in_a_rack


def full(scheduler):
    return flat(usual(scheduler), node("a"), scheduler.job("hog", "a"), scheduler.job("train", None))


@ON_BOTH
@pytest.mark.parametrize(
    ("kind", "fetch"),
    [("Node", "nodes"), ("Pod", "pods -A"), ("PodGroup", "podgroups.scheduling."), ("Queue", "queues.scheduling.")],
)
def test_without_a_kind_that_is_needed(scheduler, kind, fetch):
    found = answer([each for each in full(scheduler) if each["kind"] != kind])
    assert found.cause == "unknown"
    assert f"kubectl get {fetch}" in found.fix


@ON_BOTH
def test_without_the_topology_that_it_names(scheduler):
    found = answer(full(scheduler), scheduler.job("train", None, **in_a_rack(scheduler)))
    assert found.cause == "unknown"
    assert ("hypernodes" if scheduler is VOLCANO else "topologies") in found.fix


def test_without_the_configuration_there_is_only_a_note():
    why = ask([each for each in full(VOLCANO) if each["kind"] != "ConfigMap"])
    assert why.workloads[0].cause == "no-capacity"
    assert "kubectl get configmap volcano-scheduler-configmap" in why.notes[0]


def test_with_the_pods_of_only_some_namespaces():
    objects = [each for each in full(VOLCANO) if each["metadata"]["name"] != "hog-0"]
    why = ask(objects)
    assert "PodGroup hog runs, but its pods are not in the dump" in why.workloads[0].message
    assert "kubectl get pods -A" in why.workloads[0].fix


def test_with_no_reason_in_sight_the_scheduler_is_quoted():
    group, waiting = KAI.job("train", None, pods={"resourceClaims": [{"name": "gpu"}]})
    waiting["status"]["conditions"] = [{"type": "PodScheduled", "status": "False", "message": "no device\n matches"}]
    found = answer(usual(KAI), node("a"), group, waiting)
    assert (found.cause, found.scheduler_message) == ("unknown", "no device matches")
    assert "uses resource claims" in found.message
    assert "no device matches" in found.message


def test_a_pod_of_another_scheduler_is_answered_only_when_asked_for():
    objects = [*full(KAI), pod("web", gpu=1)]
    assert [each.name for each in ask(objects).workloads] == ["train"]
    assert "default-scheduler" in ask(objects, workload="ml/web").workloads[0].message
