"""Gangs that wait for their queue."""

from tests.dump_objects import KAI, NOW, VOLCANO, node, pod
from tests.why.asking import NESTED, ON_BOTH, answer, flat, followed, has_room, queue, usual
from tests.workload_objects import GPU, conf, manifest

NODES = [node(name) for name in "abcd"]
BUILD = {"priorityClassName": "build"}


def explained(*objects):
    """The answer, once each of its remedies is seen to leave nothing in the way."""
    found = answer(*objects)
    assert all(has_room(followed(each, flat(*objects))) for each in found.remedies)
    return found


@ON_BOTH
def test_a_missing_queue(scheduler):
    found = answer(usual(scheduler), NODES, scheduler.job("train", None, queue="reserch"))
    assert (found.cause, found.fix) == ("queue-missing", "create queue reserch (or submit it to queue research)")


@ON_BOTH
def test_a_queue_with_children_runs_nothing(scheduler):
    found = answer(
        usual(scheduler, NESTED), queue(scheduler, "team", parent="research"), NODES, scheduler.job("train", None)
    )
    assert found.cause == "queue-closed"


def test_a_closed_queue():
    closed = queue(VOLCANO) | {"status": {"state": "Closed"}}
    assert explained(usual(VOLCANO), closed, NODES, VOLCANO.job("train", None)).cause == "queue-closed"


def test_a_queue_that_the_shard_of_the_job_does_not_see():
    job = KAI.job("train", None, metadata={"labels": {"kai.scheduler/node-pool": "h100"}})
    assert explained(usual(KAI), NODES, job).cause == "queue-missing"
    assert "below queue gone" in answer(queue(KAI, parent="gone"), NODES, KAI.job("train", None)).message


@ON_BOTH
def test_the_limit_of_a_queue_above(scheduler):
    queues = [
        queue(scheduler, "org", limit=16),
        *(queue(scheduler, name, parent="org") for name in ("research", "other")),
    ]
    running = scheduler.job("sibling", "a", "b", queue="other")
    found = explained(usual(scheduler, NESTED), queues, NODES, running, scheduler.job("train", None))
    assert found.cause == "queue-limit"
    assert found.fix.startswith("it starts when sibling ends; or raise the")


@ON_BOTH
def test_a_gang_above_its_limit_by_itself(scheduler):
    found = explained(usual(scheduler), queue(scheduler, limit=8), NODES, scheduler.job("train", None, None))
    assert found.fix.endswith("of queue research to 16 GPUs")


@ON_BOTH
def test_terminating_pods_no_longer_count_against_a_limit(scheduler):
    leaving = scheduler.job("old", "a", pods={"metadata": {"deletionTimestamp": NOW}})
    assert has_room(flat(usual(scheduler), queue(scheduler, limit=8), NODES, leaving, scheduler.job("train", None)))


def test_a_limit_that_no_plugin_enforces():
    assert has_room(flat(conf("predicates"), queue(VOLCANO, limit=4), NODES, VOLCANO.job("train", None)))


def test_an_admitted_job_that_cannot_start_uses_up_the_limit():
    stuck = VOLCANO.job("stuck", None, pods={"nodeSelector": {"model": "b200"}})
    found = explained(
        usual(VOLCANO), queue(VOLCANO, limit=8), NODES, stuck, VOLCANO.job("train", None, phase="Pending")
    )
    assert (found.cause, [each.name for each in found.holders]) == ("queue-limit", ["stuck"])


def test_overcommit_admits_nothing_behind_a_large_job_that_cannot_start():
    stuck = VOLCANO.job("stuck", *[None] * 4, queue="other", pods={"nodeSelector": {"model": "b200"}})
    found = explained(usual(VOLCANO, "overcommit"), NODES, stuck, VOLCANO.job("train", None, phase="Pending"))
    assert (found.cause, found.fix) == ("no-capacity", "it starts when stuck ends")
    assert "overcommit" in found.message


def test_only_work_that_cannot_be_preempted_counts_against_a_quota():
    cluster = flat(queue(KAI, quota=8), NODES, KAI.job("train", None, **BUILD))
    assert has_room(flat(cluster, KAI.job("lent", "a")))
    assert explained(cluster, KAI.job("firm", "a", **BUILD)).cause == "queue-quota"


