"""A TrainJob and its runtime are judged together."""

import pytest

from tests.workloads.jobset.objects import GPU, KAI_QUEUE, VOLCANO_QUEUE, explained, job, racks, report, rules
from tests.workloads.trainer.objects import GANG, pod_patch, runtime, train_job, trainer


@pytest.mark.parametrize("others", [[], [runtime(trainer("volcano"), kind="TrainingRuntime")]])
def test_without_its_runtime_it_is_named_as_not_checked(others):
    found = report("check", [train_job(), *others])
    assert [(each["kind"], each["why"]) for each in found["unchecked"]] == [
        ("TrainJob", "its ClusterTrainingRuntime torch is not in the input")
    ]
    assert "TrainJob" not in found["inputs"][0]["checked"]


def test_trainer_makes_one_pod_group_for_volcano():
    policy = {"volcano": {"networkTopology": {}}}
    own = runtime(job("download", "volcano", gpus=2), trainer("volcano"), podGroupPolicy=policy)
    sizes = {"numNodes": 4, "resourcesPerNode": {"requests": {"cpu": 2}}}
    made = explained([own, train_job(patch={"metadata": {"annotations": {VOLCANO_QUEUE: "ml"}}}, trainer=sizes)])
    assert made["podGroup"]["metadata"]["name"] == "train"
    assert made["podGroup"]["spec"] == {
        "minMember": 5,
        "minResources": {"cpu": "8", GPU: "6"},
        "networkTopology": {"mode": "hard", "highestTierAllowed": 1},
        "queue": "ml",
    }


@pytest.mark.parametrize(
    ("version", "requests", "counted"),
    [
        ("v2.3.0", {"cpu": "2", GPU: "1"}, {"cpu": "4", GPU: "2"}),
        ("v2.2.1", {"cpu": "2"}, {"cpu": "4"}),
        ("v2.1.0", {"cpu": "2"}, {GPU: "2"}),
    ],
)
def test_resources_per_node_by_release(version, requests, counted):
    objects = [runtime(trainer("volcano"), **GANG), train_job(trainer={"resourcesPerNode": {"requests": {"cpu": 2}}})]
    made = explained(objects, f"--operator=trainer={version}")
    assert (made["pods"][0]["requests"], made["podGroup"]["spec"]["minResources"]) == (requests, counted)


@pytest.mark.parametrize(("as_node", "workers"), [(True, 3), (False, 4)])
def test_under_mpi_num_nodes_sizes_the_workers(as_node, workers):
    own = runtime(
        job("node", "volcano"), trainer("volcano", "launcher"), mlPolicy={"mpi": {"runLauncherAsNode": as_node}}
    )
    pods = explained([own, train_job(trainer={"numNodes": 4})])["pods"]
    assert [(each["name"], each["count"]) for each in pods] == [("node", workers), ("launcher", 1)]


@pytest.mark.parametrize(("on_job_set", "queue"), [({}, "mine"), ({"labels": {KAI_QUEUE: "theirs"}}, "theirs")])
def test_on_kai_the_runtime_wins_a_conflict(on_job_set, queue):
    objects = [runtime(trainer("kai-scheduler"), on_job_set=on_job_set), train_job({"labels": {KAI_QUEUE: "mine"}})]
    assert explained(objects)["queue"] == queue


def test_a_finding_about_a_patched_value_is_in_the_train_job():
    objects = [runtime(trainer("volcano"), **GANG), train_job(patch=pod_patch(nodeSelector={"rack": "r9"})), *racks(2)]
    (finding,) = report("check", objects)["findings"]
    assert (finding["rule"], finding["object"]) == ("pod-fits-no-node", "TrainJob/train")


def test_v2_1_has_annotations_and_overrides_in_the_spec():
    overrides = [{"targetJobs": [{"name": "node"}], "spec": {"nodeSelector": {"rack": "r9"}}}]
    old = train_job(annotations={VOLCANO_QUEUE: "ml"}, podTemplateOverrides=overrides)
    made = explained([runtime(trainer("volcano"), **GANG), old, *racks(2)], "--operator=trainer=v2.1.0")
    assert (made["queue"], made["verdict"]) == ("ml", "never")


GANGED = runtime(trainer("volcano"), **GANG)
STAGED = runtime(
    job("first", "volcano"), trainer("volcano", dependsOn=[{"name": "first", "status": "Complete"}]), **GANG
)
MISTAKES = [
    ("scheduler-name-missing", [runtime(trainer(""), **GANG), train_job()]),
    ("scheduler-name-missing", [runtime(trainer("")), train_job({"labels": {KAI_QUEUE: "ml"}})]),
    ("template-bypasses-scheduler", [runtime(job("first", ""), trainer("volcano"), **GANG), train_job()]),
    ("gang-waits-for-itself", [STAGED, train_job()]),
    ("gang-waits-for-itself", [STAGED]),
    ("scheduling-key-misplaced", [GANGED, train_job({"annotations": {VOLCANO_QUEUE: "ml"}})]),
    ("scheduling-key-misplaced", [runtime(trainer("volcano", on_pods={VOLCANO_QUEUE: "ml"}), **GANG), train_job()]),
    (
        "scheduling-key-misplaced",
        [runtime(trainer("volcano")), train_job(patch={"metadata": {"annotations": {VOLCANO_QUEUE: "ml"}}})],
    ),
    ("field-not-in-version", [GANGED, train_job(annotations={VOLCANO_QUEUE: "ml"})]),
    ("field-unknown", [GANGED, train_job(patch=pod_patch(priorityClassName="high"))]),
    ("field-unknown", [GANGED, train_job(**GANG)]),
    ("field-unknown", [runtime(template={"spec": {"schedulerName": "kai-scheduler"}})]),
    ("train-job-refused", [GANGED, train_job(patch=pod_patch("nodes", nodeSelector={"a": "b"}))]),
    ("min-resources-omit-limits", [GANGED, train_job(trainer={"resourcesPerNode": {"limits": {"cpu": 2}}})]),
]


@pytest.mark.parametrize(("rule", "objects"), MISTAKES, ids=[rule for rule, _ in MISTAKES])
def test_one_mistake_is_one_finding(rule, objects):
    assert rules(objects) == [rule]


def test_a_pod_group_of_its_own_name_is_left_as_it_is():
    header = {"apiVersion": "scheduling.volcano.sh/v1beta1", "kind": "PodGroup"}
    objects = [STAGED, train_job(), header | {"metadata": {"name": "train"}, "spec": {"minMember": 1}}]
    assert rules(objects) == []
    assert explained(objects)["podGroup"]["spec"]["minMember"] == 1


@pytest.mark.parametrize(
    ("scheduler", "severities"), [("volcano", ["error"]), ("kai-scheduler", ["warning"]), ("scheduler-plugins", [])]
)
def test_coscheduling_is_for_scheduler_plugins_alone(scheduler, severities):
    found = report("check", [runtime(trainer(scheduler), podGroupPolicy={"coscheduling": {}})])["findings"]

    assert [each["severity"] for each in found if each["rule"] == "gang-size-unread"] == severities
