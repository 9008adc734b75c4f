"""Placing the kinds that have no ordinary pod templates: Spark's, Argo's and Grove's."""

import pytest

from gangplan.analysis.verdicts import verdicts
from gangplan.plan import plan_value
from gangplan.view.workloads import pod_groups
from tests.compiler.placed import KAI, POD_SPEC, RACK, SPINE, VOLCANO, spec_of

SIZE = {"cores": 1, "memory": "2Gi"}
SPARK = {
    "apiVersion": "sparkoperator.k8s.io/v1beta2",
    "kind": "SparkApplication",
    "spec": {"type": "Scala", "mode": "cluster", "driver": SIZE, "executor": SIZE | {"instances": 2}},
}
WORKFLOW = {
    "apiVersion": "argoproj.io/v1alpha1",
    "kind": "Workflow",
    "spec": {"entrypoint": "train", "templates": [{"name": "train", "container": POD_SPEC["containers"][0]}]},
}
CLIQUES = [{"name": "worker", "spec": {"roleName": "worker", "replicas": 2, "podSpec": POD_SPEC}}]
GROVE = {"apiVersion": "grove.io/v1alpha1", "kind": "PodCliqueSet", "spec": {"template": {"cliques": CLIQUES}}}
BY_OPERATOR = VOLCANO | {"operators": {"spark": {"version": "v2.5.2", "gangScheduler": "volcano"}}}
LEVELS = [{"domain": "block", "key": "spine"}, {"domain": "rack", "key": "rack"}]
BINDING = {"apiVersion": "grove.io/v1alpha1", "kind": "ClusterTopologyBinding", "spec": {"levels": LEVELS}}
BOUND = KAI | {"extraObjects": {"fabric": BINDING}}
EXECUTORS = {"executor": {"placement": RACK}}
IN_A_RACK = {"topology": "fabric", "requiredTopologyLevel": "rack"}


@pytest.mark.parametrize(
    ("scheduler", "manifest"),
    [(BY_OPERATOR, SPARK), *((each, kind) for each in (VOLCANO, KAI) for kind in (SPARK, WORKFLOW, GROVE))],
)
def test_its_pod_group_has_the_queue_and_the_priority(scheduler, manifest):
    plan = plan_value(spec_of(scheduler, manifest, priorityClass="high"))
    specs = [group.body["spec"] for group in pod_groups(plan.cluster).values()]

    assert [each.message for each in plan.findings if each.severity == "error"] == []
    assert {(each["queue"], each["priorityClassName"]) for each in specs} == {("team", "high")}


def placed(scheduler, manifest, **entry):
    """The rules of its findings, and the spec of its only PodGroup."""
    plan = plan_value(spec_of(scheduler, manifest, **entry))
    (group,) = pod_groups(plan.cluster).values()
    return [each.rule for each in plan.findings if each.severity != "info"], group.body["spec"]


def with_spec(manifest, **fields):
    return manifest | {"spec": manifest["spec"] | fields}


@pytest.mark.parametrize("scheduler", [VOLCANO, BY_OPERATOR])
def test_on_volcano_a_spark_driver_gets_a_domain_with_room_for_its_executors(scheduler):
    rules, group = placed(scheduler, SPARK, placement=SPINE, groups=EXECUTORS)

    assert rules == []
    assert (group["minMember"], group["minResources"]["cpu"]) == (1, "3")
    assert group["networkTopology"] == {"mode": "hard", "highestTierAllowed": 2}
    (executors,) = group["subGroupPolicy"]
    assert executors["labelSelector"] == {"matchLabels": {"spark-role": "executor"}}
    assert (executors["subGroupSize"], executors["minSubGroups"]) == (2, 0)


