"""The PodGroup that gangplan predicts for a PodCliqueSet is the one that KAI's pod-grouper makes of its PodGang.

Grove does not run. The PodGang is written here as its source would make it, so only KAI's half is proved.
"""

from itertools import product

import pytest

from gangplan.inputs.manifests import cluster_of
from gangplan.view.workloads import pod_groups
from tests.conformance.recording import confirm, replayed
from tests.conformance.test_leader_worker_sets import made, summary
from tests.conformance.test_pod_groups import PRIORITIES
from tests.harness import programs
from tests.harness.testbed import KAI_POD_GROUP
from tests.harness.waiting import wait_until
from tests.workload_objects import KAI_QUEUE, REQUIRED, TOPOLOGY, manifest, template
from tests.workloads.grove.test_clique_sets import BINDING, KAI, clique, clique_set, held

CASES = [
    {"held": holder, "priority": priority}
    for holder, priority in product(("set", "group", "clique", "annotation"), ("nowhere", "template", "both"))
]


def clique_set_of(name, case):
    def on(holder):
        return held("rack") if case["held"] == holder else {}

    group = {"name": "decode", "cliqueNames": ["worker"], **on("group")}
    body = clique_set(
        clique("router", replicas=3, least=1, **on("clique")),
        clique(),
        groups=[group],
        labels={KAI_QUEUE: "research"} | ({"priorityClassName": "build"} if case["priority"] == "both" else {}),
        annotations={TOPOLOGY: "other", REQUIRED: "zone"} if case["held"] == "annotation" else {},
        **on("set"),
        **({} if case["priority"] == "nowhere" else {"priorityClassName": "urgent"}),
    )
    return body | {"metadata": body["metadata"] | {"name": name}}


def pod_gang_of(owner, case):
    def on(holder):
        return {"topologyConstraint": {"packConstraint": {"required": "rack"}}} if case["held"] == holder else {}

    metadata, name = owner["metadata"], f"{owner['metadata']['name']}-0"
    router = {"name": f"{name}-router", "minReplicas": 1, "podReferences": [], **on("clique")}
    worker = {"name": f"{name}-decode-0-worker", "minReplicas": 2, "podReferences": []}
    spec = {"podgroups": [router, worker], **on("set")}
    if on("group"):
        parent = {"name": f"{name}-decode-0", "podGroupNames": [worker["name"]], **on("group")}
        spec["topologyConstraintGroupConfigs"] = [parent]
    if priority := owner["spec"]["template"].get("priorityClassName"):
        spec["priorityClassName"] = priority
    annotations = metadata.get("annotations") or {"grove.io/topology-name": "fabric"}
    return manifest("scheduler.grove.io/v1alpha1", "PodGang", name, metadata["labels"], annotations, spec=spec)


@pytest.mark.cluster
def test_the_pod_grouper_answers_as_recorded(kai):
    cases = {f"shape{index:02}": case for index, case in enumerate(CASES)}
    kai.serve("grove.io/v1alpha1", "PodCliqueSet")
    kai.serve("scheduler.grove.io/v1alpha1", "PodGang")
    kai.apply(PRIORITIES)
    kai.start(programs.kai_controller(kai.cluster, "podgrouper"))
    for name, case in cases.items():
        owner = kai.api.apply(clique_set_of(name, case))
        kai.api.apply(pod_gang_of(owner, case))
        pod = manifest("v1", "Pod", name, {"grove.io/podgang": f"{name}-0"}, spec=template(schedulerName=KAI)["spec"])
        reference = {"apiVersion": owner["apiVersion"], "kind": owner["kind"], "uid": owner["metadata"]["uid"]}
        pod["metadata"]["ownerReferences"] = [reference | {"name": name}]
        kai.api.create(pod)

    wait_until(lambda: made(kai.api, KAI_POD_GROUP).keys() == cases.keys(), "each shape has a PodGroup")
    confirm("clique-sets", "kai-v0.17.0", CASES, map(made(kai.api, KAI_POD_GROUP).get, cases))


@replayed("clique-sets")
def test_the_prediction_is_what_was_made(source, case, answer):
    name = f"shape{CASES.index(case):02}"
    (group,) = pod_groups(cluster_of([*PRIORITIES, BINDING, clique_set_of(name, case)], {})).values()
    assert summary(group.body) == answer
