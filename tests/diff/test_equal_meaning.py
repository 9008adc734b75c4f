"""What means the same is no change, in either direction."""

import pytest
import yaml

from tests.check.running import run
from tests.diff.comparing import (
    GPU,
    TRAINER,
    WORKER,
    WORKERS,
    conf_map,
    edited,
    manifest,
    queue,
    rendered,
    report,
    save,
    spec_named,
    summaries,
    volcano_spec,
)
from tests.support import SPECS, STACKS

LIVE = {"uid": "1", "resourceVersion": "7", "creationTimestamp": "2026-01-01T00:00:00Z"}
RAY = spec_named("ray-on-volcano")
CONF = "actions: allocate\ntiers:\n- plugins:\n  - name: gang\n  - name: predicates\n"
BOOKKEEPING = {
    "labels": {"app.kubernetes.io/managed-by": "Helm", "kustomize.toolkit.fluxcd.io/name": "gpu"},
    "annotations": dict.fromkeys(
        (
            "argocd.argoproj.io/tracking-id",
            "gangplan/content-hash",
            "kubectl.kubernetes.io/last-applied-configuration",
            "meta.helm.sh/release-name",
            "pulumi.com/patchForce",
        ),
        "x",
    ),
}


def role(*rules):
    rules = [{"apiGroups": [""], "resources": resources, "verbs": verbs} for resources, verbs in rules]
    return manifest("rbac.authorization.k8s.io/v1", "ClusterRole", "volcano-scheduler", rules=rules)


def kai_queue(**spec):
    return manifest("scheduling.run.ai/v2", "Queue", "vision", spec=spec)


AUTOSCALED = edited(RAY, (*TRAINER, "manifest", "spec", "enableInTreeAutoscaling"), True)
OWNED = {"ownerReferences": [{"kind": "RayCluster", "name": "gone"}]}
DISCOVERED = {"labels": {"volcano.sh/network-topology-source": "label"}}
SAME = {
    "quantities": (
        queue(capability={"memory": "2Ti", "cpu": 0.5}),
        queue(capability={"cpu": "500m", "memory": "2048Gi"}),
    ),
    "queue defaults": (
        queue(),
        queue(weight=1, reclaimable=True, parent="root", dequeueStrategy="traverse", guarantee={}),
    ),
    "server fields": (queue(), queue(metadata=LIVE | BOOKKEEPING) | {"status": {"state": "Open"}}),
    "KAI defaults": (
        kai_queue(preemptMinRuntime="2m"),
        kai_queue(priority=100, preemptMinRuntime="120s", resources={"gpu": {"quota": 0}}),
    ),
    "built-in queues": ([queue()], [queue(), queue("default", LIVE), queue("root", LIVE, capability={"cpu": 9})]),
    "owned objects": ([queue()], [queue(), manifest("scheduling.volcano.sh/v1beta1", "PodGroup", "pg", OWNED)]),
    "discovered": ([queue()], [queue(), manifest("topology.volcano.sh/v1alpha1", "HyperNode", "r1", DISCOVERED)]),
    "grants": (
        role((["pods", "nodes"], ["get", "list"])),
        role((["nodes"], ["list", "get"]), (["pods"], ["get", "list"])),
    ),
    "retired group": (
        role(),
        edited(role((["queues"], ["get"])), ("rules", 0, "apiGroups"), ["scheduling.incubator.k8s.io"]),
    ),
    "namespace": ([queue(), manifest("v1", "Namespace", "ml")], volcano_spec(queues={"research": {}})),
    "said twice": ([queue()], [queue(), queue(weight=1)]),
    "written switch": (conf_map(CONF), conf_map(CONF + "    enablePredicate: true\n")),
    "inert key": (conf_map(CONF), conf_map(CONF + "    enabledPredicate: false\n# a comment\n")),
    "hosts": (RAY, edited(RAY, (*WORKERS, "numOfHosts"), 1)),
    "requests": (RAY, edited(RAY, (*WORKER, "resources", "requests"), {"memory": "8192Mi"})),
    "default namespace": (RAY, edited(RAY, (*TRAINER, "manifest", "metadata", "namespace"), None)),
    "autoscaled replicas": (AUTOSCALED, edited(AUTOSCALED, (*WORKERS, "replicas"), 10)),
    "renamed pool": (RAY, edited(edited(RAY, ("nodes", "r2"), None), ("nodes", "second"), RAY["nodes"]["r2"])),
    "unused policy": (
        spec_named("node-groups"),
        edited(spec_named("node-groups"), ("policies", "idle"), {"actions": ["allocate"]}),
    ),
    "bare configuration": (
        conf_map(CONF),
        volcano_spec(policies={"default": {"actions": ["allocate"], "tiers": [["gang", "predicates"]]}}),
    ),
    "external": ([queue(capability={GPU: 8})], volcano_spec(queues={"research": {"external": True}})),
}


@pytest.mark.parametrize("name", SAME)
def test_equal_meaning_is_no_change(name):
    one, other = SAME[name]
    assert summaries(one, other) == []
    assert summaries(other, one) == []


@pytest.mark.parametrize(
    "spec",
    [*sorted(SPECS.glob("*.yaml")), *(STACKS / f"{env}.yaml" for env in ("dev", "staging", "prod"))],
    ids=lambda path: path.stem,
)
def test_a_spec_equals_what_it_renders(spec):
    result = run("diff", spec, "-", "--fail-on=change", input=run("render", spec).stdout)
    assert result.exit_code == 0, result.stdout


def test_a_spec_equals_the_values_that_it_hands_to_the_chart():
    spec = edited(RAY, ("volcano", "scheduler"), {"managedBy": "chart", "replicas": 2})
    values = yaml.safe_load(run("render", save("spec.yaml", spec), "--format=values").stdout)
    values["custom"]["admission_replicas"] = 3
    assert summaries([*rendered(spec), values], spec) == []
    assert summaries([*rendered(spec), values], edited(spec, ("volcano", "scheduler", "replicas"), 3)) == [
        "custom scheduler_replicas 2 → 3"
    ]


def test_manifests_are_read_on_the_version_of_the_spec():
    policy = {"actions": ["allocate"], "tiers": [["gang", "predicates", "nodegroup"]]}
    spec = edited(volcano_spec(policies={"default": policy}), ("volcano", "version"), "v1.12.4")
    assert summaries(conf_map(CONF + "  - name: nodegroup\n    arguments: {strict: false}\n"), spec) == []


def test_the_rest_of_a_live_cluster_is_named_but_not_compared():
    found = report(
        [queue(metadata=LIVE), manifest("apps/v1", "Deployment", "web", LIVE)], volcano_spec(queues={"research": {}})
    )
    assert found["changes"] == []
    assert found["notes"] == ["Not compared, as only one side describes them: Deployment/web."]


def test_a_note_says_where_deploying_still_goes_by_the_text():
    new = edited(RAY, (*WORKER, "terminationMessagePolicy"), "File")
    assert report(RAY, new)["notes"] == [
        "Only reworded, but onImmutableChange still applies to a new text: RayCluster/trainer."
    ]
    old = spec_named("node-groups")
    found = report(old, edited(old, ("policies", "default", "plugins", "predicates"), {"enablePredicate": True}))
    assert found["changes"] == []
    assert "still restarts the scheduler" in found["notes"][0]
