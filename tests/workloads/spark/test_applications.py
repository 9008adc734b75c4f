import json

import pytest

from tests.batch_objects import GPU, findings, pod_group, spark_application, stream, workload
from tests.check.running import run

ON, OFF = ["--operator=spark=volcano"], ["--operator=spark=none"]
OPTIONS = {"batchSchedulerOptions": {"queue": "research"}}
JOINS = {"annotations": {"scheduling.k8s.io/group-name": "own"}}
KAI = {"schedulerName": "kai-scheduler"}
RACK = {"annotations": {"kai.scheduler/topology": "fabric", "kai.scheduler/topology-required-placement": "rack"}}


def on_volcano(**spec):
    return spark_application(batchScheduler="volcano", **spec)


def both(role):
    return {"driver": role, "executor": dict(role)}


def operator(*arguments):
    container = {"name": "main", "image": "kubeflow/spark-operator/controller:2.5.2", "args": list(arguments)}
    head = {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": f"spark-operator-{arguments[0]}"}}
    return head | {"spec": {"template": {"spec": {"containers": [container]}}}}


def chart(values, version="2.5.2"):
    spec = {"chart": {"spec": {"chart": "spark-operator", "version": version}}, "values": values}
    return {"apiVersion": "helm.toolkit.fluxcd.io/v2", "kind": "HelmRelease", "metadata": {"name": "a"}, "spec": spec}


@pytest.mark.parametrize(
    ("spec", "count", "requests"),
    [
        ({}, 1, {"cpu": "1", "memory": "1408Mi"}),
        ({"type": "Python", "executor": {"instances": 3, "memory": "5g"}}, 3, {"cpu": "1", "memory": "7Gi"}),
        (
            {"executor": {"cores": 4, "coreRequest": "500m", "memory": "512m", "memoryOverhead": "512"}},
            1,
            {"cpu": "500m", "memory": "1Gi"},
        ),
        (
            {"dynamicAllocation": {"enabled": True, "minExecutors": 5}, "sparkConf": {"spark.executor.memory": "10g"}},
            5,
            {"cpu": "1", "memory": "11Gi"},
        ),
    ],
)
def test_executors_are_sized_as_spark_sizes_them(spec, count, requests):
    assert workload(on_volcano(**spec))["pods"][1] == {"name": "executor", "count": count, "requests": requests}


def test_the_operators_pod_group_reads_sparks_sizes_as_quantities():
    given = on_volcano(driver={"cores": 1, "memory": "4g"}, executor={"cores": 2, "memory": "1G"}, **OPTIONS)

    group = workload(given)["podGroup"]
    assert group["metadata"]["name"] == "spark-rollup-pg"
    assert group["spec"] == {"minMember": 1, "minResources": {"cpu": "3", "memory": "1G"}, "queue": "research"}
    assert "the driver's memory of 4g;" in findings(given)["spark-min-resources-too-low"]


def test_with_batch_scheduling_off_each_role_has_a_pod_group_in_the_default_queue():
    groups = workload(on_volcano(**OPTIONS), flags=OFF)["podGroups"]

    assert [each["podGroup"]["spec"]["queue"] for each in groups] == ["default", "default"]


@pytest.mark.parametrize(("gpus", "verdict"), [(8, "possible"), (9, "never")])
def test_one_executor_must_fit(gpus, verdict):
    assert workload(on_volcano(executor={"instances": 4, "gpu": {"name": GPU, "quantity": gpus}}))["verdict"] == verdict


def test_a_gang_of_the_driver_and_its_executors_never_starts():
    objects = [on_volcano(**both(JOINS)), pod_group("own", 2)]

    assert workload(*objects)["verdict"] == "never"
    assert list(findings(*objects)) == ["gang-waits-for-itself"]
    assert findings(objects[0], pod_group("own", 1)) == {}
    assert findings(on_volcano(executor=JOINS | {"instances": 2}), pod_group("own", 2), flags=OFF) == {}


@pytest.mark.parametrize(
    ("installed", "is_off"),
    [
        ([], False),
        ([operator("controller", "start")], True),
        ([operator("controller", "start", "--enable-batch-scheduler=false")], True),
        ([operator("webhook", "start"), operator("controller", "start", "--enable-batch-scheduler")], False),
        ([operator("webhook", "start")], False),
        ([chart({})], True),
        ([chart({"controller": {"batchScheduler": {"enable": True}}})], False),
        ([chart({"batchScheduler": {"enable": True}})], True),
        ([chart({"batchScheduler": {"enable": True}}, "1.4.6")], False),
    ],
)
def test_the_setting_comes_from_the_deployment_or_the_chart(installed, is_off):
    assert ("operator-gang-scheduling-off" in findings(on_volcano(**OPTIONS), *installed)) is is_off


DEFAULTING = operator("controller", "start", "--enable-batch-scheduler", "--default-batch-scheduler", "volcano")
TAKEN = {"annotations": {"scheduling.k8s.io/group-name": "spark-rollup-pg"}}


@pytest.mark.parametrize(
    ("objects", "rule", "words"),
    [
        ([spark_application(), DEFAULTING], "scheduler-name-missing", "set batchScheduler: volcano"),
        ([spark_application(**OPTIONS)], "scheduler-name-missing", "the queue research"),
        ([spark_application(driver=KAI)], "scheduler-name-missing", "on its other role"),
        ([spark_application(batchScheduler="volcanoo")], "scheduler-name-unknown", "did you mean volcano?"),
        ([on_volcano(executor=JOINS)], "pod-group-overwritten", "spec.driver.annotations"),
        ([on_volcano(**both(TAKEN))], "spark-own-pod-group-broken", "deletes"),
        (
            [on_volcano(metadata={"labels": {"volcano.sh/queue-name": "research"}})],
            "scheduling-key-misplaced",
            "queue in spec.batchSchedulerOptions",
        ),
        (
            [on_volcano(driver={"annotations": {"volcano.sh/network-topology-mode": "hard"}})],
            "topology-request-dropped",
            "has no topology",
        ),
        ([spark_application(RACK, **both(KAI))], "scheduling-key-misplaced", "both the driver and the executor"),
        ([spark_application(driver=KAI, executor=KAI | RACK)], "topology-request-dropped", "not alike on both"),
        ([spark_application(**both(KAI), **OPTIONS)], "scheduling-key-misplaced", "KAI reads no batchSchedulerOptions"),
    ],
)
def test_a_mistake_draws_one_finding(objects, rule, words):
    found = findings(*objects, flags=ON)

    assert list(found) == [rule]
    assert words in found[rule]


@pytest.mark.parametrize(
    "objects",
    [
        [spark_application()],
        [spark_application(batchScheduler="yunikorn", **OPTIONS)],
        [spark_application({"labels": {"kai.scheduler/queue": "research"}}, **both(KAI | RACK))],
        [spark_application(**both({"schedulerName": "volcano"}), **OPTIONS), DEFAULTING],
    ],
)
def test_a_sound_one_draws_nothing(objects):
    assert findings(*objects, flags=ON) == {}


@pytest.mark.parametrize(
    ("edit", "is_disruptive"), [({"executor": {"instances": 3}}, True), ({"suspend": False}, False)]
)
def test_an_edit_to_the_spec_runs_it_again(edit, is_disruptive, tmp_path):
    (old := tmp_path / "old.yaml").write_text(stream(on_volcano()))
    (new := tmp_path / "new.yaml").write_text(stream(on_volcano(**edit)))

    [change] = json.loads(run("diff", old, new, "--format=json").stdout)["changes"]
    assert change["disruptive"] is is_disruptive


@pytest.mark.parametrize(
    "conf",
    [
        {"spark.executor.instances": "10"},
        {"spark.dynamicAllocation.minExecutors": "10", "spark.dynamicAllocation.enabled": "true"},
        {"spark.executor.memory": "8g"},
        {"spark.driver.cores": "4"},
    ],
)
def test_the_operator_does_not_count_spark_conf(conf):
    stated = {"resources": {"cpu": "12", "memory": "20Gi"}}

    assert next(iter(conf)) in findings(on_volcano(sparkConf=conf))["spark-min-resources-too-low"]
    assert findings(on_volcano(sparkConf=conf, batchSchedulerOptions=stated)) == {}


def test_spark_conf_that_repeats_the_fields_is_counted():
    conf = {"spark.executor.instances": "10", "spark.executor.memory": "8g", "spark.executor.cores": "2"}

    assert findings(on_volcano(sparkConf=conf, executor={"instances": 10, "memory": "8G", "cores": 2})) == {}


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ({"batchSchedulerOption": {"queue": "research"}}, "batchSchedulerOptions"),
        ({"batchSchedulerOptions": {"priorityClass": "high"}}, "priorityClassName"),
        ({"schedulerName": "volcano"}, "spec.schedulerName"),
        ({"executor": {"resources": {"limits": {GPU: 1}}}}, "spec.executor.resources"),
    ],
)
def test_a_field_that_the_crd_lacks_is_reported(spec, words):
    assert words in findings(on_volcano(**spec))["field-unknown"]


