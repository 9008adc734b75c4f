"""Placing the kinds that make other workloads: a RayService, a JobFlow, and a LeaderWorkerSet's segments on Volcano."""

import pytest
import yaml

from gangplan.analysis.verdicts import verdicts
from gangplan.plan import plan_value
from gangplan.view.workloads import pod_groups
from tests import batch_objects as batch
from tests.check.running import run
from tests.compiler.placed import KAI, POD_SPEC, RACK, SPINE, VOLCANO, spec_of
from tests.workloads.trainer.objects import runtime, train_job, trainer

PODS = {"template": {"spec": POD_SPEC}}
WORKERS = {"groupName": "gpu", "replicas": 2, "minReplicas": 2, "maxReplicas": 2, **PODS}
SEGMENTS = {"workers": {"segment": 3, "placement": RACK}}


def ray_service(**spec):
    cluster = {"headGroupSpec": PODS, "workerGroupSpecs": [WORKERS]}
    return {"apiVersion": "ray.io/v1", "kind": "RayService", "spec": {"rayClusterConfig": cluster, **spec}}


def kuberay(setting):
    return {"kuberay": {"version": "v1.7.0", "batchScheduler": setting}}


def leader_worker_set(size=6, replicas=1, segment=3, **policy):
    group = {"size": size, "workerTemplate": {"spec": POD_SPEC}}
    group |= {"subGroupPolicy": {"subGroupSize": segment, **policy}} if segment else {}
    spec = {"replicas": replicas, "leaderWorkerTemplate": group}
    return {"apiVersion": "leaderworkerset.x-k8s.io/v1", "kind": "LeaderWorkerSet", "spec": spec}


def errors(plan):
    return [each for each in plan.findings if each.severity == "error"]


@pytest.mark.parametrize(
    ("scheduler", "manifest", "key"),
    [
        (VOLCANO | kuberay("volcano"), ray_service(), "networkTopology"),
        (VOLCANO | kuberay("none"), ray_service(upgradeStrategy={"type": "None"}), "networkTopology"),
        (KAI | kuberay("none"), ray_service(), "topologyConstraint"),
    ],
)
def test_a_ray_service_is_placed_like_its_cluster(scheduler, manifest, key):
    plan = plan_value(spec_of(scheduler, manifest, placement=RACK))
    (group,) = (each.body["spec"] for each in pod_groups(plan.cluster).values())

    assert errors(plan) == []
    assert (group["queue"], key in group) == ("team", True)


@pytest.mark.parametrize("size", [6, 7])
def test_on_volcano_each_segment_of_a_single_replica_is_a_subgroup(size):
    plan = plan_value(spec_of(VOLCANO, leader_worker_set(size), placement=SPINE, groups=SEGMENTS))
    (group,) = (each.body["spec"] for each in pod_groups(plan.cluster).values())
    (policy,) = group["subGroupPolicy"]

    assert errors(plan) == []
    assert (group["minMember"], group["networkTopology"]["highestTierAllowed"]) == (size, 2)
    assert (policy["subGroupSize"], policy["minSubGroups"], policy["networkTopology"]["highestTierAllowed"]) == (
        3,
        2,
        1,
    )


@pytest.mark.parametrize(
    ("size", "segment", "policy", "answer"),
    [
        (6, 3, {}, "unknown"),
        (7, 3, {"subGroupPolicyType": "LeaderExcluded"}, "possible"),
        (8, 4, {}, "never"),
        (9, 4, {"subGroupPolicyType": "LeaderExcluded"}, "never"),
    ],
)
def test_the_segments_of_workers_alone_are_judged(size, segment, policy, answer):
    groups = {"workers": {"segment": segment, "placement": RACK}}
    lws = {"operators": {"lws": {"version": "v0.10.0", "gangScheduler": "none"}}}
    spec = spec_of(VOLCANO | lws, leader_worker_set(size, segment=segment, **policy), groups=groups)
    racks = {rack: spec["nodes"]["r1"] | {"count": 3, "labels": {"spine": "s1", "rack": rack}} for rack in "abc"}

    assert [each.answer for each in verdicts(plan_value(spec | {"nodes": racks}).cluster).values()] == [answer]


@pytest.mark.parametrize(
    ("scheduler", "manifest", "entry", "fix"),
    [
        (VOLCANO | kuberay("none"), ray_service(), {}, "batchScheduler: volcano"),
        (VOLCANO, batch.job_flow("train"), {}, "place each JobTemplate instead"),
        (VOLCANO, leader_worker_set(replicas=2), {"groups": SEGMENTS}, "one LeaderWorkerSet for each replica"),
        (VOLCANO, leader_worker_set(segment=0), {"groups": SEGMENTS}, "subGroupSize: 3"),
        (VOLCANO, leader_worker_set(), {"groups": {"workers": {"placement": RACK}}}, "give workers a segment"),
    ],
)
def test_what_cannot_be_placed_is_an_error_that_says_what_would_work(scheduler, manifest, entry, fix):
    (error,) = errors(plan_value(spec_of(scheduler, manifest, **entry)))

    assert fix in error.fix


def placed_by_command(folder, *objects):
    spec = {"apiVersion": "gangplan/v1", **spec_of(VOLCANO, None), "workloads": {}}
    (against := folder / "spec.yaml").write_text(yaml.safe_dump(spec))
    return yaml.safe_load_all(
        run("place", "-", "--against", against, "--queue=team", input=batch.stream(*objects)).stdout
    )


def test_place_gives_a_job_flow_its_queue_through_its_templates(tmp_path):
    flow = batch.job_flow("train")

    passed, placed = placed_by_command(tmp_path, flow, batch.job_template("train", batch.job_spec()))

    assert (passed, placed["spec"]["queue"]) == (flow, "team")


def test_place_passes_a_train_jobs_runtime_through(tmp_path):
    own = runtime(trainer("volcano"), podGroupPolicy={"volcano": {}})

    passed, placed = placed_by_command(tmp_path, own, train_job())

    assert (passed, len(placed["spec"]["runtimePatches"])) == (own, 1)
