"""The PodGroup that gangplan predicts for a Ray object is the one that KubeRay or KAI's pod-grouper makes."""

import random
import re
from dataclasses import replace

import pytest

from gangplan.inputs.manifests import cluster_of
from gangplan.kube.quantity import parse_quantity
from gangplan.view.workloads import pod_groups
from tests.conformance.recording import confirm, replayed
from tests.conformance.workloads import GPU, template
from tests.harness import programs
from tests.harness.testbed import KAI_POD_GROUP, KAI_PRIORITIES, VOLCANO_POD_GROUP, priority_class
from tests.harness.waiting import wait_until

SHAPES = 50
# Who makes the PodGroup, and the operator's batch scheduler.
ROUTES = {"kuberay-v1.7.0-volcano": "volcano", "kai-v0.17.0-by-operator": "kai-scheduler", "kai-v0.17.0": "none"}
PRIORITIES = [priority_class(name, value) for name, value in (KAI_PRIORITIES | {"urgent": 1000}).items()]
LOGGED_REFUSAL = re.compile('"Reconciler error".*(does not support|failed to convert)')  # these draw no event
CONTAINERS = {
    "bare": {"containers": [{}]},
    "limits": {"containers": [{"limits": {"cpu": "2", "memory": "1Gi", GPU: "1"}}]},
    "requests": {"containers": [{"requests": {"cpu": "250m", "memory": "500M"}}]},
    "mixed": {"containers": [{"requests": {"cpu": "1"}, "limits": {"cpu": "4", "memory": "2Gi", GPU: "2"}}]},
    "sidecar": {"containers": [{"limits": {"cpu": "1", GPU: "1"}}, {"requests": {"cpu": "100m", "memory": "64Mi"}}]},
    "init": {"containers": [{"requests": {"cpu": "1"}}], "initContainers": [{"requests": {"cpu": "3"}}]},
}


def shape(seed, on_kai):
    chance = random.Random(seed)

    def some(**options):
        chosen = {key: chance.choice(values) for key, (odds, values) in options.items() if chance.random() < odds}
        return dict(sorted(chosen.items()))

    def group():
        sizes = some(replicas=(0.85, (0, 1, 2, 3)), minReplicas=(0.5, (0, 1, 1, 2)), maxReplicas=(0.5, (1, 2, 5, 5)))
        rest = some(numOfHosts=(0.2, (1, 2)), suspend=(0.1, (True,)), level=(0.25 * on_kai, ("required", "preferred")))
        return {"pods": chance.choice(sorted(CONTAINERS)), **sizes, **rest}

    return {
        "head": chance.choice(sorted(CONTAINERS)),
        "groups": [group() for _ in range(chance.choice((0, 1, 1, 2, 2, 3)))],
        **some(
            job=(0.3, ("K8sJobMode", "K8sJobMode", "HTTPMode", "SidecarMode", "InteractiveMode")),
            autoscaling=(0.3, (True,)),
            queue=(0.8, ("research",)),
            priority=(0.3, ("urgent", "build")),
            mode=(0.4 * (not on_kai), ("hard", "hard", "soft")),
            tier=(0.5 * (not on_kai), ("1", "1", "2", "2", "rack")),
            level=(0.3 * on_kai, ("required", "preferred")),
            preemptibility=(0.2 * on_kai, ("preemptible", "non-preemptible")),
        ),
    }


def manifest(name, case, batch_scheduler):
    def pods(size, level=None):
        spec = {
            key: [{"name": f"{key[:4]}{n}", "image": "none", "resources": each} for n, each in enumerate(containers)]
            for key, containers in CONTAINERS[size].items()
        }
        scheduler = {"schedulerName": "kai-scheduler"} if batch_scheduler == "none" else {}
        return template({}, **spec, **scheduler) | {"metadata": {"annotations": _kai_placement(level)}}

    groups = [
        {key: value for key, value in group.items() if key not in ("pods", "level")}
        | {"groupName": f"group{index}", "template": pods(group["pods"], group.get("level"))}
        for index, group in enumerate(case["groups"])
    ]
    spec = {"headGroupSpec": {"template": pods(case["head"])}, "workerGroupSpecs": groups}
    spec |= {"enableInTreeAutoscaling": True} if "autoscaling" in case else {}
    if "job" in case:
        spec = {"submissionMode": case["job"], "entrypoint": "true", "rayClusterSpec": spec}
    labels = {label: case[key] for key, label in _labels(batch_scheduler).items() if key in case}
    metadata = {"name": name, "labels": labels, "annotations": _kai_placement(case.get("level"))}
    kind = "RayJob" if "job" in case else "RayCluster"
    return {"apiVersion": "ray.io/v1", "kind": kind, "metadata": metadata, "spec": spec}


