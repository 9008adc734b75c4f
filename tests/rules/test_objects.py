import copy

import pytest
import yaml

from gangplan.catalogue import product
from gangplan.inputs.manifests import cluster_of
from gangplan.rules.example_files import examples
from tests.queue_objects import LIVE, cluster_with, conf, findings, manifest, object_findings, queue
from tests.support import cluster_from, findings_of
from tests.workloads.kuberay.objects import ray_cluster

AREAS = ("kai", "node_groups", "objects", "topologies", "volcano_queues")


@pytest.mark.parametrize(
    ("api_version", "kind", "fix"),
    [
        ("scheduling.volcano.sh/v1", "Queue", "write apiVersion: scheduling.volcano.sh/v1beta1"),
        ("scheduling.volcano.sh/v1beta1", "Queues", "write kind: Queue"),
        ("scheduling.volcano.sh/v1beta1", "HyperNode", "write apiVersion: topology.volcano.sh/v1alpha1"),
        ("topology.volcano.sh/v1alpha1", "Hypernode", "write kind: HyperNode"),
        ("schedulling.run.ai/v2", "Queue", "write apiVersion: scheduling.run.ai/v2"),
        ("kai.scheduler/v1", "Queue", "write apiVersion: scheduling.run.ai/v2"),
        ("v1", "PriorityClass", "write apiVersion: scheduling.k8s.io/v1"),
        ("ray.io/v2", "RayJob", "write apiVersion: ray.io/v1"),
        ("batch/v1beta1", "CronJob", "write apiVersion: batch/v1"),
        ("batch/v2", "Job", "write apiVersion: batch/v1"),
        ("extensions/v1beta1", "Deployment", "write apiVersion: apps/v1"),
        ("apps/v1", "Statefulset", "write kind: StatefulSet"),
        ("v1", "NODE", "write kind: Node"),
        ("v1", "Node.", "write kind: Node"),
        ("v1", "\uff2e\uff4f\uff44\uff45", "write kind: Node"),
        ("v1", "Pods", "write kind: Pod"),
        ("apps.kruise.io/v1beta1", "StatefulSet", None),
        ("longhorn.io/v1beta2", "Node", None),
        ("ray.io/v1alpha1", "RayJob", None),
        ("kueue.x-k8s.io/v1beta1", "Topology", None),
        ("scheduling.x-k8s.io/v1alpha1", "PodGroup", None),
        ("scheduling.k8s.io/v1alpha2", "PodGroup", None),
        ("rabbitmq.com/v1beta1", "Queue", None),
        ("batch/v1", "Job", None),
        ("v1", "Config", None),
    ],
)
def test_a_wrong_type_is_told_from_another_products_kind(api_version, kind, fix):
    found = object_findings(cluster_with(manifest(api_version, kind, "name", spec={})))
    assert [each.fix for each in found] == ([fix] if fix else [])


@pytest.mark.parametrize(
    ("written", "fix"),
    [
        ("weight: 2", "move it to spec.weight"),
        ("spec: {guarantee: {cpu: 1}}", "put it under spec.guarantee.resource, or remove it"),
        ("spec: {labels: {a: b}}", "move it to metadata.labels"),
        ("spec: {deserved: {cpu: 0.5}}", 'put it in quotes: "0.5"'),
        ("spec: {parent: 08}", 'put it in quotes: "08"'),
        ("spec: {priority: -1}", "use 0 or more"),
    ],
)
def test_a_bad_field_has_one_finding_with_a_fix_that_fits(written, fix):
    head = "apiVersion: scheduling.volcano.sh/v1beta1\nkind: Queue\nmetadata: {name: q}\n"
    assert [(each.position.line, each.fix) for each in object_findings(cluster_from(head + written))] == [(4, fix)]


def test_a_removed_api_version_is_named_with_the_release_that_removed_it():
    [found] = object_findings(cluster_with(manifest("batch/v1beta1", "CronJob", "nightly", spec={})))
    assert found.message.endswith("not as batch/v1beta1, which Kubernetes v1.25 removed")


def test_a_config_map_of_the_wrong_kind_matters_only_if_it_is_volcanos():
    assert findings(conf() | {"kind": "Configmap"}) == ["error kind-not-served"]
    assert findings(manifest("v1", "Configmap", "other", data={"a": "b"})) == []


def test_what_a_server_adds_is_fine_and_so_is_the_same_object_twice():
    live = queue("q", {**LIVE, "managedFields": [{"manager": "x"}], "generation": 2}) | {"status": {"state": "Closed"}}
    assert findings(live, queue("q")) == []


def test_the_pod_templates_of_a_workload_are_read_for_text_and_quantities_only():
    ray = ray_cluster() | {"metadata": {"name": "ray"}}
    template = ray["spec"]["workerGroupSpecs"][0]["template"]
    template["metadata"] = {"labels": {"tier": 1}}
    template["spec"]["containers"][0] |= {"resources": {"limits": {"memory": "512GB"}}, "anythingNew": 1}
    assert findings(ray) == ["error field-needs-quotes", "error quantity-invalid"]


def paths_in(tree, path=()):
    for key in tree if isinstance(tree, dict) else range(len(tree)) if isinstance(tree, list) else ():
        yield (*path, key)
        yield from paths_in(tree[key], (*path, key))


@pytest.mark.parametrize("rule_id", [rule_id for rule_id, each in examples().items() if each.area in AREAS])
def test_a_mistyped_value_anywhere_in_an_example_still_gives_sound_findings(rule_id):
    example = examples()[rule_id]
    *others, last = yaml.safe_load_all(example.fails)
    flags = dict(flag.removeprefix("--").split("=") for flag in example.flags)
    releases = {name: product(name).release(flags[name]) for name in flags.keys() - {"batch-scheduler"}}
    for *above, key in paths_in(last):
        for junk in (None, [[1]], {"x": [None]}, "", -1):
            broken = parent = copy.deepcopy(last)
            for step in above:
                parent = parent[step]
            parent[key] = junk
            assert all(each.message and each.fix for each in object_findings(cluster_of([*others, broken], releases)))


def test_a_template_that_an_operator_assembles_is_reported_where_it_was_written():
    workflow = """\
        apiVersion: argoproj.io/v1alpha1
        kind: Workflow
        metadata: {name: steps}
        spec:
          entrypoint: main
          schedulerName: volcano
          podMetadata: {labels: {round: 1}}
          templates:
            - {name: main, container: {image: step, resources: {limits: {cpu: 1 core}}}}
    """
    found = {(each.rule, each.position.line, each.message.split()[2]) for each in findings_of(workflow)}
    assert found == {
        ("field-needs-quotes", 7, "spec.podMetadata.labels.round"),
        ("quantity-invalid", 9, "spec.templates[0].container.resources.limits.cpu"),
    }


def test_a_stray_key_is_not_sent_to_a_map_that_would_refuse_it_too():
    policy = {"podGroupPolicy": {"volcano": {"queue": "research"}}}
    runtime = manifest("trainer.kubeflow.org/v1alpha1", "ClusterTrainingRuntime", "torch", spec=policy)
    [found] = findings_of(yaml.safe_dump(runtime), "field-unknown")
    assert "put it under" not in found.fix
