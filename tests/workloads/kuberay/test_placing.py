import pytest

from tests.compiler.helpers import GPU, compiled, scenario
from tests.support import objects_of, plan_of
from tests.workloads.kuberay.objects import ray_cluster, ray_job

RACK = {"topology": "t", "required": "rack"}
MODE, TIER = "volcano.sh/network-topology-mode", "volcano.sh/network-topology-highest-tier-allowed"


def on_volcano(manifest, operator="none", **settings):
    return compiled(
        volcano={"version": "v1.15.1"},
        kuberay={"version": "v1.7.0", "batchScheduler": operator},
        topologies={"t": {"levels": ["spine", "rack", "kubernetes.io/hostname"], "hyperNodes": "external"}},
        ray={"r": {"manifest": manifest, **settings}},
    )


def templates(cluster_spec):
    return [group["template"] for group in (cluster_spec["headGroupSpec"], *cluster_spec["workerGroupSpecs"])]


def test_the_operator_gets_queue_priority_and_topology_as_labels():
    ray = scenario("ray-on-volcano")["RayCluster/default/trainer"]

    assert ray["metadata"]["labels"] == {
        "volcano.sh/queue-name": "queue2",
        "ray.io/priority-class-name": "ml-tier1",
        MODE: "hard",
        TIER: "1",
    }
    assert {each["spec"]["priorityClassName"] for each in templates(ray["spec"])} == {"ml-tier1"}


@pytest.mark.parametrize(
    ("placement", "wanted"), [({"required": "spine"}, ("hard", "2")), ({"preferred": "rack"}, ("soft", "1"))]
)
def test_the_tier_is_always_written(placement, wanted):
    labels = on_volcano(ray_job(), "volcano", placement={"topology": "t", **placement})["RayJob/default/r"]["metadata"][
        "labels"
    ]
    assert (labels[MODE], labels[TIER]) == wanted


def test_our_own_pod_group_holds_each_worker_group_in_its_own_domain():
    manifest = ray_cluster(groups=["a", "b"], gpus=8, numOfHosts=2)
    objects = on_volcano(manifest, groups={"a": {"placement": RACK}, "b": {"placement": RACK}})
    group = objects["PodGroup/default/ray-r-pg"]["spec"]

    assert list(objects) == ["PodGroup/default/ray-r-pg", "RayCluster/default/r"]
    assert (group["minMember"], group["minResources"]) == (9, {"cpu": "9", GPU: "64"})
    assert group["subGroupPolicy"][1] == {
        "name": "b",
        "labelSelector": {"matchLabels": {"ray.io/group": "b"}},
        "matchLabelKeys": ["ray.io/group"],
        "subGroupSize": 4,
        "minSubGroups": 1,
        "networkTopology": {"mode": "hard", "highestTierAllowed": 1},
    }
    for template in templates(objects["RayCluster/default/r"]["spec"]):
        assert template["spec"]["schedulerName"] == "volcano"
        assert template["metadata"]["annotations"]["scheduling.k8s.io/group-name"] == "ray-r-pg"


def test_a_group_that_starts_empty_does_not_hold_up_the_gang():
    manifest = ray_cluster(minReplicas=0, maxReplicas=4)
    manifest["spec"]["enableInTreeAutoscaling"] = True
    group = on_volcano(manifest, groups={"workers": {"placement": RACK}})["PodGroup/default/ray-r-pg"]["spec"]

    assert (group["minMember"], group["subGroupPolicy"][0]["minSubGroups"]) == (1, 0)


def test_the_pod_group_of_a_job_that_ends_holds_no_quota():
    assert "minResources" not in on_volcano(ray_job(shutdownAfterJobFinishes=True))["PodGroup/default/ray-r-pg"]["spec"]


def test_scoring_annotates_every_pod_with_its_type_and_weights():
    head, workers = templates(
        on_volcano(ray_cluster(gpus=1), "volcano", scoring="spread")["RayCluster/default/r"]["spec"]
    )

    assert head["metadata"]["annotations"]["volcano.sh/resource-strategy-scoring-type"] == "LeastAllocated"
    weights = workers["metadata"]["annotations"]["volcano.sh/resource-strategy-weight"]
    assert weights == '{"cpu": 1, "memory": 1, "nvidia.com/gpu": 10}'


def test_kai_gets_each_groups_placement_on_its_own_template():
    ray = scenario("ray-on-kai")["RayCluster/default/two-racks"]
    head, *workers = templates(ray["spec"])
    in_a_rack = {"kai.scheduler/topology": "test-topology", "kai.scheduler/topology-required-placement": "rack"}

    assert ray["metadata"]["labels"] == {"kai.scheduler/queue": "research"}
    assert "metadata" not in head
    assert [each["metadata"]["annotations"] for each in workers] == [in_a_rack, in_a_rack]
    assert {each["spec"]["schedulerName"] for each in (head, *workers)} == {"kai-scheduler"}


def test_a_manifest_is_typed_field_by_field_and_aliased_templates_stay_apart():
    plan = plan_of("""
        kai: {version: v0.17.0}
        kuberay: {version: v1.7.0}
        topologies: {t: {levels: [{name: zone, label: a/zone}, {name: rack, label: a/rack}]}}
        ray:
          r:
            placement: {topology: t, required: zone, preferred: rack}
            groups: {a: {placement: {topology: t, required: rack}}}
            manifest:
              apiVersion: ray.io/v1
              kind: RayCluster
              metadata: {resourceVersion: "7", creationTimestamp: null}
              status: {state: ready}
              spec:
                rayVersion: 2.10
                headGroupSpec:
                  rayStartParams: {num-cpus: 0}
                  template: &pod
                    spec:
                      hostNetwork: yes
                      nodeSelector: {zone: 08}
                      containers: [{name: ray, image: ray, resources: {limits: {cpu: 0.5}}}]
                      volumes: [{name: v, configMap: {name: 1e3, defaultMode: 0644}}]
                workerGroupSpecs: [{groupName: a, replicas: 1, template: *pod}]
    """)
    ray = objects_of(plan)["RayCluster/default/r"]
    head, worker = templates(ray["spec"])

    assert set(ray) == {"apiVersion", "kind", "metadata", "spec"}
    assert "resourceVersion" not in ray["metadata"]
    assert ray["metadata"]["annotations"]["kai.scheduler/topology-required-placement"] == "a/zone"
    assert ray["metadata"]["annotations"]["kai.scheduler/topology-preferred-placement"] == "a/rack"
    assert (ray["spec"]["rayVersion"], ray["spec"]["headGroupSpec"]["rayStartParams"]) == ("2.10", {"num-cpus": "0"})
    assert (head["spec"]["hostNetwork"], head["spec"]["nodeSelector"]) == (True, {"zone": "08"})
    assert head["spec"]["containers"][0]["resources"]["limits"] == {"cpu": "0.5"}
    assert head["spec"]["volumes"][0]["configMap"] == {"name": "1e3", "defaultMode": 420}
    assert "metadata" in worker
    assert "metadata" not in head
