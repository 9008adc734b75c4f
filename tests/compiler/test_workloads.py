"""`workloads` places Volcano Jobs and the plain kinds, and Ray's as `ray` does."""

import pytest
import yaml

import gangplan
from gangplan.plan import plan_value
from tests.compiler.placed import (
    CRON_JOB,
    DEPLOYMENT,
    IN_ORDER,
    JOB,
    KAI,
    POD,
    RACK,
    SPINE,
    STATEFUL_SET,
    VOLCANO,
    spec_of,
    volcano_job,
)
from tests.support import SPECS, objects_of


def placed(scheduler, manifest, **entry):
    return {each["kind"]: each for each in objects_of(plan_value(spec_of(scheduler, manifest, **entry))).values()}


def errors_of(spec):
    return [each for each in plan_value(spec).findings if each.severity == "error"]


@pytest.mark.parametrize("scheduler", [VOLCANO, KAI, {"volcano": {"version": "v1.12.2", "scheduler": {}}}])
@pytest.mark.parametrize("manifest", [JOB, DEPLOYMENT, STATEFUL_SET])
def test_pods_that_must_share_a_rack_are_one_gang_in_it(scheduler, manifest):
    fits = spec_of(scheduler, manifest, placement=RACK, priorityClass="high")
    five = {"parallelism" if manifest is JOB else "replicas": 5}
    too_large = spec_of(scheduler, manifest | {"spec": manifest["spec"] | five}, placement=RACK)

    assert errors_of(fits) == []
    assert ["rack" in each.message or "tier 1" in each.message for each in errors_of(too_large)] == [True]


def test_volcanos_controller_makes_the_pod_group_of_a_job():
    objects = placed(VOLCANO, JOB, placement=RACK)

    assert "PodGroup" not in objects
    assert objects["Job"]["metadata"]["annotations"] == {"scheduling.volcano.sh/group-min-member": "3"}
    assert objects["Job"]["spec"]["template"]["metadata"]["annotations"] == {
        "scheduling.volcano.sh/queue-name": "team",
        "volcano.sh/network-topology-mode": "hard",
        "volcano.sh/network-topology-highest-tier": "1",
    }


def test_kais_pod_grouper_makes_the_pod_group_of_a_job():
    objects = placed(KAI, JOB, priorityClass="high")

    assert "PodGroup" not in objects
    assert objects["Job"]["metadata"]["labels"] == {"kai.scheduler/queue": "team", "priorityClassName": "high"}
    assert objects["Job"]["metadata"]["annotations"] == {"kai.scheduler/batch-min-member": "3"}


@pytest.mark.parametrize("scheduler", [VOLCANO, KAI])
@pytest.mark.parametrize("manifest", [POD, STATEFUL_SET])
def test_replicas_without_a_placement_stay_independent(scheduler, manifest):
    objects = placed(scheduler, manifest)

    assert "PodGroup" not in objects
    assert "min-member" not in str(objects[manifest["kind"]])


def test_segments_of_a_volcano_job_are_its_partitions():
    groups = {"worker": {"segment": 3, "placement": RACK}}
    spec = placed(VOLCANO, volcano_job(), placement=SPINE, groups=groups, priorityClass="high")["Job"]["spec"]

    assert (spec["queue"], spec["schedulerName"], spec["priorityClassName"]) == ("team", "volcano", "high")
    assert spec["networkTopology"] == {"mode": "hard", "highestTierAllowed": 2}
    assert spec["tasks"][0]["partitionPolicy"] == {
        "totalPartitions": 2,
        "partitionSize": 3,
        "minPartitions": 2,
        "networkTopology": {"mode": "hard", "highestTierAllowed": 1},
    }


@pytest.mark.parametrize(("job", "least"), [(volcano_job({"minAvailable": 3}), 1), (volcano_job(minAvailable=3), None)])
def test_segments_do_not_enlarge_the_gang(job, least):
    objects = placed(VOLCANO, job, groups={"worker": {"segment": 3, "placement": RACK}})

    assert objects["Job"]["spec"]["tasks"][0]["partitionPolicy"].get("minPartitions") == least


