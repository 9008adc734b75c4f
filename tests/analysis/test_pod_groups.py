"""Workloads, and the PodGroups that KubeRay, Volcano and KAI make for them."""

import pytest

from gangplan.plan import plan_file
from gangplan.view.workloads import pod_groups, workloads
from tests.harness.upstream import sample_files
from tests.support import SPECS, cluster_from, plan_of
from tests.workload_objects import (
    GPU,
    KAI_QUEUE,
    MODE,
    ON_KAI,
    ON_VOLCANO,
    REQUIRED,
    TIER,
    TOPOLOGY,
    VOLCANO_QUEUE,
    cluster_with,
    deployment,
    manifest,
    pod_group,
    ray_cluster,
    ray_job,
    ray_spec,
    task,
    template,
    volcano_job,
    workers,
)


def only_pod_group(cluster):
    [group] = pod_groups(cluster).values()
    return group.body


def spec_of(*objects, **settings):
    return only_pod_group(cluster_with(*objects, **settings))["spec"]


def test_the_volcano_spec_gets_the_pod_group_in_its_header():
    assert only_pod_group(plan_file(SPECS / "ray-on-volcano.yaml").cluster) == {
        "apiVersion": "scheduling.volcano.sh/v1beta1",
        "kind": "PodGroup",
        "metadata": {"name": "ray-trainer-pg", "namespace": "default"},
        "spec": {
            "queue": "queue2",
            "priorityClassName": "ml-tier1",
            "minMember": 10,
            "minResources": {"cpu": "80", "memory": "80Gi", "nvidia.com/h100": "80"},
            "networkTopology": {"mode": "hard", "highestTierAllowed": 1},
        },
    }


def test_the_kai_spec_gets_the_pod_group_in_its_header():
    in_rack = {"topology": "test-topology", "requiredTopologyLevel": "rack"}
    group = only_pod_group(plan_file(SPECS / "ray-on-kai.yaml").cluster)
    assert group["metadata"]["name"] == "pg-two-racks-<uid>"
    assert group["spec"] == {
        "queue": "research",
        "priorityClassName": "train",
        "minMember": 33,
        "topologyConstraint": {},
        "subGroups": [
            {"name": "headgroup", "minMember": 1},
            {"name": "rack1", "minMember": 16, "topologyConstraint": in_rack},
            {"name": "rack2", "minMember": 16, "topologyConstraint": in_rack},
        ],
    }


def test_a_ray_cluster_and_the_pod_group_that_gangplan_emits_are_one_workload():
    text = (SPECS / "ray-on-volcano.yaml").read_text().replace("batchScheduler: volcano", "batchScheduler: none")
    plan = plan_of(text)
    [workload] = workloads(plan.cluster)
    assert (workload.name, workload.pod_group.name, workload.queue.text) == ("trainer", "ray-trainer-pg", "queue2")
    assert only_pod_group(plan.cluster)["spec"]["minMember"] == 10
    assert plan.findings == []


@pytest.mark.parametrize(
    ("sample", "members", "cpu", "memory"),
    [
        ("ray-cluster.volcano-scheduler", 1, "1", "2Gi"),
        ("ray-cluster.volcano-scheduler-queue", 3, "3", "4Gi"),
        ("ray-job.volcano-scheduler-queue", 3, "3500m", "4296Mi"),
    ],
)
def test_kuberays_samples_have_the_sizes_worked_out_by_hand(sample, members, cpu, memory):
    [file] = (each for each in sample_files("kuberay") if each.stem == sample)
    spec = only_pod_group(cluster_from(file.read_text(), **ON_VOLCANO))["spec"]
    assert (spec["minMember"], spec["minResources"]) == (members, {"cpu": cpu, "memory": memory})


@pytest.mark.parametrize(
    ("group", "autoscaling", "members", "cpu"),
    [
        (workers(4, minReplicas=2), False, 5, "5"),
        (workers(4, minReplicas=2), True, 3, "3"),
        (workers(2, numOfHosts=4), False, 9, "9"),
        (workers(8, maxReplicas=4), False, 5, "9"),
        (workers(0, minReplicas=2), False, 3, "1"),
        (workers(4, suspend=True), False, 1, "1"),
    ],
)
def test_kuberay_sizes_the_gang(group, autoscaling, members, cpu):
    spec = spec_of(ray_cluster(group, autoscaling=autoscaling), **ON_VOLCANO)
    assert (spec["minMember"], spec["minResources"]) == (members, {"cpu": cpu})


