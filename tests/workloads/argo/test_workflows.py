import pytest

from tests.batch_objects import findings, step, unchecked, workflow, workload


def in_queue(name):
    return {"annotations": {"scheduling.volcano.sh/queue-name": name}}


def test_on_volcano_all_steps_share_the_first_ones_pod_group():
    steps = [step("fit", metadata=in_queue("research")), step("score")]
    given = workflow(*steps, schedulerName="volcano", podMetadata=in_queue("evaluation"))

    assert [each["podGroup"]["spec"]["queue"] for each in workload(given)["podGroups"]] == ["research"]
    assert "research and evaluation" in findings(given)["first-pod-decides-pod-group"]


@pytest.mark.parametrize("scheduler", ["volcano", "kai-scheduler"])
@pytest.mark.parametrize(("gpus", "is_never"), [(8, False), (9, True)])
def test_each_step_must_fit_but_not_beside_the_others(scheduler, gpus, is_never):
    found = workload(workflow(step("fit", 8), step("score", gpus), schedulerName=scheduler))

    assert (found["verdict"] == "never") is is_never


def test_on_kai_each_pod_of_a_loop_has_a_pod_group():
    given = workflow(step("fit"), schedulerName="kai-scheduler")
    given["spec"]["templates"][0]["steps"][0][0] |= {"withItems": [1, 2, 3], "when": "{{item}} > 0"}

    assert [each["count"] for each in workload(given)["podGroups"]] == [3]
    assert unchecked(given) == []


def test_a_template_that_nothing_calls_makes_no_pod():
    given = workflow(step("fit"), schedulerName="volcano")
    given["spec"]["templates"].append(step("unused", 9))

    assert workload(given)["verdict"] == "possible"


@pytest.mark.parametrize(
    "template",
    [
        step("fit", podSpecPatch="{}"),
        {"name": "fit", "resource": {"action": "create", "manifest": "kind: Job"}},
        {"name": "fit", "steps": [[{"name": "a", "templateRef": {"name": "library", "template": "a"}}]]},
    ],
)
def test_what_is_not_read_is_named(template):
    given = workflow(step("first"), template, schedulerName="volcano")

    assert workload(given)["verdict"] == "unknown"
    assert len(unchecked(given)) == 1


def test_parallel_steps_are_no_gang():
    size = {"annotations": {"scheduling.volcano.sh/group-min-member": "4"}}

    assert list(findings(workflow(step("fit"), metadata=size, schedulerName="volcano"))) == ["gang-size-unread"]


def test_one_for_another_scheduler_draws_nothing():
    assert findings(workflow(step("fit"))) == {}


def test_one_without_a_name_goes_by_its_prefix():
    given = workflow(step("fit"), schedulerName="volcano") | {"metadata": {"generateName": "prep-"}}

    assert workload(given)["name"] == "prep-"
