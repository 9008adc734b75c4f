"""Queues, nodes, topologies and Ray objects in the spec's words, or else as they were."""

import yaml

from tests.importer.objects import GPU, kai_queue, manifest, node, ray_cluster, rendered, volcano_queue

IN_QUEUE = {"volcano.sh/queue-name": "ml"}


def test_defaults_and_what_the_server_adds_are_not_written(imported):
    metadata = {"uid": "1", "resourceVersion": "7", "labels": {"app.kubernetes.io/managed-by": "Helm"}}
    defaults = {"parent": "root", "weight": 1, "reclaimable": True, "guarantee": {}, "dequeueStrategy": "traverse"}
    queue = volcano_queue("ml", metadata, capability={GPU: "8"}, **defaults) | {"status": {"state": "Open"}}
    result = imported([queue, volcano_queue("root", reclaimable=False)], "--volcano=v1.15.1")
    assert result.text == (
        "apiVersion: gangplan/v1\nadopt: true\nprotect: true\n\nvolcano: {version: v1.15.1}\n\n"
        "queues:\n  ml: {limit: {nvidia.com/gpu: 8}}\n"
    )
    assert "left out: app.kubernetes.io/managed-by" in result.said
    assert "Queue/root is left alone" in result.said


def test_what_kai_reads_as_zero_is_spelt_out(imported):
    result = imported([kai_queue("ml", resources={"gpu": {"quota": 0.5, "limit": -1, "overQuotaWeight": 2}})])
    assert result.spec["queues"]["ml"] == {
        "deserved": {"cpu": 0, "memory": 0, GPU: "500m"},
        "limit": {"cpu": 0, "memory": 0},
        "weight": {"cpu": 0, "memory": 0, GPU: 2},
    }
    assert result.changes == []


def test_a_queue_with_a_field_that_the_spec_lacks_is_kept_and_can_still_be_a_parent(imported):
    parent = volcano_queue("ml", dequeueStrategy="fifo")
    result = imported([parent, volcano_queue("vision", parent="ml")])
    assert result.spec["queues"] == {"ml": {"external": True}, "vision": {"parent": "ml"}}
    assert result.spec["extraObjects"] == {"ml": parent}
    assert "would change spec.dequeueStrategy" in result.said
    assert result.changes == []


def test_one_name_on_both_schedulers_loses_neither_queue(imported):
    result = imported([volcano_queue("ml"), on_kai := kai_queue("ml")])
    assert result.spec["queues"] == {"ml": {"scheduler": "volcano"}}
    assert result.spec["extraObjects"] == {"ml": on_kai}
    assert result.changes == []


def test_references_that_lead_outside_the_input_become_external(imported):
    ray = ray_cluster("train", {"kai.scheduler/queue": "ml", "ray.io/priority-class-name": "urgent"})
    ray["metadata"]["annotations"] = {
        "kai.scheduler/topology": "hall",
        "kai.scheduler/topology-required-placement": "example.com/rack",
    }
    spec = imported([ray]).spec
    assert spec["queues"] == {"ml": {"external": True}}
    assert spec["priorityClasses"] == {"urgent": {"external": True}}
    assert spec["topologies"] == {"hall": {"external": True, "levels": ["example.com/rack"]}}
    assert spec["kuberay"]["batchScheduler"] == "kai-scheduler"
    assert spec["ray"]["train"]["placement"] == {"topology": "hall", "required": "example.com/rack"}


def test_a_policy_whose_scheduler_is_not_in_the_input_is_external(imported):
    spec = imported([volcano_queue("web", {"annotations": {"volcano.sh/scheduler-policy": "spread"}})]).spec
    assert (spec["queues"], spec["policies"]) == ({"web": {"policy": "spread"}}, {"spread": {"external": True}})


def test_like_nodes_are_folded_into_pools(imported):
    nodes = [
        node("gpu-0", cpu="64"),
        node("gpu-1", cpu="64000m"),
        node("web-a", {"zone": "08"}),
        node("web-b", {"zone": "08"}),
    ]
    nodes.append(
        node("web-c", {"kubernetes.io/hostname": "c"}) | {"spec": {"taints": [{"key": "x", "effect": "NoExecute"}]}}
    )
    result = imported(nodes, "--kai=v0.17.0")
    assert result.spec["nodes"] == {
        "gpu": {"count": 2, "allocatable": {"cpu": 64}},
        "web": {"names": ["web-a", "web-b"], "labels": {"zone": "08"}, "allocatable": {"cpu": 8}},
        "web-c": {
            "names": ["web-c"],
            "labels": {"kubernetes.io/hostname": "c"},
            "allocatable": {"cpu": 8},
            "taints": [{"key": "x", "effect": "NoExecute"}],
        },
    }
    assert result.changes == []


