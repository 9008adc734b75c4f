"""LeaderWorkerSets beyond the rules' examples: one finding a cause, and silence where the input cannot say."""

from dataclasses import replace

import pytest
import yaml

from gangplan.analysis.verdicts import verdicts
from gangplan.rules import check_cluster
from gangplan.view.workloads import pod_groups, workloads
from tests.support import objects_of, plan_of
from tests.workload_objects import (
    GPU,
    KAI_QUEUE,
    MODE,
    REQUIRED,
    TOPOLOGY,
    cluster_with,
    kai_queue,
    kai_topology,
    manifest,
    pod_group,
    racks,
    template,
)

KAI, QUEUE, GROUP = "kai-scheduler", "scheduling.volcano.sh/queue-name", "scheduling.k8s.io/group-name"
EXCLUSIVE = {"leaderworkerset.sigs.k8s.io/exclusive-topology": "rack"}
SEGMENT, SEGMENT_LEVEL = "kai.scheduler/segment-size", "kai.scheduler/segment-topology-required-placement"


def lws(scheduler="volcano", size=4, on_set=None, on_pods=None, policy="LeaderCreated", replicas=2, **group):
    worker = template(gpu=8, annotations=on_pods, **({"schedulerName": scheduler} if scheduler else {}))
    spec = {"replicas": replicas, "startupPolicy": policy}
    spec["leaderWorkerTemplate"] = {"size": size, "workerTemplate": worker, **group}
    labels = {KAI_QUEUE: "research"} if scheduler == KAI else {}
    return manifest("leaderworkerset.x-k8s.io/v1", "LeaderWorkerSet", "serve", labels, on_set, spec=spec)


def cluster_under(provider, *objects):
    return replace(cluster_with(*objects), gang_schedulers={"lws": provider} if provider else {})


@pytest.mark.parametrize(
    ("provider", "body", "rules"),
    [
        ("volcano", lws(None, size=0, on_set=EXCLUSIVE), []),
        ("volcano", lws(on_set={QUEUE: "research"}), []),
        ("volcano", lws(on_set=EXCLUSIVE), ["gang-waits-for-itself"]),
        ("volcano", lws(size=1, on_set=EXCLUSIVE), []),
        ("volcano", lws(on_set=EXCLUSIVE, policy="LeaderReady"), ["replica-not-a-gang"]),
        ("volcano", lws(on_pods={QUEUE: "research"}), ["scheduling-key-misplaced"]),
        ("volcano", lws(on_set={MODE: "hard"}), ["topology-request-dropped"]),
        ("volcano", lws(on_pods={GROUP: "mine"}), ["pod-group-overwritten"]),
        ("volcano", lws(leaderTemplate=template()), ["scheduler-name-missing"]),
        ("volcano", lws(None, on_set={QUEUE: "research"}), ["scheduler-name-missing"]),
        ("none", lws(on_set={QUEUE: "research"}), ["operator-gang-scheduling-off"]),
        ("none", lws(on_set=EXCLUSIVE, on_pods={QUEUE: "research"}), ["replica-not-a-gang"]),
        (
            "none",
            lws(on_pods={"scheduling.volcano.sh/group-min-member": "4"}),
            ["gang-size-unread", "replica-not-a-gang"],
        ),
        (None, lws(on_set={QUEUE: "research", **EXCLUSIVE}), []),
        (None, lws(on_pods={QUEUE: "research"}), []),
        (None, lws(KAI, on_set=EXCLUSIVE), ["gang-waits-for-itself"]),
        (None, lws(KAI, policy="LeaderReady"), ["replica-not-a-gang", "slow-leader-evicted"]),
        (
            None,
            lws(KAI, on_set={"kai.scheduler/staleness-grace-period": "-1s"}, policy="LeaderReady"),
            ["replica-not-a-gang"],
        ),
        (None, lws(KAI, subGroupPolicy={"subGroupSize": 1}), ["replica-segments-unusable"]),
        (None, lws(KAI, subGroupPolicy={"subGroupSize": 3}), ["replica-segments-unusable"]),
        (
            None,
            lws(KAI, subGroupPolicy={"subGroupSize": 2, "subGroupPolicyType": "LeaderExcluded"}),
            ["leader-worker-set-refused"],
        ),
        (None, lws(KAI, on_pods={SEGMENT: "2", SEGMENT_LEVEL: "rack", TOPOLOGY: "fabric"}), []),
        (None, lws(KAI, on_pods={SEGMENT: "2", SEGMENT_LEVEL: "rack"}), ["topology-request-dropped"]),
        (None, lws(KAI, on_pods={SEGMENT_LEVEL: "rack"}), ["topology-request-dropped"]),
        (None, lws(KAI, on_set={SEGMENT: "2", SEGMENT_LEVEL: "rack"}), ["scheduling-key-misplaced"]),
        (None, lws(KAI, on_pods={TOPOLOGY: "fabric", REQUIRED: "rack"}), ["scheduling-key-misplaced"]),
    ],
)
def test_each_cause_draws_its_own_rule(provider, body, rules):
    assert sorted({each.rule for each in check_cluster(cluster_under(provider, body))}) == rules


