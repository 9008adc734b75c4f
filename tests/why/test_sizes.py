"""How much of a job that is not submitted would start."""

from tests.dump_objects import KAI, VOLCANO, node
from tests.why.asking import answer, usual
from tests.why.test_owners import CLUSTER, routed
from tests.workload_objects import KAI_QUEUE, kai_topology, manifest, ray_cluster, task, volcano_job, workers

LABELS = {KAI_QUEUE: "research"}
LWS = "leaderworkerset.x-k8s.io/v1"


def test_the_workers_count_where_only_the_head_is_in_the_gang():
    job = ray_cluster(workers(5, routed(VOLCANO, 4)))
    job["spec"]["headGroupSpec"]["template"] = routed(VOLCANO, 0)
    found = answer(usual(VOLCANO), CLUSTER, job)
    assert found.message.startswith("would start now, with 3 of its 5 pods of ")
    assert found.largest_size == 4


def test_every_role_counts_beyond_the_minimum():
    tasks = task("small", 3, routed(VOLCANO, 0)), task("large", 2, routed(VOLCANO, 8))
    found = answer(usual(VOLCANO), CLUSTER, volcano_job(*tasks, queue="research", minAvailable=1))
    assert (found.message, found.largest_size) == ("would start now, with 1 of its 2 pods of large", 4)


def test_every_replica_counts_where_each_is_a_gang():
    spec = {"replicas": 4, "leaderWorkerTemplate": {"size": 2, "workerTemplate": routed(KAI, 3)}}
    job = manifest(LWS, "LeaderWorkerSet", "train", labels=LABELS, spec=spec)
    found = answer(usual(KAI), CLUSTER, job)
    assert found.message.startswith("would start now, with 2 of its 4 groups of 2 pods in full")
    assert found.largest_size == 4


def test_the_replicas_of_a_role_shrink_together():
    each = {"spec": {"parallelism": 2, "completions": 2, "template": routed(KAI, 4)}}
    spec = {"replicatedJobs": [{"name": "worker", "replicas": 4, "template": each}]}
    found = answer(
        usual(KAI), CLUSTER, manifest("jobset.x-k8s.io/v1alpha2", "JobSet", "train", labels=LABELS, spec=spec)
    )
    assert found.message.endswith("The largest size that would start now is 3 pods of worker")


def test_size_is_not_spoken_of_where_no_size_would_help():
    found = answer(usual(VOLCANO), CLUSTER, volcano_job(task("worker", 2, routed(VOLCANO, 1)), queue="absent"))
    assert found.message == "would wait: it is in queue absent, which does not exist"


def test_each_replica_keeps_its_inner_domains_within_its_outer_one():
    """The zone has twelve nodes, but each of its four racks holds only one pair."""
    nodes = [node(f"{rack}{index}", labels={"zone": "z", "rack": rack}) for rack in "abcd" for index in range(3)]
    in_a_zone = {"kai.scheduler/topology": "fabric", "kai.scheduler/topology-required-placement": "zone"}
    in_pairs = {"kai.scheduler/segment-size": "2", "kai.scheduler/segment-topology-required-placement": "rack"}
    worker = routed(KAI, 8)
    worker["metadata"]["annotations"] = in_pairs
    spec = {"replicas": 3, "leaderWorkerTemplate": {"size": 4, "workerTemplate": worker}}
    found = answer(
        usual(KAI), nodes, kai_topology(), manifest(LWS, "LeaderWorkerSet", "train", LABELS, in_a_zone, spec=spec)
    )
    assert found.message.startswith("would start now, with 2 of its 3 groups of 4 pods in full")
