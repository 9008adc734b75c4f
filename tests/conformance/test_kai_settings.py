"""KAI's own programs agree with the verdicts and findings on its less common settings, and the fixes work."""

import pytest

from gangplan.plan import plan_value
from tests.conformance.deploying import rendered
from tests.harness.stand_ins import fake_node
from tests.harness.waiting import wait_until
from tests.queue_objects import kai_queue
from tests.schedulers.kai.scenes import (
    FLAT,
    GPU,
    JOIN,
    SIDECAR,
    SKIP,
    answers,
    device_class,
    flat_shard,
    hierarchy,
    pod,
    pod_group,
    ray_cluster,
    reported,
    resource_slice,
)

pytestmark = pytest.mark.cluster


def node(gpus):
    return fake_node("a", {}, {"cpu": "64", "memory": "512Gi"} | ({GPU: str(gpus)} if gpus else {}))


def bound(kai):
    kai.settle()
    return sorted(each["metadata"]["name"] for each in kai.pods() if "nodeName" in each["spec"])


def possible(*objects):
    return sorted(name for name, answer in answers(*objects).items() if answer == "possible")


def pods_of(ray):
    """As its operator would make them."""
    owner = {"apiVersion": ray["apiVersion"], "kind": ray["kind"], "name": "ray", "uid": ray["metadata"]["uid"]}
    [workers] = ray["spec"]["workerGroupSpecs"]
    for index, group in enumerate([ray["spec"]["headGroupSpec"], *[workers] * workers["replicas"]]):
        labels = {"ray.io/cluster": "ray", "ray.io/group": group.get("groupName", "headgroup")}
        metadata = {"name": f"ray{index}", "namespace": "default", "labels": labels, "ownerReferences": [owner]}
        template = group["template"]
        yield {"apiVersion": "v1", "kind": "Pod", "metadata": template["metadata"] | metadata, "spec": template["spec"]}


def run(kai, objects, args=()):
    kai.start_kai(args)
    kai.apply(objects)
    wait_until(
        lambda: all("pod-group-name" in each["metadata"].get("annotations", {}) for each in kai.pods()), "grouped"
    )


@pytest.mark.parametrize(("is_flat", "started"), [(False, ["solo"]), (True, ["middle", "orphan", "team"])])
def test_the_hierarchy_decides_which_queues_run(kai, is_flat, started):
    objects = [node(16), *hierarchy()]
    run(kai, objects, [f"--{name}={value}" for name, value in FLAT.items() if is_flat])

    assert bound(kai) == possible(*objects, *[flat_shard()] * is_flat) == started


def test_a_sidecar_counts_against_the_limit(kai):
    queues = [kai_queue(name, cpu=(limit, limit)) for name, limit in (("tight", 4000), ("roomy", 5000))]
    objects = [node(8), *queues, *(pod(name, name, cpu=4, initContainers=[SIDECAR]) for name in ("tight", "roomy"))]
    run(kai, objects)

    assert bound(kai) == possible(*objects) == ["roomy"]


@pytest.mark.parametrize(
    ("naming", "started", "findings"),
    [({"labels": {"pod-group.scheduling.run.ai/name": "mine"}}, 1, 2), ({"annotations": JOIN}, 0, 1)],
)
def test_only_the_annotation_makes_a_gang_of_two_pods_with_room_for_one(kai, naming, started, findings):
    objects = [node(1), kai_queue("team"), pod_group(2), pod("a", gpus=1, **naming), pod("b", gpus=1, **naming)]
    run(kai, objects)

    assert len(bound(kai)) == started
    assert [each.rule.split()[1] for each in reported(*objects)] == [
        "pod-group-key-unread" if started else "gang-above-nodes"
    ] * findings


@pytest.mark.parametrize("annotations", [SKIP, {}], ids=["skipped", "overwritten"])
def test_a_ray_cluster_keeps_its_own_pod_group_only_when_the_pod_grouper_skips_it(kai, annotations):
    ray = ray_cluster(annotations)
    ray["metadata"]["labels"] = {"kai.scheduler/queue": "team"}
    if not annotations:  # or the pod-grouper could make no PodGroup
        ray["spec"]["workerGroupSpecs"][0]["groupName"] = "workers"
    objects = [node(8), kai_queue("team"), pod_group(3), ray]
    kai.start_kai()
    kai.apply(objects)
    kai.apply(pods_of(kai.api.get("ray.io/v1", "RayCluster", "ray", "default")))
    kai.wait_until_bound("ray", 3)
    kai.settle()

    groups = {each["metadata"]["annotations"]["pod-group-name"] for each in kai.pods()}
    assert (groups == {"mine"}) is bool(annotations)
    assert [each.rule for each in reported(*objects)] == ([] if annotations else ["error pod-group-overwritten"])


@pytest.mark.parametrize(
    ("share", "split"), [({}, [0, 8]), ({"deserved": {GPU: 0}}, [6, 2])], ids=["unlimited", "fixed"]
)
def test_weights_divide_the_gpus_only_above_a_quota(kai, share, split):
    queues = {"heavy": {"weight": 3, **share}, "light": {"weight": 1, **share}}
    plan = plan_value({"apiVersion": "gangplan/v1", "kai": {"version": "v0.17.0"}, "queues": queues})
    run(kai, [node(8), *rendered(plan), *(pod(f"light{index}", "light", gpus=1) for index in range(8))])
    kai.wait_until_bound("light", 8)
    kai.apply(pod(f"heavy{index}", "heavy", gpus=1) for index in range(8))
    kai.wait_until_bound("heavy", split[0])
    kai.settle()

    assert [len(kai.nodes_of(name)) for name in queues] == split
    assert [each.rule for each in plan.findings] == ([] if share else ["kai-weights-without-quota"])


def test_the_gpus_of_a_resource_slice_count(kai):
    devices = [device_class(extendedResourceName=GPU), resource_slice("a", 2)]
    objects = [node(0), *devices, kai_queue("team"), pod("large", gpus=3), pod("small", gpus=2)]
    run(kai, objects)
    kai.wait_until_bound("small", 1)

    assert bound(kai) == possible(*objects) == ["small"]
