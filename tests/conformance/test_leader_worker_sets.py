"""The PodGroups that gangplan predicts for a LeaderWorkerSet are those that its controller or KAI's pod-grouper makes.

No StatefulSet controller runs here, so the tests make the pods, with the labels that the set's webhook would add.
"""

import random
import re
from contextlib import contextmanager
from dataclasses import replace

import pytest
import yaml

from gangplan.analysis.verdicts import verdicts
from gangplan.inputs.manifests import cluster_of
from gangplan.view.workloads import pod_groups
from tests.conformance.deploying import prepare, rendered
from tests.conformance.recording import confirm, replayed
from tests.conformance.test_pod_groups import CONTAINERS, PRIORITIES, comparable
from tests.conformance.workloads import pools_of
from tests.harness import programs
from tests.harness.admission import key_pair
from tests.harness.processes import LOOPBACK, free_ports
from tests.harness.testbed import KAI_POD_GROUP, VOLCANO_POD_GROUP
from tests.harness.upstream import LWS
from tests.harness.waiting import wait_until
from tests.workload_objects import GPU, template

KAI_SOURCE, VOLCANO_SOURCE = "kai-v0.17.0", "lws-v0.10.0-volcano"
PREFIX = "leaderworkerset.sigs.k8s.io/"
SEGMENT_SIZE = "kai.scheduler/segment-size"


def shape(seed, on_kai):
    chance = random.Random(seed)
    size = chance.choice((1, 2, 3, 4, 5, 6, 7, 8, 9))
    parts = [each for each in range(1, size + 1) if size % each == 0 or (size - 1) % each == 0]
    options = {
        "leader": (0.5, sorted(CONTAINERS)),
        "startupPolicy": (0.2, ("LeaderReady",)),
        "queue": (0.8, ("research",)),
        "priority": (0.3, ("urgent", "build")),
        "subGroupSize": (0.45, parts[1:] * 3 + parts),
        "setSegment": (0.15 * on_kai, ("2", "3", "rack")),
        "workerSegment": (0.3 * on_kai, ("2", "3", "4")),
        "level": (0.4 * on_kai, ("required", "preferred")),
        "segmentLevel": (0.7 * on_kai, ("required", "preferred")),
        "workerTopology": (0.5 * on_kai, ("other",)),
    }
    case = {"size": size, "workers": chance.choice(sorted(CONTAINERS))}
    case |= {key: chance.choice(values) for key, (odds, values) in options.items() if chance.random() < odds}
    if "subGroupSize" in case and (size - 1) % case["subGroupSize"] == 0 and chance.random() < 0.5:
        case["subGroupPolicyType"] = "LeaderExcluded"
    return case


def manifest(name, case, on_kai):
    def picked(**keys):
        return {key: case[option] for option, key in keys.items() if option in case}

    def pods_with(pods, annotations):
        spec = {
            key: [{"name": f"{key[:4]}{n}", "image": "none", "resources": each} for n, each in enumerate(containers)]
            for key, containers in CONTAINERS[pods].items()
        }
        spec |= {"schedulerName": "kai-scheduler" if on_kai else "volcano", **picked(priority="priorityClassName")}
        return {"metadata": {"annotations": annotations}, "spec": spec}

    on_set = picked(setSegment=SEGMENT_SIZE) if on_kai else picked(queue="scheduling.volcano.sh/queue-name")
    if "level" in case:
        on_set |= {"kai.scheduler/topology": "fabric", f"kai.scheduler/topology-{case['level']}-placement": "zone"}
    on_workers = picked(workerSegment=SEGMENT_SIZE, workerTopology="kai.scheduler/topology")
    if "segmentLevel" in case:
        on_workers[f"kai.scheduler/segment-topology-{case['segmentLevel']}-placement"] = "rack"
    group = {"size": case["size"], "workerTemplate": pods_with(case["workers"], on_workers)}
    if "leader" in case:
        group["leaderTemplate"] = pods_with(case["leader"], {})
    if policy := picked(subGroupSize="subGroupSize", subGroupPolicyType="subGroupPolicyType"):
        group["subGroupPolicy"] = policy
    metadata = {"name": name, "labels": picked(queue="kai.scheduler/queue") if on_kai else {}, "annotations": on_set}
    spec = {"leaderWorkerTemplate": group, **picked(startupPolicy="startupPolicy")}
    return {"apiVersion": "leaderworkerset.x-k8s.io/v1", "kind": "LeaderWorkerSet", "metadata": metadata, "spec": spec}


