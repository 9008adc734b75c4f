"""Kinds that a spec gives a queue and a priority, and no place."""

import pytest

from gangplan.plan import plan_value
from gangplan.view.workloads import pod_groups
from tests.compiler.placed import KAI, POD_SPEC, RACK, VOLCANO, spec_of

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


@pytest.mark.parametrize(
    ("scheduler", "manifest"),
    [(BY_OPERATOR, SPARK), *((each, kind) for each in (VOLCANO, KAI) for kind in (SPARK, WORKFLOW, GROVE))],
)
def test_its_pod_group_has_the_queue_and_the_priority(scheduler, manifest):
    plan = plan_value(spec_of(scheduler, manifest, priorityClass="high"))
    specs = [group.body["spec"] for group in pod_groups(plan.cluster).values()]

    assert [each.message for each in plan.findings if each.severity == "error"] == []
    assert {(each["queue"], each["priorityClassName"]) for each in specs} == {("team", "high")}


@pytest.mark.parametrize(
    ("manifest", "fix"), [(SPARK, "nodeSelector"), (WORKFLOW, "resource template"), (GROVE, "topologyConstraint")]
)
def test_a_placement_is_an_error_that_says_what_would_work(manifest, fix):
    (error,) = (
        each for each in plan_value(spec_of(KAI, manifest, placement=RACK)).findings if each.severity == "error"
    )

    assert fix in error.fix
