"""What real clusters have and generated ones lack: unlike roles, namesakes, and things that are broken."""

import pytest

from tests.dump_objects import VOLCANO, node, owned_by, pod
from tests.why.asking import ON_BOTH, answer, ask, usual
from tests.workload_objects import GPU


def apart(key="kubernetes.io/hostname", app="train"):
    term = {"topologyKey": key, "labelSelector": {"matchLabels": {"app": app}}}
    affinity = {"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [term]}}
    return {"affinity": affinity, "metadata": {"labels": {"app": "train"}}}


@ON_BOTH
def test_what_is_free_for_the_workers_is_not_free_for_the_head(scheduler):
    group, _, worker = scheduler.job("train", None, None, pods={"tolerations": [{"operator": "Exists"}]})
    head = scheduler.job("train", None, gpu=0, cpu=4)[1]
    nodes = [node("gpus", taints=[{"key": GPU, "effect": "NoSchedule"}]), node("cpus", gpu=0, cpu=7)]
    found = answer(usual(scheduler), nodes, pod("web", "cpus", cpu=4), group, head, worker)
    assert (found.cause, found.fix) == ("no-capacity", "it starts when web ends")
    assert found.message.startswith("needs 4 cpu for train-0; the 1 node that it may use has 3 free")


def test_a_gang_does_not_seem_to_wait_for_a_namesake_in_its_own_place():
    other = pod("theirs", "a", gpu=8, metadata={"namespace": "vision", **owned_by("Job/train")})
    found = answer(usual(VOLCANO), node("a"), other, VOLCANO.job("train", None))
    assert found.fix == "it starts when vision/train ends"
    assert found.message.endswith("held by vision/train")


@ON_BOTH
def test_another_replica_goes_by_its_pod_group(scheduler):
    owner = owned_by("LeaderWorkerSet/train")
    replicas = scheduler.job("first", "a", metadata=owner) + scheduler.job("second", None, metadata=owner)
    assert answer(usual(scheduler), node("a"), replicas).fix == "it starts when PodGroup first of train ends"


@pytest.mark.parametrize(("due", "is_stuck"), [("10:00", True), ("11:58", False), ("12:01", False)])
def test_a_pod_that_is_stuck_terminating(due, is_stuck):
    old = pod("old", "a", gpu=8, metadata={"deletionTimestamp": f"2026-03-02T{due}:00Z"})
    fix = answer(usual(VOLCANO), node("a"), old, VOLCANO.job("train", None)).fix
    assert ("overdue by 2h" in fix) if is_stuck else fix.endswith("are gone")


@pytest.mark.parametrize(
    ("others", "fix"), [([], "repair a"), (["team"], "add a toleration for team to its pods and repair a")]
)
def test_pressure_is_repaired_and_not_tolerated(others, fix):
    taints = [{"key": key, "effect": "NoSchedule"} for key in ("node.kubernetes.io/disk-pressure", *others)]
    assert answer(usual(VOLCANO), node("a", taints=taints), VOLCANO.job("train", None)).fix == fix


@pytest.mark.parametrize(("key", "hint"), [("model", "the nodes have H100-80GB"), ("mode", "none has the label mode")])
def test_a_selector_that_matches_nothing_is_shown_what_there_is(key, hint):
    job = VOLCANO.job("train", None, pods={"nodeSelector": {key: "H100"}})
    assert f"0 nodes ({hint})" in answer(usual(VOLCANO), node("a", labels={"model": "H100-80GB"}), job).message


@pytest.mark.parametrize(("reason", "is_down"), [("CrashLoopBackOff", True), ("ContainerCreating", False)])
def test_a_job_that_holds_gpus_and_does_not_run(reason, is_down):
    group, member = VOLCANO.job("loop", "a")
    member["status"]["containerStatuses"] = [{"state": {"waiting": {"reason": reason, "message": "hunter2"}}}]
    objects = [*usual(VOLCANO), node("a"), group, member]
    note = f"these jobs hold devices for containers that do not run: ml/loop ({reason})"
    assert ask(objects).notes == [note] * is_down
    assert ask(objects, workload="loop").workloads[0].message.endswith(f"down in 1 of them ({reason})") == is_down


def test_a_node_with_an_unhealthy_gpu():
    ailing = node("a", gpu=7)
    ailing["status"]["capacity"] = {"cpu": "66", GPU: "8"}
    [note] = ask(usual(VOLCANO), ailing, VOLCANO.job("train", None)).notes
    assert note.endswith("unhealthy: a (7 of 8 nvidia.com/gpu)")


@ON_BOTH
@pytest.mark.parametrize(
    ("on", "pods", "cause", "words"),
    [
        ([None] * 4, apart(), "no-eligible-node", "needs 4 nodes, as its anti-affinity allows one pod in each"),
        ([None] * 3, apart(), "fragmented", "there is room in 2"),
        (["a", None, None], apart(), "fragmented", "needs 2 more nodes"),
        ([None] * 2, apart("zone"), "no-eligible-node", "needs 2 zone domains"),
        ([None] * 2, apart(), "unknown", "pod affinity"),
        ([None] * 4, apart(app="other"), "unknown", "pod affinity"),
        ([None] * 4, apart("unset"), "unknown", "pod affinity"),
    ],
)
def test_pods_that_keep_away_from_each_other(scheduler, on, pods, cause, words):
    nodes = [node(name, labels={"zone": "z"}) for name in "abc"]
    found = answer(usual(scheduler), nodes, pod("hog", "c", gpu=8), scheduler.job("train", *on, gpu=1, pods=pods))
    assert found.cause == cause
    assert words in found.message


@ON_BOTH
def test_a_shortage_names_the_nodes_that_are_down(scheduler):
    nodes = [node("a"), node("b", ready="Unknown"), node("small", gpu=0, ready="Unknown")]
    found = answer(usual(scheduler), nodes, pod("hog", "a", gpu=8), scheduler.job("train", None))
    assert found.message.endswith("held by hog; b is not ready")


def test_a_device_that_no_node_offers():
    found = answer(usual(VOLCANO), node("a", gpu=0), VOLCANO.job("train", None))
    assert found.message.endswith("No node offers nvidia.com/gpu")
    assert "its device plugin runs" in found.fix


def test_a_member_that_is_terminating_is_said_to_be():
    group, stays, leaves = VOLCANO.job("train", "a", "b")
    leaves["metadata"]["deletionTimestamp"] = "2026-03-02T12:00:30Z"
    assert "to start, as 1 is terminating" in answer(usual(VOLCANO), node("a"), node("b"), group, stays, leaves).message


def test_with_no_reason_in_sight_the_pod_is_quoted_too():
    group, member = VOLCANO.job("train", None, pods={"volumes": [{"persistentVolumeClaim": {"claimName": "data"}}]})
    group["status"]["conditions"] = [{"type": "Unschedulable", "message": "1/1 tasks in gang unschedulable"}]
    member["status"]["conditions"] = [{"type": "PodScheduled", "message": "pod has unbound claims"}]
    found = answer(usual(VOLCANO), node("a"), group, member)
    assert found.message.endswith('gang unschedulable", and of a pod: "pod has unbound claims"')
    assert found.fix.endswith("kubectl describe pod train-0 -n ml")


@pytest.mark.parametrize(("condition", "has_run"), [("Scheduled", True), ("Unschedulable", False)])
def test_a_pod_group_that_may_be_left_over(condition, has_run):
    group, _ = VOLCANO.job("train", None)
    group["status"]["conditions"] = [{"type": condition, "status": "True"}]
    found = answer(usual(VOLCANO), node("a"), pod("web", "a"), group)
    assert any("delete PodGroup train" in each for each in found.doubts) == has_run