def test_an_empty_group_still_names_its_resources():
    assert spec_of(ray_cluster(workers(0, template(gpu=1))), **ON_VOLCANO)["minResources"] == {"cpu": "1", GPU: "0"}


@pytest.mark.parametrize(
    ("fields", "kuberay", "name", "cpu"),
    [
        ({}, "v1.7.0", "ray-train-pg", "1500m"),
        ({"submitterPodTemplate": template(cpu=2)}, "v1.7.0", "ray-train-pg", "3"),
        ({"submissionMode": "SidecarMode"}, "v1.7.0", "ray-train-pg", "1500m"),
        ({"submissionMode": "HTTPMode"}, "v1.7.0", "ray-train-pg", "1"),
        ({}, "v1.4.2", "ray-train-<suffix>-pg", "1"),
    ],
)
def test_a_submitter_adds_resources_but_is_no_member(fields, kuberay, name, cpu):
    group = only_pod_group(cluster_with(ray_job(**fields), kuberay=kuberay, **ON_VOLCANO))
    assert (group["metadata"]["name"], group["spec"]["minMember"], group["spec"]["minResources"]["cpu"]) == (
        name,
        1,
        cpu,
    )


@pytest.mark.parametrize(
    ("labels", "versions", "topology"),
    [
        ({MODE: "hard"}, {}, {"mode": "hard"}),
        ({MODE: "hard"}, {"volcano": "v1.13.3"}, {"mode": "hard", "highestTierAllowed": 1}),
        ({MODE: "", TIER: "2"}, {}, {"mode": "hard", "highestTierAllowed": 2}),
        ({TIER: "2"}, {}, None),
        ({MODE: "hard", TIER: "2"}, {"kuberay": "v1.4.2"}, None),
    ],
)
def test_topology_labels_depend_on_both_versions(labels, versions, topology):
    assert spec_of(ray_cluster(labels=labels), **versions).get("networkTopology") == topology


@pytest.mark.parametrize(
    ("group", "sizes"),
    [
        (workers(4, minReplicas=2), [1, 2]),
        (workers(4, maxReplicas=2), [1, 4]),
        (workers(2, numOfHosts=4), [1, 8]),
        (workers(4, suspend=True), [1, 4]),
        (workers(0), [1]),
    ],
)
def test_kai_sizes_the_subgroups(group, sizes):
    spec = spec_of(ray_cluster(group), **ON_KAI)
    assert ([each["minMember"] for each in spec["subGroups"]], spec["minMember"]) == (sizes, sum(sizes))


def test_early_kai_drops_a_groups_topology():
    ray = ray_cluster(workers(2, template(annotations={TOPOLOGY: "fabric", REQUIRED: "rack"})))
    assert spec_of(ray, kai="v0.13.4")["subGroups"][1] == {"name": "workers", "minMember": 2}


@pytest.mark.parametrize(
    ("own", "on_pod", "queue"),
    [
        ({KAI_QUEUE: "a"}, {KAI_QUEUE: "b"}, "a"),
        ({"project": "a"}, {KAI_QUEUE: "b"}, "b"),
        ({"project": "a"}, {"kai.scheduler/node-pool": "h100"}, "a-h100"),
        ({}, {}, "default-queue"),
    ],
)
def test_kai_takes_the_first_queue_that_it_finds(own, on_pod, queue):
    assert spec_of(ray_cluster(head=template(labels=on_pod), labels=own), **ON_KAI)["queue"] == queue


def test_a_refused_ray_cluster_gets_no_pod_group():
    assert pod_groups(cluster_with(ray_cluster(workers(1, minReplicas=2)), **ON_KAI)) == {}


@pytest.mark.parametrize(
    ("ray", "operator", "scheduler"),
    [
        (ray_cluster(), None, None),
        (ray_cluster(labels={VOLCANO_QUEUE: "a"}), None, "volcano"),
        (ray_cluster(labels={KAI_QUEUE: "a"}), None, "kai"),
        (ray_cluster(labels={VOLCANO_QUEUE: "a"}), "none", None),
        (ray_cluster(head=template(schedulerName="kai-scheduler")), "none", "kai"),
        (ray_cluster(head=template(schedulerName="kai-scheduler")), "volcano", "volcano"),
    ],
)
def test_the_operator_decides_the_scheduler_and_else_the_object(ray, operator, scheduler):
    assert [each.scheduler for each in workloads(cluster_with(ray, batch_scheduler=operator))] == [scheduler]


