"""The workload rules beyond their examples: one finding a cause, and silence where the input cannot say."""

import pytest

from gangplan.rules import all_checks
from tests.workload_objects import (
    KAI_QUEUE,
    MODE,
    ON_KAI,
    ON_VOLCANO,
    PREFERRED,
    REQUIRED,
    TIER,
    TOPOLOGY,
    VOLCANO_QUEUE,
    conf,
    deployment,
    findings_on,
    hypernode,
    kai_queue,
    kai_topology,
    manifest,
    pod_group,
    ray_cluster,
    ray_job,
    task,
    template,
    volcano_job,
    volcano_queue,
    workers,
)

RULES = {check.rule.id for check in all_checks() if ".workloads." in check.search.__module__}
RULES -= {"scheduler-name-missing", "scheduler-name-unknown"}
KAI_POD = template(cpu=1, schedulerName="kai-scheduler")
SCORING, WEIGHTS = "volcano.sh/resource-strategy-scoring-type", "volcano.sh/resource-strategy-weight"


def found(*objects, **settings):
    return [f"{each.severity} {each.rule}" for each in findings_on(*objects, **settings) if each.rule in RULES]


def scored(kind="MostAllocated", weights='{"cpu": 1}'):
    return deployment(template(cpu=1, schedulerName="volcano", annotations={SCORING: kind, WEIGHTS: weights}))


@pytest.mark.parametrize(
    ("objects", "finding"),
    [
        ([kai_queue(), ray_cluster(head=KAI_POD, annotations={KAI_QUEUE: "research"})], "scheduling-key-misplaced"),
        ([ray_cluster(labels={TOPOLOGY: "fabric", REQUIRED: "rack"})], "scheduling-key-misplaced"),
        ([ray_cluster(labels={MODE: "hard"}, annotations={TIER: "1"})], "scheduling-key-misplaced"),
        ([ray_cluster(head=template(labels={VOLCANO_QUEUE: "research"}))], "scheduling-key-misplaced"),
        ([deployment(template(schedulerName="volcano"), labels={VOLCANO_QUEUE: "a"})], "scheduling-key-misplaced"),
        ([ray_cluster(labels={f"{MODE}s": "hard", TIER: "1"})], "scheduling-key-misspelt"),
        ([kai_queue(), ray_cluster(head=KAI_POD, labels={f"{KAI_QUEUE}-name": "research"})], "scheduling-key-misspelt"),
        ([ray_cluster(labels={MODE: "soft", TIER: "abc"})], "ray-topology-label-invalid"),
        ([ray_cluster(annotations={REQUIRED: "rack"})], "topology-request-dropped"),
        ([ray_cluster(head=KAI_POD, annotations={"kai.scheduler/segment-size": "4"})], "topology-request-dropped"),
        ([ray_cluster(annotations={TOPOLOGY: "fabric"})], "topology-level-unusable"),
        (
            [kai_topology(), ray_cluster(annotations={TOPOLOGY: "fabric", REQUIRED: "rack", PREFERRED: "zone"})],
            "topology-level-unusable",
        ),
        ([ray_cluster(workers(1), workers(1), labels={KAI_QUEUE: "a"})], "subgroup-name-refused"),
        ([ray_cluster(workers(1, name="headgroup"), labels={KAI_QUEUE: "a"})], "subgroup-name-refused"),
        ([ray_cluster(workers(4, maxReplicas=2), labels={KAI_QUEUE: "a"})], "gang-waits-for-missing-pods"),
        ([ray_cluster(workers(1, minReplicas=4, maxReplicas=2), labels={KAI_QUEUE: "a"})], "ray-spec-rejected"),
        ([ray_cluster(name="x" * 54)], "ray-name-rejected"),
        ([ray_job(ttlSecondsAfterFinished=60)], "ray-spec-rejected"),
        ([volcano_job(task("a", 2, template()), minAvailable=3)], "gang-waits-for-missing-pods"),
        (
            [
                volcano_queue(),
                volcano_queue("team", parent="research"),
                volcano_job(task("a", 1, template()), queue="research"),
            ],
            "workload-queue-closed-or-parent",
        ),
        (
            [volcano_queue() | {"status": {"state": "Closed"}}, pod_group(queue="research")],
            "workload-queue-closed-or-parent",
        ),
        ([kai_queue(), pod_group(queue="research")], "workload-queue-unknown"),
        ([conf("predicates"), pod_group(networkTopology={"highestTierAllowed": 1})], "hard-topology-not-enforced"),
        ([hypernode("r1"), pod_group(networkTopology={"highestTierName": "racks"})], "hard-topology-not-enforced"),
        ([conf("binpack"), scored()], "pod-scoring-ignored"),
        ([scored(kind="pack")], "pod-scoring-ignored"),
        ([scored(weights="cpu=1")], "pod-scoring-ignored"),
        ([scored(weights='{"memory": 1}')], "pod-scoring-ignored"),
    ],
)
def test_one_mistake_is_one_error(objects, finding):
    assert found(*objects) == [f"error {finding}"]


