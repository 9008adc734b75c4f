"""JobSets and TrainJobs under a spec's `workloads`."""

import pytest

from gangplan.analysis.verdicts import verdicts
from gangplan.plan import plan_value
from gangplan.view.workloads import pod_groups
from tests.compiler.placed import KAI, RACK, SPINE, VOLCANO, spec_of
from tests.support import objects_of
from tests.workloads.jobset.objects import job, slices, unplaced
from tests.workloads.trainer.objects import GANG, runtime, train_job, trainer

either_scheduler = pytest.mark.parametrize("scheduler", [VOLCANO, KAI], ids=["volcano", "kai"])


def stages():
    return unplaced(
        job("first", ""), job("workers", "", 3, replicas=2, dependsOn=[{"name": "first", "status": "Ready"}])
    )


def errors(plan):
    return [each.rule for each in plan.findings if each.severity == "error"]


@either_scheduler
@pytest.mark.parametrize(
    ("replicas", "pods", "segment", "found"),
    [
        (2, 3, {"segment": 3}, []),
        (2, 2, {}, []),
        (1, 4, {}, []),
        (2, 3, {}, ["gang-above-domain"]),
        (1, 5, {"segment": 5}, ["gang-above-domain"]),
        (2, 4, {"segment": 2}, ["unsupported-key"]),
    ],
)
def test_a_group_or_each_of_its_jobs_is_held_to_a_rack(scheduler, replicas, pods, segment, found):
    groups = {"workers": {"placement": RACK, **segment}}
    plan = plan_value(spec_of(scheduler, slices(replicas, pods), placement=SPINE, groups=groups))
    assert errors(plan) == found
    assert found or [each.answer for each in verdicts(plan.cluster).values()] == ["possible"]


@either_scheduler
def test_a_driver_is_in_no_segment(scheduler):
    manifest = unplaced(job("driver", ""), job("workers", "", 3, replicas=2))
    plan = plan_value(spec_of(scheduler, manifest, groups={"workers": {"placement": RACK, "segment": 3}}))
    assert [each.reasons for each in verdicts(plan.cluster).values()] == [("there is room for its 7 pods on 7 nodes",)]


def test_on_volcano_each_job_of_a_staged_set_is_a_gang():
    plan = plan_value(spec_of(VOLCANO, stages(), groups={"workers": {"placement": RACK, "segment": 3}}))
    specs = [each.body["spec"] for each in pod_groups(plan.cluster).values()]
    assert errors(plan) == []
    assert [(each["queue"], each["minMember"], "networkTopology" in each) for each in specs] == [
        ("team", 1, False),
        ("team", 3, True),
    ]


@pytest.mark.parametrize(("scheduler", "rule"), [(VOLCANO, "unsupported-key"), (KAI, "gang-waits-for-itself")])
def test_stages_cannot_be_placed_as_one_gang(scheduler, rule):
    assert errors(plan_value(spec_of(scheduler, stages(), placement=SPINE))) == [rule]


@pytest.mark.parametrize("version", ["v0.14.7", "v0.15.3"])
def test_on_an_older_kai_it_is_still_one_gang(version):
    plan = plan_value(spec_of({"kai": {"version": version}}, slices(2, 3)))
    assert [each.body["spec"]["minMember"] for each in pod_groups(plan.cluster).values()] == [6]


@pytest.mark.parametrize(
    ("scheduler", "own", "entry"),
    [(VOLCANO, runtime(trainer("volcano"), **GANG), {}), (KAI, runtime(trainer("kai-scheduler")), {"placement": RACK})],
)
def test_a_train_job_gets_its_queue_and_can_be_placed_again(scheduler, own, entry):
    plan = plan_value(spec_of(scheduler, train_job(), **entry) | {"extraObjects": {"torch": own}})
    assert errors(plan) == []
    assert [(each.queue.text, verdict.answer) for each, verdict in verdicts(plan.cluster).items()] == [
        ("team", "possible")
    ]
    placed = objects_of(plan)["TrainJob/default/train"]
    assert objects_of(plan_value(spec_of(scheduler, placed, **entry)))["TrainJob/default/train"] == placed


def test_on_volcano_only_the_runtime_places_a_train_job():
    assert errors(plan_value(spec_of(VOLCANO, train_job(), placement=RACK))) == ["unsupported-key"]
