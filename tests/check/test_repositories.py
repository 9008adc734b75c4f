"""Folders that hold Kustomize overlays, several installs or several clusters."""

import json

import pytest

from tests.check.running import LOOP, places_of, report_of, run, unchecked_in, write

KAI_HEAD = "apiVersion: scheduling.run.ai/v2\nkind: Queue\nmetadata: {name: team}\n"
KAI_QUEUE = f"""{KAI_HEAD}spec:
  resources:
    cpu: {{quota: -1, limit: -1, overQuotaWeight: 1}}
    memory: {{quota: -1, limit: -1, overQuotaWeight: 1}}
    gpu: {{quota: 2, limit: -1, overQuotaWeight: 1}}
"""
MERGE = KAI_HEAD + "spec: {resources: {gpu: {quota: 16}}}\n"
OPERATIONS = "[{op: replace, path: /spec/resources/gpu/quota, value: 16}]"
BASE = {"base/kustomization.yaml": "resources: [queue.yaml]", "base/queue.yaml": KAI_QUEUE}
INSTALL = """\
apiVersion: v1
kind: ConfigMap
metadata: {name: scheduler, namespace: volcano-system}
data:
  volcano-scheduler.conf: |
    actions: enqueue, allocate, backfill
    tiers: [{plugins: [{name: gang}, {name: predicates}, {name: %s}]}]
"""


def queue(name, **spec):
    body = {"apiVersion": "scheduling.volcano.sh/v1beta1", "kind": "Queue", "metadata": {"name": name}, "spec": spec}
    return json.dumps(body) + "\n---\n"


def family(cpus):
    return queue("all", deserved={"cpu": cpus}) + queue("child", parent="all", deserved={"cpu": cpus})


def clusters_in(*paths):
    return [each["name"] for each in report_of(*paths)["inputs"]]


@pytest.mark.parametrize(
    ("entry", "patch"),
    [
        ("patches: [{path: patches/it.yaml}]", MERGE),
        ("patchesStrategicMerge: [patches/it.yaml]", MERGE),
        ("patchesJson6902: [{path: patches/it.yaml, target: {kind: Queue, name: team}}]", OPERATIONS),
        (f"patches: [{{patch: {json.dumps(MERGE)}}}]", ""),
        (f"patchesStrategicMerge: [{json.dumps(MERGE)}]", ""),
        (f"patches: [{{patch: '{OPERATIONS}', target: {{kind: Queue}}}}]", ""),
        ("commonLabels: {kai.scheduler/queue: team}", ""),
    ],
)
@pytest.mark.parametrize("name", ["kustomization.yaml", "Kustomization"])
def test_a_patch_is_named_and_not_judged(entry, patch, name):
    write({**BASE, f"prod/{name}": f"resources: [../base]\n{entry}", "prod/patches/it.yaml": patch})
    assert (places_of("."), unchecked_in(".")) == ([], {"patch": 1})
    assert "kustomize build OVERLAY | gangplan check -" in run("check", "prod").stdout


def test_a_patch_is_known_when_it_is_named_alone():
    write({"prod/kustomization.yaml": "patches: [{path: patches/it.yaml}]", "prod/patches/it.yaml": MERGE})
    assert (places_of("prod/patches/it.yaml"), unchecked_in("prod/patches/it.yaml")) == ([], {"patch": 1})


def test_a_mistake_in_a_base_is_reported_once():
    write({**BASE, "base/queue.yaml": LOOP})
    write({f"{name}/kustomization.yaml": "resources: [../base]" for name in ("one", "two")})
    assert places_of(".") == [("queue-parent-cycle", "base/queue.yaml", 6)]


def test_nothing_is_concluded_from_what_a_patch_changes():
    write({**BASE, "base/queue.yaml": queue("all", deserved={"cpu": 8}) + LOOP})
    write({"prod/child.yaml": queue("child", parent="all", deserved={"cpu": 16})})
    write({"prod/kustomization.yaml": "resources: [../base, child.yaml]"})
    assert {rule for rule, _, _ in places_of(".")} == {"queue-children-above-parent", "queue-parent-cycle"}
    write({"prod/kustomization.yaml": "resources: [../base, child.yaml]\npatches: [{path: more.yaml}]"})
    write({"prod/more.yaml": queue("all", deserved={"cpu": 16})})
    assert {rule for rule, _, _ in places_of(".")} == {"queue-parent-cycle"}