def _labels(batch_scheduler):
    if batch_scheduler == "volcano":
        return {
            "queue": "volcano.sh/queue-name",
            "priority": "ray.io/priority-class-name",
            "mode": "volcano.sh/network-topology-mode",
            "tier": "volcano.sh/network-topology-highest-tier-allowed",
        }
    return {
        "queue": "kai.scheduler/queue",
        "priority": "priorityClassName",
        "preemptibility": "kai.scheduler/preemptibility",
    }


def _kai_placement(level):
    return {"kai.scheduler/topology": "fabric", f"kai.scheduler/topology-{level}-placement": "rack"} if level else {}


def summary(pod_group, name):
    """Its spec without what is empty, and its name without what only the cluster knows."""
    masked = re.sub("[0-9a-f-]{36}$", "<uid>", pod_group["metadata"]["name"]).replace(name, "shape")
    return {"name": masked, **{key: value for key, value in pod_group["spec"].items() if value not in ({}, [], "")}}


def answers_of(api, names, kind):
    """Each name's PodGroup, or None where a warning says that it gets none. Those not yet decided are left out."""

    def owner(text):
        return next(iter(re.findall(r"shape\d\d", text)), None)

    warnings = (each for each in api.list_objects("v1", "Event", "default") if each["type"] == "Warning")
    refused = dict.fromkeys(owner(each["involvedObject"]["name"]) for each in warnings)
    made = {(name := owner(each["metadata"]["name"])): summary(each, name) for each in api.list_objects(*kind)}
    return {name: answer for name, answer in (refused | made).items() if name in names}


@pytest.mark.cluster
@pytest.mark.parametrize(("source", "batch_scheduler"), ROUTES.items())
def test_the_operators_answer_as_recorded(kai, source, batch_scheduler):
    on_kai = batch_scheduler != "volcano"
    kind = KAI_POD_GROUP if on_kai else VOLCANO_POD_GROUP
    cases = {f"shape{index:02}": shape(f"{source} {index}", on_kai) for index in range(SHAPES)}
    kai.apply(PRIORITIES)
    operator = kai.start(programs.kuberay_operator(kai.cluster, batch_scheduler))
    if on_kai:
        kai.start(programs.kai_controller(kai.cluster, "podgrouper"))

    kai.apply(manifest(name, case, batch_scheduler) for name, case in cases.items())

    def answers():
        rejections = (line for line in operator.log.read_text().splitlines() if LOGGED_REFUSAL.search(line))
        stuck = dict.fromkeys(re.search(r"shape\d\d", line)[0] for line in rejections)
        return stuck | answers_of(kai.api, cases, kind)

    wait_until(lambda: answers().keys() == cases.keys(), "each shape has a PodGroup or a refusal", 300)
    found = answers()
    confirm("pod-groups", source, cases.values(), [found[name] for name in cases])


def comparable(found):
    amounts = {name: parse_quantity(text) for name, text in (found or {}).get("minResources", {}).items()}
    return found and found | {"minResources": amounts}


@replayed("pod-groups")
def test_the_prediction_is_what_was_made(source, case, answer):
    cluster = cluster_of([*PRIORITIES, manifest("shape", case, ROUTES[source])], {})
    cluster = replace(cluster, gang_schedulers={"kuberay": ROUTES[source]})

    predicted = next((summary(group.body, "shape") for group in pod_groups(cluster).values()), None)

    assert comparable(predicted) == comparable(answer)