def pod_of(owner, worker=0, replica=0, annotations=None):
    name, group = owner["metadata"]["name"], owner["spec"]["leaderWorkerTemplate"]
    own = group["workerTemplate"] if worker else group.get("leaderTemplate", group["workerTemplate"])
    written = own.get("metadata", {})
    labels = {"name": name, "group-index": replica, "worker-index": worker, "template-revision-hash": "hash"}
    reference = {key: owner[key] for key in ("apiVersion", "kind")} | {"name": name, "uid": owner["metadata"]["uid"]}
    metadata = {
        "name": f"{name}-{replica}-{worker}",
        "labels": written.get("labels", {}) | {PREFIX + key: str(value) for key, value in labels.items()},
        "annotations": written.get("annotations", {}) | {f"{PREFIX}size": str(group["size"])} | (annotations or {}),
        "ownerReferences": [reference | {"controller": True}],
    }
    return {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": own["spec"]}


def summary(pod_group):
    """Its spec without what is empty, and its name without what only the cluster knows."""
    name = re.sub(r"[0-9a-f-]{36}(?=-group|$)", "<uid>", pod_group["metadata"]["name"]).replace("hash", "<revision>")
    spec = {key: value for key, value in pod_group["spec"].items() if value not in ({}, [], "")}
    return {"name": re.sub(r"shape\d\d", "shape", name), **spec}


def made(api, kind):
    return {re.search(r"shape\d\d", each["metadata"]["name"])[0]: summary(each) for each in api.list_objects(*kind)}


@pytest.mark.cluster
def test_the_pod_grouper_answers_as_recorded(kai):
    cases = {f"shape{index:02}": shape(f"{KAI_SOURCE} {index}", True) for index in range(60)}
    kai.add_crds(LWS)
    kai.apply(PRIORITIES)
    kai.start(programs.kai_controller(kai.cluster, "podgrouper"))
    leaders = {name: kai.api.create(pod_of(kai.api.create(manifest(name, case, True)))) for name, case in cases.items()}

    def answers():
        warnings = (each for each in kai.api.list_objects("v1", "Event", "default") if each["type"] == "Warning")
        refused = cases.keys() & (each["involvedObject"]["name"].partition("-")[0] for each in warnings)
        return dict.fromkeys(refused) | made(kai.api, KAI_POD_GROUP)

    wait_until(lambda: answers().keys() == cases.keys(), "each shape has a PodGroup or a refusal")
    staged = [name for name, answer in answers().items() if answer and "startupPolicy" in cases[name]]
    assert {answers()[name]["minMember"] for name in staged} == {1}
    for name in staged:
        binding = {"metadata": {"name": leaders[name]["metadata"]["name"]}, "target": {"name": "node"}}
        kai.api.request("POST", f"/api/v1/namespaces/default/pods/{binding['metadata']['name']}/binding", binding)
    wait_until(lambda: all(answers()[name]["minMember"] == cases[name]["size"] for name in staged), "the gangs grow")
    confirm("leader-worker-sets", KAI_SOURCE, cases.values(), map(answers().get, cases))


@contextmanager
def lws_controller(testbed, folder, **settings):
    """Yields the port of its webhooks, which are not yet in front of anything."""
    (port,) = free_ports(1)
    testbed.add_crds(LWS)
    for kind in ("DisaggregatedSet", "DisaggregatedSetRoleScaler"):
        testbed.serve("disaggregatedset.x-k8s.io/v1", kind)
    conf = {
        "apiVersion": "config.lws.x-k8s.io/v1alpha1",
        "kind": "Configuration",
        "leaderElection": {"leaderElect": False},
        "internalCertManagement": {"enable": False},
        "metrics": {"bindAddress": "0"},
        "health": {"healthProbeBindAddress": "0"},
        "webhook": {"host": LOOPBACK, "port": port, "certDir": str(folder)},
    }
    (folder / "conf.yaml").write_text(yaml.safe_dump(conf | settings))
    for file, name in zip(key_pair(testbed.cluster), ("tls.crt", "tls.key"), strict=True):
        (folder / name).symlink_to(file)
    with programs.operator(testbed.cluster, LWS, "lws", [f"--config={folder / 'conf.yaml'}", "--leader-elect=false"]):
        yield port


@pytest.mark.cluster
def test_the_controller_answers_as_recorded(kai, tmp_path):
    cases = {f"shape{index:02}": shape(f"{VOLCANO_SOURCE} {index}", False) for index in range(30)}
    kai.apply(PRIORITIES)
    kai.start(lws_controller(kai, tmp_path, gangSchedulingManagement={"schedulerProvider": "volcano"}))

    for name, case in cases.items():
        body = manifest(name, case, False)
        # These are the webhook's defaults, without which the controller does nothing.
        rollout = {"maxSurge": 0, "maxUnavailable": 1, "partition": 0}
        body["spec"]["rolloutStrategy"] = {"type": "RollingUpdate", "rollingUpdateConfiguration": rollout}
        kai.api.create(pod_of(kai.api.create(body), annotations={"scheduling.k8s.io/group-name": f"{name}-0-hash"}))

    wait_until(lambda: made(kai.api, VOLCANO_POD_GROUP).keys() == cases.keys(), "each shape has a PodGroup", 120)
    confirm("leader-worker-sets", VOLCANO_SOURCE, cases.values(), map(made(kai.api, VOLCANO_POD_GROUP).get, cases))


@replayed("leader-worker-sets")
def test_the_prediction_is_what_was_made(source, case, answer):
    cluster = cluster_of([*PRIORITIES, manifest("shape", case, source == KAI_SOURCE)], {})
    cluster = replace(cluster, gang_schedulers={"lws": "volcano"})

    predicted = next((summary(group.body) for group in pod_groups(cluster).values()), None)

    assert comparable(predicted) == comparable(answer)


def racks_spec(scheduler, size, replicas=1, policy=None, **entry):
    """Racks of 4, 4 and 2 nodes, each of which holds one pod."""
    group = {"size": size, "workerTemplate": template(gpu=8)}
    body = {"replicas": replicas, "startupPolicy": policy or "LeaderCreated", "leaderWorkerTemplate": group}
    written = {"apiVersion": "leaderworkerset.x-k8s.io/v1", "kind": "LeaderWorkerSet", "spec": body}
    allocatable = {"cpu": 96, "memory": "1Ti", GPU: 8}
    return {
        "apiVersion": "gangplan/v1",
        scheduler: {"version": "v1.15.1", "scheduler": {}} if scheduler == "volcano" else {"version": "v0.17.0"},
        "operators": {"lws": {"version": LWS.version, "gangScheduler": "none"}},
        "nodes": {
            rack: {"count": count, "labels": {"rack": rack}, "allocatable": allocatable}
            for rack, count in {"r1": 4, "r2": 4, "r3": 2}.items()
        },
        "topologies": {"fabric": {"levels": ["rack"]}},
        "queues": {"research": {}},
        "workloads": {"serve": {"manifest": written, "queue": "research", **entry}},
    }


def start(testbed, spec, pods):
    """The verdict, once the first `pods` of each replica exist."""
    testbed.add_crds(LWS)
    plan = prepare(testbed, spec)
    testbed.apply(each for each in rendered(plan) if each["kind"] == "PodGroup")
    owner = testbed.api.apply(next(each for each in rendered(plan) if each["kind"] == "LeaderWorkerSet"))
    testbed.apply(
        pod_of(owner, index, replica) for index in range(pods) for replica in range(owner["spec"]["replicas"])
    )
    (verdict,) = verdicts(plan.cluster).values()
    return verdict.answer


IN_A_RACK = {"topology": "fabric", "required": "rack"}


@pytest.mark.cluster
@pytest.mark.parametrize("scheduler", ["volcano", "kai"])
@pytest.mark.parametrize(("size", "entry", "started"), [(3, {"placement": IN_A_RACK}, 2), (4, {}, 2)])
def test_each_replica_starts_whole_and_where_it_was_placed_or_not_at_all(kai, scheduler, size, entry, started):
    assert start(kai, racks_spec(scheduler, size, replicas=3, **entry), pods=size) == "possible"

    kai.wait_until_bound("serve", started * size)
    kai.settle()
    replicas = [kai.nodes_of(f"serve-{index}-") for index in range(3)]
    assert sorted(map(len, replicas)) == [0, size, size]
    assert not entry or sorted(len(pools_of(each)) for each in replicas) == [0, 1, 1]


@pytest.mark.cluster
@pytest.mark.parametrize(("size", "segment", "verdict"), [(6, 3, "possible"), (4, 3, "never")])
def test_a_single_segment_of_all_the_workers_never_starts_on_kai(kai, size, segment, verdict):
    spec = racks_spec("kai", size, groups={"workers": {"segment": segment, "placement": IN_A_RACK}})
    assert start(kai, spec, pods=size) == verdict

    wait_until(lambda: all("pod-group-name" in pod["metadata"]["annotations"] for pod in kai.pods()), "it is grouped")
    kai.settle()
    assert len(kai.nodes_of()) == (size if verdict == "possible" else 0)


@pytest.mark.cluster
@pytest.mark.parametrize("scheduler", ["volcano", "kai"])
def test_a_leader_is_not_bound_while_its_workers_are_held_back(kai, scheduler):
    spec = racks_spec(scheduler, 3, replicas=3)
    spec["workloads"]["serve"]["manifest"]["metadata"] = {"annotations": {f"{PREFIX}exclusive-topology": "rack"}}
    assert start(kai, spec, pods=1) == "never"

    wait_until(kai.pod_groups, "it has a PodGroup")
    kai.settle()
    assert kai.nodes_of() == []


@pytest.mark.cluster
@pytest.mark.parametrize(("grace", "is_evicted"), [("1s", True), ("-1s", False)])
def test_kai_evicts_a_leader_that_is_alone_for_the_grace_period(kai, grace, is_evicted):
    spec = racks_spec("kai", 3, policy="LeaderReady")
    spec["workloads"]["serve"]["manifest"]["metadata"] = {
        "annotations": {"kai.scheduler/staleness-grace-period": grace}
    }
    start(kai, spec, pods=1)

    wait_until(lambda: [each["spec"]["minMember"] for each in kai.pod_groups()] == [3], "the leader was bound")
    for _ in range(3):
        kai.settle()
    assert (not kai.pods()) == is_evicted