def test_a_long_list_of_names_is_wrapped(imported):
    names = [f"ip-10-0-0-{index}.ec2.internal" for index in range(100, 180, 2)]
    result = imported(list(map(node, names)), "--kai=v0.17.0")
    assert result.spec["nodes"]["ip-10-0-0"]["names"] == names
    assert 100 < max(map(len, result.text.splitlines())) <= 120


def test_hypernodes_that_the_nodes_would_not_give_back_are_kept(imported):
    hypernodes = rendered("""
        volcano: {version: v1.15.1}
        nodes: {a: {labels: {rack: r1}}, b: {labels: {rack: r2}}}
        topologies: {fabric: {levels: [rack]}}
    """)
    result = imported([*hypernodes.values(), node("a-0", {"rack": "r1"})])
    assert result.spec["topologies"] == {"fabric": {"levels": ["rack"], "hyperNodes": "external"}}
    assert result.objects == hypernodes


def test_a_topology_that_both_schedulers_have_is_one_entry(imported):
    both = rendered("""
        volcano: {version: v1.15.1}
        kai: {version: v0.17.0}
        nodes: {a: {labels: {rack: r1}}}
        topologies: {fabric: {levels: [rack, kubernetes.io/hostname]}}
    """)
    result = imported([*both.values(), node("a-0", {"rack": "r1"})])
    assert result.spec["topologies"] == {"fabric": {"levels": ["rack", "kubernetes.io/hostname"]}}
    assert result.objects == both


def test_discovery_is_read_from_the_controllers_configuration(imported):
    types = {"fabric": [{"nodeLabel": "rack"}, {"nodeLabel": "kubernetes.io/hostname"}]}
    sources = [{"source": "label", "enabled": True, "config": {"networkTopologyTypes": types}}]

    def topology(sources):
        data = {"volcano-controller.conf": yaml.safe_dump({"networkTopologyDiscovery": sources})}
        result = imported([manifest("v1", "ConfigMap", "vc-controller-configmap", {"namespace": "batch"}, data=data)])
        assert result.changes == []
        return result.spec["topologies"]["fabric"]

    assert topology(sources) == {"levels": ["rack"], "hyperNodes": "discovery"}
    assert topology([*sources, {"source": "ufm", "enabled": True}])["hyperNodes"] == "external"


def test_a_priority_label_is_lifted_only_if_the_pods_have_the_class_too(imported):
    labels = IN_QUEUE | {"ray.io/priority-class-name": "urgent"}
    result = imported([ray_cluster("both", labels, priorityClassName="urgent"), ray_cluster("label", labels)])
    both, label = result.spec["ray"].values()
    assert (both["priorityClass"], "labels" in both["manifest"]["metadata"]) == ("urgent", False)
    assert "priorityClass" not in label
    assert label["manifest"]["metadata"]["labels"] == {"ray.io/priority-class-name": "urgent"}
    assert result.changes == []


def test_scoring_with_weights_of_its_own_stays_in_the_manifest(imported):
    ray = ray_cluster("train", IN_QUEUE)
    annotations = {
        "volcano.sh/resource-strategy-scoring-type": "MostAllocated",
        "volcano.sh/resource-strategy-weight": "{}",
    }
    ray["spec"]["headGroupSpec"]["template"]["metadata"] = {"annotations": annotations}
    entry = imported([ray]).spec["ray"]["train"]
    assert list(entry) == ["queue", "manifest"]
    assert entry["manifest"]["spec"] == ray["spec"]


def test_namesakes_in_two_namespaces_are_both_imported(imported):
    result = imported([ray_cluster("train", IN_QUEUE, "a"), ray_cluster("train", IN_QUEUE, "b")])
    assert list(result.objects) == ["RayCluster/a/train", "RayCluster/b/train"]
    assert len(result.spec["ray"]) == 2


def test_what_a_controller_made_is_left_alone(imported):
    made = ray_cluster("job-x7", IN_QUEUE)
    made["metadata"]["ownerReferences"] = [{"kind": "RayJob", "name": "job", "controller": True}]
    result = imported([made, volcano_queue("ml")])
    assert list(result.objects) == ["Queue/ml"]
    assert "RayCluster/ml/job-x7 is left alone: made by a controller" in result.said


def test_many_pods_are_counted_and_not_named(imported):
    made = {"namespace": "ml", "ownerReferences": [{"kind": "Job", "name": "job", "controller": True}]}
    pods = [manifest("v1", "Pod", f"job-{index}", made) for index in range(30)]
    said = imported([*pods, manifest("batch/v1", "Job", "nightly", made), volcano_queue("ml")]).said
    assert "30 objects of kind Pod and Job/ml/nightly are left alone" in said