@pytest.mark.parametrize(
    "objects",
    [
        [volcano_queue("team-a"), pod_group(queue="team-b")],
        [pod_group(queue="research", priorityClassName="urgent", networkTopology={"highestTierName": "rack"})],
        [ray_cluster(annotations={TOPOLOGY: "elsewhere", REQUIRED: "rack"})],
        [ray_cluster(labels={VOLCANO_QUEUE: "research"}, head=template(labels={VOLCANO_QUEUE: "research"}))],
        [ray_cluster(labels={"ray.io/scheduler-name": "volcano", "kueue.x-k8s.io/queue-name": "research"})],
        [ray_job(labels={KAI_QUEUE: "research"})],
        [ray_cluster(workers(2), labels={KAI_QUEUE: "research"})],
        [conf("resource-strategy-fit", "binpack", "nodeorder"), scored()],
    ],
)
def test_what_the_input_does_not_settle_draws_nothing(objects):
    assert found(*objects) == []


def test_a_template_without_the_scheduler_is_as_grave_as_the_operator_makes_it():
    ray = ray_cluster(workers(2), head=KAI_POD)
    assert found(ray, batch_scheduler="none") == ["error template-bypasses-scheduler"]
    assert found(ray) == ["warning template-bypasses-scheduler"]
    assert found(ray, **ON_KAI) == []


def test_volcanos_labels_need_the_operator():
    ray = ray_cluster(labels={VOLCANO_QUEUE: "research", MODE: "hard", TIER: "1"})
    assert found(ray, batch_scheduler="none") == ["error scheduler-not-in-use"]
    assert found(ray, kuberay="v1.4.2") == ["error topology-request-dropped"]


def test_a_job_on_an_existing_cluster_is_stuck_under_volcano_from_v1_5():
    job = manifest("ray.io/v1", "RayJob", "train", spec={"clusterSelector": {"ray.io/cluster": "shared"}})
    assert found(job, **ON_VOLCANO) == ["error ray-job-unsupported"]
    assert found(job, kuberay="v1.4.2", **ON_VOLCANO) == []


def test_inference_in_the_charts_default_queue_is_a_warning():
    assert found(deployment(KAI_POD)) == ["warning non-preemptible-above-quota"]


def test_a_limit_that_a_kai_queue_omits_is_reported_on_the_queue_alone():
    queue = kai_queue()
    del queue["spec"]["resources"]["cpu"]
    assert found(queue, ray_cluster(labels={KAI_QUEUE: "research"})) == []


def test_an_admission_policy_routes_ray_to_its_queues_scheduler():
    container = {"image": "volcanosh/vc-scheduler:v1.15.1", "args": ["--scheduler-name=volcano-spread"]}
    scheduler = manifest("apps/v1", "Deployment", "spread", spec={"template": {"spec": {"containers": [container]}}})
    queue = manifest(
        "scheduling.volcano.sh/v1beta1", "Queue", "research", None, {"volcano.sh/scheduler-policy": "spread"}
    )
    patch = {"mutations": [{"jsonPatch": {"expression": '[JSONPatch{value: "volcano-spread"}]'}}]}
    route = manifest("admissionregistration.k8s.io/v1", "MutatingAdmissionPolicy", "route", spec=patch)
    ray = ray_cluster(labels={VOLCANO_QUEUE: "research"})
    assert found(scheduler, queue, ray) == ["error ray-not-routed-to-policy"]
    assert found(scheduler, queue, ray, route) == []