@pytest.mark.parametrize(
    "spec", [{"memoryOverheadFactor": "0.5"}, {"sparkConf": {"spark.executor.memoryOverheadFactor": "0.5"}}]
)
def test_the_operator_counts_an_overhead_only_as_a_size(spec):
    assert "memoryOverheadFactor of 0.5" in findings(on_volcano(**spec))["spark-min-resources-too-low"]
    assert findings(on_volcano(**spec, **both({"memoryOverhead": "1Gi"}))) == {}


def test_the_factor_in_spark_conf_wins_over_the_field():
    conf = {"spark.kubernetes.memoryOverheadFactor": "1"}

    assert workload(on_volcano(memoryOverheadFactor="2", sparkConf=conf))["pods"][0]["requests"]["memory"] == "2Gi"


@pytest.mark.parametrize(("cpu", "rules"), [(4, ["spark-min-resources-too-low"]), (5, [])])
def test_stated_resources_must_cover_the_driver_and_one_executor(cpu, rules):
    given = on_volcano(executor={"cores": 4, "instances": 9}, batchSchedulerOptions={"resources": {"cpu": cpu}})

    assert list(findings(given)) == rules


@pytest.mark.parametrize(("cpu", "verdict"), [(7, "never"), (8, "possible")])
def test_the_queue_must_hold_the_driver_and_one_executor_at_once(cpu, verdict):
    head = {"apiVersion": "scheduling.volcano.sh/v1beta1", "kind": "Queue", "metadata": {"name": "research"}}
    options = {"queue": "research", "resources": {"cpu": 4}}
    objects = [
        on_volcano(**both({"cores": 4}), batchSchedulerOptions=options),
        head | {"spec": {"capability": {"cpu": cpu}}},
    ]

    assert workload(*objects)["verdict"] == verdict
    assert ("gang-above-queue-limit" in findings(*objects)) is (verdict == "never")


def test_the_last_of_a_repeated_flag_counts():
    installed = operator("controller", "start", "--enable-batch-scheduler", "--enable-batch-scheduler=false")

    assert "operator-gang-scheduling-off" in findings(on_volcano(**OPTIONS), installed)


@pytest.mark.parametrize(("version", "is_refused"), [("v0.14.7", True), ("v0.15.0", False)])
def test_an_empty_subgroup_for_the_executors_needs_a_later_kai(version, is_refused):
    spec = {"minMember": 1, "subGroups": [{"name": "driver", "minMember": 1}, {"name": "executor", "minMember": 0}]}
    group = pod_group("own", 1) | {"apiVersion": "scheduling.run.ai/v2alpha2", "spec": spec}

    assert any("too low" in each for each in findings(group, flags=["--kai", version]).values()) is is_refused