@pytest.mark.parametrize(("least", "rules"), [(2, []), (4, ["gang-waits-for-itself"])])
def test_a_pod_group_of_ones_own_can_count_only_the_leaders_when_workers_come_later(least, rules):
    cluster = cluster_under("none", lws(on_pods={GROUP: "train"}, policy="LeaderReady"), pod_group(minMember=least))
    assert [each.rule for each in check_cluster(cluster)] == rules


@pytest.mark.parametrize(
    ("provider", "gangs"),
    [("volcano", [(2, {"leader": 1, "workers": 3}, 4)]), ("none", [(1, {"leader": 2}, 1), (2, {"workers": 3}, 1)])],
)
def test_the_provider_decides_which_pods_share_a_pod_group(provider, gangs):
    made = pod_groups(cluster_under(provider, lws())).items()
    assert [
        (each.copies, {role.name: role.count for role in each.roles}, group.spec["minMember"].value)
        for each, group in made
    ] == gangs


@pytest.mark.parametrize(
    ("body", "answer"),
    [
        (lws(KAI, 3, {TOPOLOGY: "fabric", REQUIRED: "rack"}), "possible"),
        (lws(KAI, 4, {TOPOLOGY: "fabric", REQUIRED: "rack"}), "never"),
        (lws(KAI, 6, on_pods={SEGMENT: "3", SEGMENT_LEVEL: "rack", TOPOLOGY: "fabric"}), "possible"),
        (lws(KAI, 4, on_pods={SEGMENT: "4", SEGMENT_LEVEL: "rack", TOPOLOGY: "fabric"}), "never"),
        (lws(KAI, 3, policy="LeaderReady"), "unknown"),
    ],
)
def test_a_replica_is_judged_alone(body, answer):
    cluster = cluster_with(body, kai_queue(), kai_topology(), *racks(3, 3))
    assert [verdicts(cluster)[each].answer for each in workloads(cluster)] == [answer]


def placed(scheduler, provider, body, **entry):
    nodes = {"count": 4, "allocatable": {"cpu": 8, GPU: 8}}
    spec = {
        "apiVersion": "gangplan/v1",
        scheduler: {"version": "v1.15.1", "scheduler": {}} if scheduler == "volcano" else {"version": "v0.17.0"},
        "operators": {"lws": {"version": "v0.10.0", "gangScheduler": provider}},
        "nodes": {rack: {"labels": {"rack": rack}, **nodes} for rack in ("r1", "r2")},
        "topologies": {"fabric": {"levels": ["rack"]}},
        "priorityClasses": {"urgent": {"value": 10}},
        "queues": {"research": {}},
        "workloads": {"serve": {"manifest": body, "queue": "research", **entry}},
    }
    return plan_of(yaml.safe_dump(spec))


def errors_of(plan):
    return [each.rule for each in plan.findings if each.severity == "error"]


IN_A_RACK = {"placement": {"topology": "fabric", "required": "rack"}}


@pytest.mark.parametrize("leader", [{}, {"leaderTemplate": template(gpu=4)}])
@pytest.mark.parametrize("scheduler", ["volcano", "kai"])
@pytest.mark.parametrize(("size", "errors"), [(4, []), (5, ["gang-above-domain"])])
def test_a_placement_binds_each_replica(scheduler, leader, size, errors):
    plan = placed(scheduler, "none", lws(None, size, **leader), **IN_A_RACK)
    assert errors_of(plan) == errors
    assert [each.answer for each in verdicts(plan.cluster).values()] == ["never" if errors else "possible"]


def test_under_the_provider_the_queue_goes_on_the_set_and_no_pod_group_is_emitted():
    objects = objects_of(placed("volcano", "volcano", lws(None)), {})
    (body,) = (each for each in objects.values() if each["kind"] in ("LeaderWorkerSet", "PodGroup"))
    assert body["metadata"]["annotations"] == {QUEUE: "research"}
    assert body["spec"]["leaderWorkerTemplate"]["workerTemplate"]["spec"]["schedulerName"] == "volcano"


@pytest.mark.parametrize(
    ("scheduler", "provider", "entry"),
    [
        ("volcano", "volcano", IN_A_RACK),
        ("volcano", "volcano", {"priorityClass": "urgent"}),
        ("volcano", "none", {"groups": {"workers": {"segment": 2, **IN_A_RACK}}}),
        ("kai", "none", {"groups": {"workers": IN_A_RACK}}),
        ("kai", "none", {"groups": {"workers": {"segment": 4, **IN_A_RACK}}}),
    ],
)
def test_what_cannot_be_had_is_an_error(scheduler, provider, entry):
    assert errors_of(placed(scheduler, provider, lws(None, 6), **entry)) == ["unsupported-key"]
