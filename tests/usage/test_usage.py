"""The accounts of a dump."""

from decimal import Decimal

import pytest

from gangplan.usage import usage
from tests.dump_objects import KAI, NOW, VOLCANO, dump, live, node, owned_by, pod
from tests.workload_objects import GPU, cluster_with, deployment, pod_group, template


def names_in(*objects):
    return [(job.kind, job.name) for job in usage(dump(*objects)).jobs]


def test_every_pod_on_a_node_counts_until_it_has_finished():
    pods = [
        pod("other", "a", gpu=1),
        pod("leaving", "a", gpu=2, metadata={"deletionTimestamp": NOW}),
        pod("done", "a", gpu=4, phase="Succeeded"),
        pod("failed", "a", gpu=4, phase="Failed"),
        pod("waiting", gpu=4),
    ]
    free = usage(dump(node("a"), pods, pods[0], VOLCANO.job("train", "a", gpu=3))).free["a"]
    assert (free[GPU], free["cpu"], free["pods"]) == (2, 61, 107)


def test_init_containers_and_overhead_count():
    first = [{"name": "fetch", "resources": {"requests": {"cpu": "8"}}}]
    pods = [pod("plain", "a"), pod("heavy", "a", initContainers=first, overhead={"cpu": "1"})]
    assert usage(dump(node("a"), pods)).free["a"]["cpu"] == 54


@pytest.mark.parametrize(("scheduler", "home"), [(VOLCANO, "volcano"), (KAI, "kai")])
def test_a_queue_holds_its_bound_pods_and_wants_its_pending_ones(scheduler, home):
    use = usage(dump(scheduler.job("one", "a", None, None), scheduler.job("two", "b", queue="other")))
    assert (use.queue(home, "research").held[GPU], use.queue(home, "research").wanted[GPU]) == (8, 16)
    assert use.queue(home, "idle").held == {}


def test_a_pod_group_without_pods_wants_its_min_resources():
    group = VOLCANO.job("train", None, None, phase="Pending")[0]
    assert usage(dump(group)).queue("volcano", "research").wanted == {"cpu": 2, GPU: 16}


def test_a_part_of_a_gpu_counts_in_its_queue():
    job = KAI.job("half", "a", gpu=0, pods={"metadata": {"annotations": {"gpu-fraction": "0.5"}}})
    assert usage(dump(job)).queue("kai", "research").held[GPU] == Decimal("0.5")


def test_a_job_goes_by_the_top_owner_that_the_dump_shows():
    job = VOLCANO.job("pg", "a", pods={"metadata": owned_by("Job/step")})
    step = live("batch/v1", "Job", "step", {"namespace": "ml", **owned_by("JobSet/train")})
    assert names_in(VOLCANO.job("pg", "a")) == [("PodGroup", "pg")]
    assert names_in(job) == [("Job", "step")]
    assert names_in(job, step) == [("JobSet", "train")]


def test_the_pods_of_other_schedulers_are_grouped_by_owner():
    pods = [pod(f"web-{index}", "a", metadata=owned_by("ReplicaSet/web-5d9f")) for index in range(2)]
    static = pod("etcd", "a", metadata=owned_by("Node/a"))
    web = live("apps/v1", "Deployment", "web", {"namespace": "ml"})
    assert names_in(pods, static, web) == [("Deployment", "web"), ("Pod", "etcd")]


def test_owners_that_own_each_other_end():
    pods = [pod(name, "a", metadata=owned_by(f"Pod/{other}")) for name, other in ("ab", "ba")]
    assert sorted(names_in(pods)) == [("Pod", "a"), ("Pod", "b")]


def test_ages_count_from_the_latest_time_in_the_dump():
    use = usage(dump(node("a"), KAI.job("train", None, metadata={"creationTimestamp": "2026-03-02T11:00:00Z"})))
    assert use.age(use.jobs[0]) == 3600


def test_subgroups_make_the_minimum():
    groups = [{"name": "head", "minMember": 1}, {"name": "workers", "minMember": 3}]
    assert usage(dump(KAI.job("train", None, subGroups=groups))).jobs[0].minimum == 4


def test_manifests_are_no_dump():
    assert not usage(cluster_with(pod_group(), deployment(template(gpu=1)))).is_dump
    assert usage(dump(pod("web", "a"))).is_dump
