"""Gangs whose pods do not all exist: those held back, those that are incomplete, and those not yet submitted."""

import pytest

from tests.dump_objects import KAI, VOLCANO, live, node, owned_by, pod
from tests.why.asking import ON_BOTH, answer, ask, owner, queue, usual
from tests.workload_objects import (
    GPU,
    KAI_QUEUE,
    VOLCANO_QUEUE,
    deployment,
    manifest,
    pod_group,
    ray_cluster,
    task,
    template,
    volcano_job,
    workers,
)

CLUSTER = [node("a"), node("b"), pod("web", "a", gpu=2)]
VOLCANO_JOB = "batch.volcano.sh/v1alpha1"


def routed(scheduler, gpu=8, **spec):
    keys = {"labels": {KAI_QUEUE: "research"}, "annotations": {"scheduling.volcano.sh/queue-name": "research"}}
    return template(gpu, schedulerName=scheduler.name, **keys, **spec)


def quota(hard, used, **spec):
    name = f"requests.{GPU}"
    return live(
        "v1",
        "ResourceQuota",
        "gpus",
        {"namespace": "ml"},
        spec={"hard": {name: hard}, **spec},
        status={"used": {name: used}},
    )


def held_back(count, **spec):
    return VOLCANO.job("train-1", *[None] * count, phase="Pending", metadata=owned_by("Job/train"), **spec)[0]


def test_a_group_without_pods_has_the_shape_of_its_owner():
    job = owner(VOLCANO_JOB, "Job", {"queue": "research", "tasks": [task("worker", 2, routed(VOLCANO))]})
    found = answer(usual(VOLCANO), CLUSTER, job, held_back(2))
    assert (found.cause, found.fix, found.funnels[0].pod) == ("no-capacity", "it starts when web ends", "worker")


def test_or_else_that_of_its_min_resources():
    found = answer(
        usual(VOLCANO), queue(VOLCANO, limit=4), CLUSTER, held_back(3, minResources={GPU: "8", "requests.cpu": "3"})
    )
    assert (found.causes, found.needs) == (["queue-limit"], {GPU: "8"})


@ON_BOTH
def test_a_suspended_job(scheduler):
    job = owner("batch/v1", "Job", {"suspend": True, "template": routed(scheduler)})
    found = answer(usual(scheduler), CLUSTER, job)
    assert (found.causes, found.fix) == (["blocked"], "set spec.suspend: false on Job train")


@ON_BOTH
def test_what_has_ended_or_is_scaled_to_nothing_does_not_wait(scheduler):
    done = owner(
        "batch/v1",
        "Job",
        {"template": routed(scheduler)},
        status={"conditions": [{"type": "Complete", "status": "True"}]},
    )
    idle = owner("apps/v1", "Deployment", {"replicas": 0, "template": routed(scheduler)})
    nightly = owner(
        "batch/v1", "CronJob", {"schedule": "0 0 * * *", "jobTemplate": {"spec": {"template": routed(scheduler)}}}
    )
    started = {"annotations": {"kai.scheduler/last-start-timestamp": "2026-03-01T00:00:00Z"}}
    emptied = scheduler.job("emptied", None, metadata=started, phase="Completed")[0]
    group, *pods = scheduler.job("failed", "b", "b", gpu=1)
    failed = [each | {"status": {"phase": "Failed"}} for each in pods]
    assert ask(usual(scheduler), CLUSTER, done, idle, nightly, emptied, group, failed).workloads == []


@ON_BOTH
def test_a_resource_quota_refuses_the_pods(scheduler):
    job = owner("batch/v1", "Job", {"template": routed(scheduler)})
    found = answer(usual(scheduler), CLUSTER, job, quota("8", "2"))
    assert (found.cause, found.fix) == ("blocked", f"raise requests.{GPU} of ResourceQuota gpus to 10")
    assert [each.name for each in found.holders] == ["web"]
    assert answer(usual(scheduler), CLUSTER, job, quota("8", "2", scopes=["Terminating"])).cause != "blocked"


@ON_BOTH
def test_a_resource_quota_refuses_the_rest_of_a_gang(scheduler):
    job = scheduler.job("pg", None, gpu=4, minMember=2, metadata=owned_by("PyTorchJob/train"))
    assert answer(usual(scheduler), CLUSTER, job, quota("8", "6")).causes == ["blocked"]
    found = answer(usual(scheduler), CLUSTER, job)
    assert (found.cause, "kubectl describe pytorchjob train -n ml" in found.fix) == ("gang-incomplete", True)


@ON_BOTH
def test_an_owner_that_is_too_small_will_not_add_the_rest(scheduler):
    job = scheduler.job(
        "pg", None, minMember=3, metadata=owned_by("Job/train"), pods={"metadata": owned_by("Job/train")}
    )
    found = answer(usual(scheduler), CLUSTER, job, owner("batch/v1", "Job", {"template": routed(scheduler)}))
    assert (found.causes, found.remedies[0].edits[0].value) == (["gang-incomplete"], 1)


