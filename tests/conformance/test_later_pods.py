"""Where the pods of placed SparkApplications, Workflows and LeaderWorkerSet segments land. The test makes the pods."""

import pytest

from gangplan.findings import has_errors
from gangplan.plan import plan_value
from tests.compiler.placed import KAI, POD_SPEC, RACK, SPINE, VOLCANO, spec_of
from tests.compiler.test_kinds_without_templates import EXECUTORS, SIZE, SPARK, WORKFLOW, with_spec
from tests.compiler.test_makers_of_workloads import SEGMENTS, leader_worker_set
from tests.conformance.deploying import prepare, rendered
from tests.conformance.releases import NEWEST_VOLCANO
from tests.conformance.test_batch_kinds import group_named_by, owned_by
from tests.conformance.workloads import GPU, pool, pools_of
from tests.harness.waiting import wait_until

pytestmark = pytest.mark.cluster

NEWEST_ONLY = pytest.mark.parametrize("volcano", [NEWEST_VOLCANO], ids=str, indirect=True)
GPU_SPARK = with_spec(SPARK, executor=SIZE | {"instances": 3, "gpu": {"name": GPU, "quantity": 8}})
SMALL = {"containers": [{"name": "main", "image": "spark", "resources": {"requests": {"cpu": 1}}}]}


def place(testbed, scheduler, manifest, racks, **entry):
    """Applies any PodGroup of ours, and returns the placed manifest. A pod with GPUs takes a whole node."""
    nodes = {rack: pool(count, {"spine": "s1", "rack": rack}) for rack, count in racks.items()}
    spec = spec_of(scheduler, manifest, **entry) | {"nodes": nodes}
    prepare(testbed, spec | {"workloads": {}})
    plan = plan_value(spec)
    assert not has_errors(plan.findings)
    *pod_groups, placed = (each for each in rendered(plan) if each["metadata"].get("namespace") == "default")
    testbed.apply(pod_groups)
    return placed


def create_pod(testbed, name, metadata, spec):
    return testbed.api.create({"apiVersion": "v1", "kind": "Pod", "metadata": metadata | {"name": name}, "spec": spec})


def run_spark(testbed, application):
    """The executors come one by one, once the driver is bound."""

    def create(name, role, spec):
        own = application["spec"][role]
        labels = {"spark-app-name": "a", "spark-app-selector": "spark-a", "spark-role": role}
        labels |= application["metadata"].get("labels", {}) | own.get("labels", {})
        metadata = {"labels": labels, "annotations": own["annotations"]}
        create_pod(testbed, name, metadata, spec | {"schedulerName": own["schedulerName"]})

    create("a-driver", "driver", SMALL)
    testbed.wait_until_bound("a-driver", 1)
    for index in range(application["spec"]["executor"]["instances"]):
        create(f"a-exec-{index}", "executor", POD_SPEC)
        testbed.settle()


@NEWEST_ONLY
@pytest.mark.parametrize("entry", [{"placement": RACK}, {"groups": EXECUTORS}], ids=["whole", "executors"])
def test_volcano_finds_the_rack_that_has_room_for_all_the_executors(volcano, entry):
    run_spark(volcano, place(volcano, VOLCANO, GPU_SPARK, {"a": 2, "b": 3, "c": 2}, **entry))

    assert pools_of(volcano.wait_until_bound("a-exec", 3)) == {"b"}
    assert "groups" in entry or pools_of(volcano.nodes_of("a-driver")) == {"b"}


@pytest.mark.parametrize("entry", [{"placement": RACK}, {"groups": EXECUTORS}], ids=["whole", "executors"])
def test_kai_holds_executors_to_a_rack_that_is_too_small(kai, entry):
    run_spark(kai, place(kai, KAI, GPU_SPARK, {"a": 2, "b": 2}, **entry))

    assert len(kai.nodes_of("a-exec")) == 2
    assert len(pools_of(kai.nodes_of("a-exec" if "groups" in entry else "a"))) == 1


@pytest.mark.parametrize("scheduler", [VOLCANO, KAI], ids=["volcano", "kai"])
def test_later_steps_wait_in_the_rack_of_the_first(kai, scheduler):
    kai.serve(WORKFLOW["apiVersion"], "Workflow")
    workflow = kai.api.create(place(kai, scheduler, WORKFLOW, {"a": 2, "b": 2}, placement=RACK))
    metadata = workflow["spec"]["podMetadata"] | owned_by(workflow)
    try:
        for index in range(3):
            pod = create_pod(
                kai, f"a-{index}", metadata, POD_SPEC | {"schedulerName": workflow["spec"]["schedulerName"]}
            )
            wait_until(lambda pod=pod: group_named_by(kai, pod), "the pod is grouped")
            kai.settle()

        assert len(kai.wait_until_bound("a", 2)) == 2
        assert len(pools_of(kai.nodes_of("a"))) == 1
    finally:
        kai.api.delete(workflow)


@NEWEST_ONLY
@pytest.mark.parametrize(("segments", "racks"), [("000111", {"a": 4, "b": 3, "c": 2}), ("0000111", {"a": 4, "b": 4})])
def test_volcano_holds_each_segment_of_a_replica_in_a_rack(volcano, segments, racks):
    placed = place(volcano, VOLCANO, leader_worker_set(len(segments)), racks, placement=SPINE, groups=SEGMENTS)
    template = placed["spec"]["leaderWorkerTemplate"]["workerTemplate"]
    for index, segment in enumerate(segments):
        own = {"name": "a", "group-index": "0", "subgroup-index": segment}
        labels = template["metadata"]["labels"] | {f"leaderworkerset.sigs.k8s.io/{key}": own[key] for key in own}
        create_pod(volcano, f"a-{segment}-{index}", template["metadata"] | {"labels": labels}, template["spec"])

    volcano.wait_until_bound("a", len(segments))
    assert [len(pools_of(volcano.nodes_of(f"a-{segment}"))) for segment in "01"] == [1, 1]
