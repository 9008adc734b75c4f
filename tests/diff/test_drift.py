"""A dump of a cluster against its spec."""

import pytest

from tests.diff.comparing import changes, manifest, queue, rendered, report, summaries, volcano_spec

LIVE = {"uid": "1", "resourceVersion": "7"}
SPEC = volcano_spec(queues={"research": {}})


def live_queue(name="research", state="Open"):
    return queue(name, LIVE) | {"status": {"state": state}}


def priority_class(**metadata):
    return manifest("scheduling.k8s.io/v1", "PriorityClass", "agent", LIVE | metadata, value=9000)


@pytest.mark.parametrize("wanted", [SPEC, [queue()]], ids=["spec", "manifests"])
def test_the_workloads_and_classes_of_others_are_named_and_are_no_change(wanted):
    found = report([live_queue(), priority_class(), manifest("ray.io/v1", "RayCluster", "theirs", LIVE)], wanted)
    assert found["changes"] == []
    assert found["notes"] == ["Not compared, as they belong to others: RayCluster/theirs and PriorityClass/agent."]


def test_a_class_that_gangplan_deployed_and_a_queue_are_still_missed():
    ours = priority_class(annotations={"pulumi.com/patchFieldManager": "gangplan"})
    assert summaries([live_queue(), live_queue("stray"), ours], SPEC) == ["!agent: removed", "!stray: removed"]


def test_between_two_dumps_everything_counts():
    assert summaries([live_queue(), priority_class()], live_queue()) == ["!agent: removed"]


@pytest.mark.parametrize("state", ["Closed", "Closing", "Unknown"])
@pytest.mark.parametrize("name", ["research", "default"])
def test_a_queue_that_is_not_open_is_drift(name, state):
    live = [live_queue(each, state if each == name else "Open") for each in ("research", "default")]
    (change,) = changes(live, SPEC).values()
    assert change["summary"] == f"{name}: state {state} → Open"
    assert change["steps"] == [f"deploying does not open it: run vcctl queue operate --name {name} --action open"]
    assert summaries(rendered(SPEC), live) == [f"!{name}: state Open → {state}; it takes no new work"]
