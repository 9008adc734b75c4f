"""Answers that would be easy to take for something else."""

import json

import pytest

from gangplan.explain.focus import Focus
from gangplan.why.text import as_text
from tests.check.running import run
from tests.dump_objects import KAI, VOLCANO, dump, dump_text, node, owned_by, pod
from tests.why.asking import ON_BOTH, answer, ask, flat, owner, usual
from tests.why.test_owners import CLUSTER, routed
from tests.workload_objects import conf, deployment, task, volcano_job

SPARK = "sparkoperator.k8s.io/v1beta2", "SparkApplication"


def text(*objects, workload=None):
    return " ".join(as_text(ask(*objects, workload=workload), (), (), width=200, in_full=bool(workload)).split())


def spark(scheduler, state):
    pods = {"cores": 1, "memory": "1g", "schedulerName": scheduler.name}
    spec = {"batchScheduler": scheduler.name, "driver": pods, "executor": {"instances": 2, **pods}}
    return owner(*SPARK, spec, status={"applicationState": {"state": state}})


def test_holders_of_one_name_are_told_apart():
    notebooks = [
        pod(f"{user}-0", "a", gpu=1, metadata={"namespace": user, **owned_by("StatefulSet/jupyter")}) for user in "xy"
    ]
    found = answer(usual(VOLCANO), node("a"), notebooks, VOLCANO.job("train", None))
    assert found.fix == "it starts when x/jupyter and y/jupyter end"
    assert found.message.endswith("held by x/jupyter and y/jupyter")


@ON_BOTH
def test_a_job_can_be_in_its_own_way(scheduler):
    found = answer(usual(scheduler), node("a"), scheduler.job("train", "a", None))
    assert "the 1 pod that it has on nodes leaves no room for the other 1" in found.message
    found = answer(usual(scheduler), node("a"), node("b"), pod("web", "b", gpu=1), scheduler.job("train", "a", None))
    assert "the rest is held by its own pods and by web" in found.message


@ON_BOTH
@pytest.mark.parametrize("state", ["COMPLETED", "FAILED", "RUNNING"])
def test_a_spark_application_that_has_started_does_not_wait(scheduler, state):
    assert ask(usual(scheduler), CLUSTER, spark(scheduler, state)).workloads == []


def test_a_workflow_that_ended_in_an_error_does_not_wait():
    step = {"name": "step", "container": routed(VOLCANO)["spec"]["containers"][0]}
    spec = {"schedulerName": "volcano", "entrypoint": "step", "templates": [step]}
    workflow = owner("argoproj.io/v1alpha1", "Workflow", spec, status={"phase": "Error"})
    assert ask(usual(VOLCANO), CLUSTER, workflow).workloads == []


def test_an_owner_that_gets_no_pod_group_is_answered():
    assert answer(usual(KAI), CLUSTER, spark(KAI, "")).cause == "unknown"


def test_a_template_starts_nothing():
    spec = {"tasks": [task("worker", 1, routed(VOLCANO))]}
    assert ask(usual(VOLCANO), CLUSTER, owner("flow.volcano.sh/v1alpha1", "JobTemplate", spec)).workloads == []


@ON_BOTH
def test_an_owner_does_not_wait_because_the_dump_lacks_its_children(scheduler):
    spec = {"replicatedJobs": [{"name": "w", "template": {"spec": {"template": routed(scheduler)}}}]}
    objects = usual(scheduler), CLUSTER, owner("jobset.x-k8s.io/v1alpha2", "JobSet", spec)
    assert [each.name for each in ask(*objects).workloads] == ["train"]
    assert ask(*objects, scheduler.job("pg", "b", metadata=owned_by("Job/train-w-0"))).workloads == []


def test_a_new_job_without_pods_is_not_blamed_on_the_scheduler():
    found = answer(usual(KAI), CLUSTER, deployment(routed(KAI), replicas=0), name="serve")
    assert found.fix == "see what gangplan check says of it"


def test_pods_that_wait_for_another_scheduler_are_named():
    objects = usual(VOLCANO), CLUSTER, pod("lost", gpu=8)
    assert "another scheduler has pods of lost that wait for GPUs, and they are not answered" in ask(*objects).notes
    assert "see the events of its pods" in text(*objects, workload="lost")


def test_a_manifest_with_the_name_of_a_running_job_is_named():
    running = VOLCANO.job("pg", "b", metadata={"namespace": "default", **owned_by("Job/train")})
    notes = ask(usual(VOLCANO), CLUSTER, running, volcano_job(task("worker", 1, routed(VOLCANO)))).notes
    assert "the dump already has pods of train; give the manifest another name to ask about a new job" in notes


def test_a_dump_of_one_namespace_may_hide_the_holders():
    objects = usual(VOLCANO), node("a"), VOLCANO.job("train", None)
    assert "shows only namespace ml" in answer(*objects).message
    assert "namespace" not in answer(*objects, pod("dns", "a", metadata={"namespace": "kube-system"})).message


def test_a_gate_is_the_cause_and_no_doubt():
    found = answer(usual(KAI), CLUSTER, KAI.job("train", None, pods={"schedulingGates": [{"name": "held"}]}))
    assert (found.cause, list(found.doubts)) == ("blocked", [])


def test_replicas_with_one_answer_are_shown_once():
    replicas = [KAI.job(f"pg-{index}", None, metadata=owned_by("Deployment/serve")) for index in range(3)]
    shown = text(usual(KAI), node("a"), pod("web", "a", gpu=2), *replicas)
    assert "3 gangs of this Deployment" in shown
    assert shown.count("ml/serve") == 1


def test_conditions_after_the_last_node_are_not_blamed():
    shown = text(usual(KAI), node("a"), pod("web", "a", gpu=2), KAI.job("train", None))
    assert "0 8 GPUs free - 1 cpu free - take one more pod" in shown


@ON_BOTH
def test_explain_takes_the_name_that_why_prints(scheduler):
    job = scheduler.job("pg", None, metadata=owned_by("PyTorchJob/train"))
    cluster = dump(flat(usual(scheduler), CLUSTER, job, scheduler.job("other", None)))
    assert [each.name for each in Focus.on(cluster, workload="ml/train").workloads] == ["pg"]


def test_the_nodes_of_another_pool_are_not_counted_as_its_own():
    nodes = node("a"), node("b", labels={"kai.scheduler/node-pool": "other"})
    assert "the nodes that it can use have 8" in answer(usual(KAI), *nodes, KAI.job("train", None, None, None)).message


def test_under_drf_not_every_job_can_preempt():
    settings = conf("predicates")
    tiers = [{"plugins": [{"name": name} for name in tier]} for tier in (["priority", "gang"], ["drf", "predicates"])]
    settings["data"] = dict.fromkeys(settings["data"], json.dumps({"actions": "allocate, preempt", "tiers": tiers}))
    [found] = ask(usual(VOLCANO), settings, CLUSTER, VOLCANO.job("train", "b"), workload="train").workloads
    assert "above 0, or one that would hold less of the cluster, can take" in found.threats[0].message


def test_explain_shows_the_pods_of_a_gang_on_one_line(tmp_path):
    (path := tmp_path / "dump.json").write_text(dump_text(usual(KAI), CLUSTER, KAI.job("train", *[None] * 12, gpu=1)))
    assert "12 like train-0, each 1 cpu" in run("explain", path).stdout