@pytest.mark.parametrize(
    ("scheduler", "instances", "answer"), [(VOLCANO, 4, "possible"), (VOLCANO, 5, "never"), (KAI, 5, "possible")]
)
def test_executors_that_start_together_must_fit_their_domain(scheduler, instances, answer):
    executor = SIZE | {"instances": instances, "gpu": {"name": "nvidia.com/gpu", "quantity": 8}}
    plan = plan_value(spec_of(scheduler, with_spec(SPARK, executor=executor), groups=EXECUTORS))

    assert [each.answer for each in verdicts(plan.cluster).values()] == [answer]


def test_executors_that_come_and_go_do_not_wait_for_each_other():
    dynamic = with_spec(SPARK, dynamicAllocation={"enabled": True})

    assert placed(VOLCANO, dynamic, groups=EXECUTORS)[1]["subGroupPolicy"][0]["subGroupSize"] == 1


def test_a_pod_group_that_outlives_its_application_holds_no_quota():
    rules, group = placed(VOLCANO, with_spec(SPARK, timeToLiveSeconds=60), placement=RACK)

    assert (rules, group.get("minResources")) == (["placement-keeps-no-room"], None)


@pytest.mark.parametrize("manifest", [SPARK, WORKFLOW])
def test_on_kai_later_pods_follow_the_first(manifest):
    rules, group = placed(KAI, manifest, placement=RACK, priorityClass="high")

    assert rules == ["placement-keeps-no-room"]
    assert (group["minMember"], group["priorityClassName"], group["topologyConstraint"]) == (1, "high", IN_A_RACK)


def test_on_kai_the_gang_of_placed_executors_is_the_driver_alone():
    _, group = placed(KAI, SPARK, groups=EXECUTORS)

    assert group["subGroups"] == [
        {"name": "driver", "minMember": 1},
        {"name": "executor", "minMember": 0, "topologyConstraint": IN_A_RACK},
    ]


def test_on_volcano_a_workflows_steps_share_a_domain():
    rules, group = placed(VOLCANO, WORKFLOW, placement=RACK, scoring="pack")

    assert (rules, group["networkTopology"]) == (["placement-keeps-no-room"], {"mode": "hard", "highestTierAllowed": 1})


@pytest.mark.parametrize("segment", [{}, {"segment": 2}])
def test_grove_gets_the_domains_of_its_binding(segment):
    rules, group = placed(BOUND, GROVE, placement=SPINE, groups={"worker": {"placement": RACK, **segment}})

    assert rules == []
    assert group["topologyConstraint"]["requiredTopologyLevel"] == "spine"
    assert group["subGroups"][0]["topologyConstraint"] == IN_A_RACK


SCALED = {"cliques": CLIQUES, "podCliqueScalingGroups": [{"name": "g", "cliqueNames": ["worker"], "replicas": 2}]}


@pytest.mark.parametrize(
    ("scheduler", "manifest", "entry", "fix"),
    [
        (KAI, SPARK, {"groups": {"executor": {"placement": RACK, "segment": 2}}}, "all the executors together"),
        (VOLCANO, SPARK, {"groups": {"executor": {"placement": RACK, "segment": 2}}}, "all the executors together"),
        (KAI, WORKFLOW, {"groups": {"train": {"placement": RACK}}}, "resource template"),
        (VOLCANO, GROVE, {"placement": RACK}, "a queue on KAI"),
        (KAI, GROVE, {"placement": RACK}, "levels: [{domain: spine, key: spine}, {domain: rack, key: rack}]"),
        (BOUND, GROVE, {"groups": {"worker": {"placement": RACK, "segment": 1}}}, "write segment: 2"),
        (BOUND, with_spec(GROVE, template=SCALED), {"groups": {"worker": {"placement": RACK}}}, "add segment: 2"),
    ],
)
def test_what_cannot_be_placed_is_an_error_that_says_what_would_work(scheduler, manifest, entry, fix):
    findings = plan_value(spec_of(scheduler, manifest, **entry)).findings

    (error,) = (each for each in findings if each.severity == "error")
    assert fix in error.fix