def test_a_cron_job_is_placed_through_its_template():
    volcanos = CRON_JOB | {"apiVersion": "batch.volcano.sh/v1alpha1"}
    volcanos["spec"] = CRON_JOB["spec"] | {"jobTemplate": {"spec": volcano_job({"replicas": 2})["spec"]}}
    on_volcano, on_kai, of_volcano = (
        placed(*each)["CronJob"]["spec"]["jobTemplate"]
        for each in ((VOLCANO, CRON_JOB), (KAI, CRON_JOB), (VOLCANO, volcanos))
    )

    assert on_volcano["metadata"] == {"annotations": {"scheduling.volcano.sh/group-min-member": "3"}}
    assert on_kai["metadata"] == {"labels": {"kai.scheduler/queue": "team"}}
    assert of_volcano["spec"]["queue"] == "team"


def test_a_queue_that_the_manifest_names_is_kept():
    assert placed(VOLCANO, volcano_job(queue="team"), queue=None)["Job"]["spec"]["queue"] == "team"


@pytest.mark.parametrize(
    ("scheduler", "manifest", "entry", "fix"),
    [
        (KAI, volcano_job(), {}, "use a queue on Volcano"),
        (VOLCANO, volcano_job(queue="other"), {}, "remove it from the manifest"),
        (VOLCANO, volcano_job(networkTopology="rack"), {"placement": RACK}, "write keys and values"),
        (VOLCANO, volcano_job(), {"groups": {"worker": {"segment": 4, "placement": RACK}}}, "divides"),
        (VOLCANO, volcano_job(), {"groups": {"worker": {"segment": 3}}}, "add placement"),
        (VOLCANO, volcano_job({"minAvailable": 4}), {"groups": {"worker": {"placement": RACK}}}, "add a segment"),
        (VOLCANO, JOB, {"groups": {"a": {"segment": 3, "placement": RACK}}}, "JobSet"),
        (KAI, CRON_JOB, {"placement": RACK}, "each run as a Job"),
        (VOLCANO, POD | {"metadata": {"annotations": {"scheduling.k8s.io/group-name": "own"}}}, {}, "remove it"),
        (KAI, POD | {"metadata": {"annotations": {"pod-group-name": "own"}}}, {}, "remove it"),
        (KAI, IN_ORDER, {"placement": RACK}, "podManagementPolicy: Parallel"),
        ({"kai": {"version": "v0.14.1"}}, DEPLOYMENT, {"placement": RACK}, "upgrade KAI"),
        (KAI, {"apiVersion": "ray.io/v1", "kind": "RayCronJob"}, {}, "extraObjects"),
        (KAI, JOB | {"apiVersion": "v1"}, {}, "batch/..."),
        (KAI, JOB | {"kind": "Jbo"}, {}, "Job"),
    ],
)
def test_what_cannot_be_had_is_one_error_that_says_what_would_work(scheduler, manifest, entry, fix):
    (error,) = errors_of(spec_of(scheduler, manifest, **entry))

    assert fix in error.fix


def test_one_name_in_both_sections_is_an_error():
    spec = spec_of(KAI, JOB) | {"kuberay": {"version": "v1.7.0"}}
    ray = yaml.safe_load((SPECS / "ray-on-kai.yaml").read_text())["ray"]

    errors = errors_of(spec | {"ray": {"a": {"manifest": next(iter(ray.values()))["manifest"]}}})

    assert "a is in both ray and workloads" in [each.message for each in errors]


@pytest.mark.parametrize("name", ["ray-on-kai.yaml", "ray-on-volcano.yaml"])
def test_an_entry_renders_the_same_in_either_section(name, monkeypatch):
    monkeypatch.chdir(SPECS)
    spec = yaml.safe_load((SPECS / name).read_text())
    last, *others = sorted(spec["ray"], reverse=True)
    moved = spec | {"ray": {last: spec["ray"][last]}, "workloads": {each: spec["ray"][each] for each in others}}

    assert gangplan.render(moved) == gangplan.render(spec)
    assert gangplan.render(spec | {"ray": {}, "workloads": spec["ray"]}) == gangplan.render(spec)