def test_idle_gpus_that_are_guaranteed_to_another_queue():
    other = queue(VOLCANO, "other", guarantee={"resource": {GPU: 20}})
    found = explained(usual(VOLCANO), other, NODES, VOLCANO.job("first", "a"), VOLCANO.job("train", None))
    assert (found.cause, found.fix) == (
        "reserved",
        "it starts when first ends; or lower the guarantee of queue other to 16 GPUs",
    )


def test_a_guarantee_is_not_the_cause_while_nothing_is_idle():
    other = queue(VOLCANO, "other", guarantee={"resource": {GPU: 8}})
    found = explained(
        usual(VOLCANO), other, NODES[:2], VOLCANO.job("first", "a"), pod("web", "b", gpu=8), VOLCANO.job("train", None)
    )
    assert found.causes == ["no-capacity", "reserved"]


def test_a_share_by_weight():
    rival = VOLCANO.job("rival", *[None] * 4, queue="other", pods={"nodeSelector": {"model": "b200"}})
    cluster = flat(usual(VOLCANO, "proportion"), NODES, VOLCANO.job("train", None, None, None))
    assert has_room(cluster)
    found = explained(cluster, rival)
    assert (found.cause, found.fix) == (
        "queue-share",
        "it starts when rival ends; or raise the weight of queue research to 3",
    )


def test_a_higher_limit_is_no_use_without_a_share_to_match():
    rival = VOLCANO.job("rival", *[None] * 4, queue="other", pods={"nodeSelector": {"model": "b200"}})
    found = explained(
        usual(VOLCANO, "proportion"), queue(VOLCANO, limit=8), NODES, rival, VOLCANO.job("train", None, None, None)
    )
    assert found.causes == ["queue-limit", "queue-share"]


@ON_BOTH
def test_several_causes_have_one_fix(scheduler):
    nodes = [node("a"), node("b", unschedulable=True)]
    job = scheduler.job("train", None, None, pods={"schedulingGates": [{"name": "example.com/budget"}]})
    found = explained(usual(scheduler), queue(scheduler, limit=8), nodes, pod("web", "a", gpu=1), job)
    assert found.causes == ["blocked", "no-eligible-node", "queue-limit", "no-capacity"]
    assert found.fix.endswith("to 16 GPUs and uncordon b; it then starts when web ends")


@ON_BOTH
def test_those_ahead_have_a_higher_priority_or_are_older(scheduler):
    urgent = manifest("scheduling.k8s.io/v1", "PriorityClass", "urgent", value=90)
    older = scheduler.job("older", None, metadata={"creationTimestamp": "2026-03-02T09:00:00Z"})
    jobs = [*scheduler.job("train", None, metadata={"creationTimestamp": "2026-03-02T10:00:00Z"}), *older]
    jobs += [
        *scheduler.job("vip", None, priorityClassName="urgent"),
        *scheduler.job("later", None),
        *scheduler.job("elsewhere", None, queue="other"),
    ]
    found = answer(usual(scheduler), urgent, node("a"), pod("web", "a", gpu=8), jobs)
    assert (found.position, [each.name for each in found.ahead], found.age_seconds) == (3, ["vip", "older"], 7200)


def test_one_job_in_a_queue_with_children_stops_all_queues():
    misplaced = VOLCANO.job("misplaced", None, queue="other")
    found = answer(
        usual(VOLCANO, NESTED), queue(VOLCANO, "team", parent="other"), NODES, misplaced, VOLCANO.job("train", None)
    )
    assert (found.cause, found.fix) == ("queue-closed", "delete misplaced, or move it to another queue")


def test_a_class_that_the_cluster_lacks_leaves_a_job_preemptible():
    every_class = manifest("scheduling.k8s.io/v1", "PriorityClass", "system-node-critical", value=2000001000)
    cluster = flat(queue(KAI, quota=4), NODES, KAI.job("train", None, **BUILD))
    assert answer(cluster).cause == "queue-quota"
    assert has_room([*cluster, every_class])