def test_a_ray_service_is_sized_from_its_cluster_config():
    service = manifest("ray.io/v1", "RayService", "serve", spec={"rayClusterConfig": ray_spec(workers(2))})
    assert spec_of(service, **ON_VOLCANO)["minMember"] == 3


def test_a_cron_job_passes_no_labels_on():
    spec = {"jobTemplate": {"rayClusterSpec": ray_spec(workers(2))}}
    group = spec_of(manifest("ray.io/v1", "RayCronJob", "nightly", {VOLCANO_QUEUE: "research"}, spec=spec))
    assert (group["queue"], group["minMember"]) == ("default", 3)


def test_a_volcano_job_counts_its_first_pods():
    spec = spec_of(volcano_job(task("ps", 2, template(cpu=1)), task("worker", 4, template(gpu=1)), minAvailable=3))
    assert spec["minTaskMember"] == {"ps": 2, "worker": 4}
    assert (spec["minMember"], spec["minResources"]) == (3, {"cpu": "2", GPU: "1", "pods": "3"})


def test_a_deployment_on_volcano_takes_its_size_and_queue_from_annotations():
    pod = template(cpu=2, annotations={"scheduling.volcano.sh/queue-name": "research"}, schedulerName="volcano")
    spec = spec_of(deployment(pod, 4, annotations={"scheduling.volcano.sh/group-min-member": "3"}))
    assert spec == {"minMember": 3, "minResources": {"cpu": "6", "pods": "3"}, "queue": "research"}


def test_a_deployment_on_kai_is_inference():
    spec = spec_of(deployment(template(schedulerName="kai-scheduler"), 4))
    assert (spec["minMember"], spec["priorityClassName"]) == (1, "inference")


def test_pods_for_another_scheduler_are_no_workload():
    assert workloads(cluster_with(deployment(template()))) == []


def test_what_a_workload_owns_is_not_counted_again():
    pod = template(schedulerName="volcano", annotations={"scheduling.k8s.io/group-name": "ray-train-pg"})
    cluster = cluster_with(
        ray_job(labels={VOLCANO_QUEUE: "research"}),
        ray_cluster(name="train-x1", owner="RayJob/train"),
        manifest("v1", "Pod", "train-x1-head", owner="RayCluster/train-x1", spec=pod["spec"]),
        pod_group("ray-train-pg", owner="RayJob/train", queue="old"),
        deployment(template(schedulerName="volcano")),
        manifest("v1", "Pod", "serve-5d9-abc", owner="ReplicaSet/serve-5d9", spec=pod["spec"]),
        pod_group("podgroup-1", owner="ReplicaSet/serve-5d9"),
    )
    assert [(str(each.resource.id), each.queue.text) for each in workloads(cluster)] == [
        ("Deployment/serve", "default"),
        ("RayJob/train", "old"),
    ]


def test_kais_pod_groups_for_a_deployment_are_not_counted_without_their_pods():
    noted = {"kai.scheduler/top-owner-metadata": "name: serve\nkind: Deployment\n"}
    made = manifest("scheduling.run.ai/v2alpha2", "PodGroup", "pg-serve-a", None, noted, "Pod/serve-a", spec={})
    assert [
        each.name for each in workloads(cluster_with(deployment(template(schedulerName="kai-scheduler")), made))
    ] == ["serve"]


def test_init_containers_and_sidecars_count_for_the_scheduler():
    sidecar, setup = ({**template(cpu=cpu)["spec"]["containers"][0]} for cpu in (1, 8))
    pod = template(cpu=2, schedulerName="volcano", initContainers=[sidecar | {"restartPolicy": "Always"}, setup])
    assert workloads(cluster_with(deployment(pod)))[0].roles[0].requests == {"cpu": 9}


def test_a_pod_group_without_a_name_is_no_workload():
    assert workloads(cluster_with(pod_group(name="", minMember=1))) == []