@ON_BOTH
def test_a_gang_that_holds_gpus_after_a_member_has_failed(scheduler):
    group, first, second = scheduler.job("train", "b", "a", gpu=4)
    why = ask(usual(scheduler), CLUSTER, group, first, second | {"status": {"phase": "Failed"}})
    assert "as 1 failed" in why.workloads[0].message
    assert [each.holds[GPU] for each in why.summary.incomplete] == ["4"]
    assert ask(usual(scheduler), CLUSTER, group, first, second | {"status": {"phase": "Succeeded"}}).workloads == []


def test_a_task_with_too_few_pods():
    job = VOLCANO.job(
        "train",
        None,
        None,
        gpu=1,
        minTaskMember={"head": 1},
        pods={"metadata": {"annotations": {"volcano.sh/task-spec": "worker"}}},
    )
    assert "has 0 of the 1 pod that task head needs" in answer(usual(VOLCANO), CLUSTER, job).message


@pytest.mark.parametrize(
    ("replicas", "cause", "size"), [(3, None, 3), (4, "no-capacity", 3), (9, "no-eligible-node", 3)]
)
def test_a_job_that_is_not_submitted(replicas, cause, size):
    found = answer(usual(VOLCANO), CLUSTER, volcano_job(task("worker", replicas, routed(VOLCANO, 4)), queue="research"))
    assert (found.state, found.cause, found.largest_size) == ("new", cause, size)
    assert found.message.startswith("would wait" if cause else "would start now")


def test_the_largest_size_keeps_within_the_limit():
    job = volcano_job(task("worker", 8, routed(VOLCANO, 1)), queue="research")
    assert answer(usual(VOLCANO), queue(VOLCANO, limit=5), CLUSTER, job).largest_size == 5


@ON_BOTH
def test_a_deployment_would_start_in_part(scheduler):
    found = answer(usual(scheduler), CLUSTER, deployment(routed(scheduler, 4), replicas=5), name="serve")
    assert found.message == "would start now, with 3 of its 5 pods of serve"


@ON_BOTH
def test_a_ray_cluster_shrinks_by_its_workers(scheduler):
    labels = {KAI_QUEUE if scheduler is KAI else VOLCANO_QUEUE: "research"}
    found = answer(usual(scheduler), CLUSTER, ray_cluster(workers(2, template(8), minReplicas=2), labels=labels))
    assert (found.cause, found.largest_size) == ("no-capacity", 2)


@ON_BOTH
def test_a_pod_that_is_not_submitted(scheduler):
    body = routed(scheduler)
    new = manifest("v1", "Pod", "train", **body["metadata"], spec=body["spec"])
    assert answer(usual(scheduler), CLUSTER, new).message == "would start now"


def test_what_is_not_worked_out_is_said():
    volumes = [{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]
    job = volcano_job(task("worker", 1, routed(VOLCANO, volumes=volumes)), queue="research")
    assert "but worker uses volume claims" in answer(usual(VOLCANO), CLUSTER, job).message


@ON_BOTH
def test_the_next_pod_of_a_job_waits_once_the_last_has_succeeded(scheduler):
    group, first, second = scheduler.job("train", "b", None, minMember=1)
    found = answer(
        usual(scheduler), CLUSTER, pod("x", "b", gpu=1), group, first | {"status": {"phase": "Succeeded"}}, second
    )
    assert (found.state, found.cause) == ("waiting", "fragmented")


def test_a_job_that_was_suspended_after_it_had_started():
    started = {"annotations": {"kai.scheduler/last-start-timestamp": "2026-03-01T00:00:00Z"}, **owned_by("Job/train")}
    job = owner("batch/v1", "Job", {"suspend": True, "template": routed(KAI)})
    assert answer(usual(KAI), CLUSTER, job, KAI.job("pg", None, metadata=started)[0]).causes == ["blocked"]


def test_a_job_goes_by_its_own_name_where_it_joins_a_pod_group():
    pods = routed(VOLCANO)
    pods["metadata"]["annotations"] = {VOLCANO.key: "gang"}
    job = manifest("batch/v1", "Job", "train", spec={"parallelism": 2, "template": pods})
    found = answer(usual(VOLCANO), CLUSTER, job, pod_group("gang", minMember=2, queue="research"))
    assert (found.pod_group, found.cause, found.largest_size) == ("gang", "no-capacity", 1)


def test_a_job_for_another_scheduler_is_named_in_a_note():
    why = ask(usual(VOLCANO), CLUSTER, deployment(template(8)))
    assert why.workloads == []
    assert "nothing in the input sends Deployment serve to Volcano or KAI, so it is not answered" in why.notes