def test_a_base_may_leave_values_to_its_overlays():
    write({**BASE, "base/queue.yaml": MERGE, "prod/whole.yaml": KAI_QUEUE})
    write({"prod/kustomization.yaml": "resources: [../base]\npatches: [{path: whole.yaml}]"})
    assert places_of("base") != []
    assert places_of(".") == []


def test_sibling_overlays_are_not_mixed():
    write({**BASE, "base/queue.yaml": queue("all", deserved={"cpu": 8})})
    for name in ("one", "two"):
        write({f"{name}/kustomization.yaml": "resources: [../base, child.yaml]"})
        write({f"{name}/child.yaml": queue(name, parent="all", deserved={"cpu": 8})})
    assert (places_of("."), clusters_in(".")) == ([], ["one", "two"])


def test_kustomizations_that_include_each_other_are_checked():
    write({"a/kustomization.yaml": "resources: [../b, it.yaml]", "b/kustomization.yaml": "resources: [../a]"})
    write({"a/it.yaml": LOOP})
    assert places_of(".") == [("queue-parent-cycle", "a/it.yaml", 6)]


def test_alternative_installs_are_each_checked_with_what_they_share():
    write({"a.yaml": INSTALL % "proportion", "b.yaml": INSTALL % "capacity", "queue.yaml": queue("a", weight=2)})
    assert [each["checked"] for each in report_of(".")["inputs"]] == [{"ConfigMap": 1, "Queue": 1}] * 2
    assert "a.yaml and b.yaml each describe a cluster" in run("explain", ".").stderr


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("clusters/a/all.yaml", "clusters/b/queues.yaml"),
        ("dev/a.yaml", "prod/b.yaml"),
        ("queues-dev.yaml", "queues-prod.yaml"),
        ("east/queues.yaml", "west/queues.yaml"),
        ("examples/queues/a.yaml", "examples/queues/b.yaml"),
    ],
)
def test_clusters_that_define_a_queue_differently_are_not_mixed(one, other):
    write({one: queue("a", weight=1), other: queue("a", weight=2)})
    assert (places_of("."), len(clusters_in("."))) == ([], 2)


def test_files_that_define_most_things_differently_are_not_mixed():
    write({"small.yaml": family(8), "large.yaml": family(16)})
    assert (places_of("."), clusters_in(".")) == ([], ["large.yaml", "small.yaml"])


def test_clusters_that_define_a_node_differently_are_not_mixed():
    node = "{apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {cpu: %d}}}"
    write({"a/nodes.yaml": node % 8, "b/machines.yaml": node % 16})
    assert clusters_in(".") == ["a", "b"]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("a.yaml", "b.yaml"),
        ("queues/a.yaml", "more/b.yaml"),
        ("teams/a/queue.yaml", "teams/b/queue.yaml"),
        ("team-a/queue.yaml", "team-b/queue.yaml"),
        ("clusters/prod/a/queue.yaml", "clusters/prod/b/queue.yaml"),
    ],
)
def test_a_duplicate_in_one_cluster_is_reported(one, other):
    write({one: queue("a", weight=1), other: queue("a", weight=2), "clusters/dev/it.yaml": queue("b")})
    assert [rule for rule, _, _ in places_of(".")] == ["object-defined-twice"]


def test_what_two_clusters_share_is_counted_once():
    jobs = "{apiVersion: kubeflow.org/v1, kind: MXJob}\n---\n" * 2
    write({"clusters/a/it.yaml": queue("a"), "clusters/b/it.yaml": queue("b"), "jobs.yaml": jobs})
    assert (clusters_in("."), unchecked_in(".")) == (["clusters/a", "clusters/b"], {"MXJob": 2})


def test_a_patch_that_no_kustomization_lists_goes_by_its_name():
    write({**BASE, "base/quota-patch.yaml": MERGE, "base/dispatch.yaml": LOOP})
    assert (places_of("."), unchecked_in(".")) == ([("queue-parent-cycle", "base/dispatch.yaml", 6)], {"patch": 1})
